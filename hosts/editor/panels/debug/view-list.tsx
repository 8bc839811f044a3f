import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { Icon } from '../controls/icon.tsx';
import type { Desk } from '../desk.ts';
import { PICK_HINT, picksOf } from './picks.ts';
import { explainRefusal } from './sightings.ts';
import { usePolled } from './use-polled.ts';
import { COUNTS, type Cost, ViewCosts } from './view-costs.ts';
import { reportViews, type ViewRow } from './view-rows.ts';

const MOST_LISTED = 300;
/** An endless corridor would run off the side. */
const MOST_INDENTS = 10;

/** The frame's tree of views, with what the renderer drew in each. */
export function ViewList(desk: Desk): VNode | null {
  const { world } = desk.editor;
  useEffect(() => desk.viewport.picture.keepDrawing(), [desk.viewport]);
  const report = usePolled(() => {
    const costs = new ViewCosts(world);
    return { read: () => reportViews(world, costs), stop: costs.stop };
  }, [world]);
  if (!report) return null;
  const { rows, rest, total } = report;
  if (rows.length === 0) return <p class="empty">No camera is active.</p>;
  const flat = rows.filter(({ refusal }) => refusal).length;
  return (
    <div class="ledger views">
      <div class="head">
        <span>View</span>
        <span>Into</span>
        <span class="figure">Screen</span>
        <span class="figure">Draws</span>
        <span class="figure">Meshes</span>
        <span class="figure">Triangles</span>
      </div>
      {rows.slice(0, MOST_LISTED).map((row, place) => (
        <Row key={place} desk={desk} row={row} />
      ))}
      {rows.length > MOST_LISTED && <p class="empty">And {rows.length - MOST_LISTED} more.</p>}
      <div class="faint">
        <span class="wide">Shadows and effects</span>
        <Figures cost={rest} />
      </div>
      <div class="foot">
        <span class="wide">
          {rows.length - flat} {rows.length - flat === 1 ? 'view' : 'views'}
          {flat > 0 && `, and ${flat} drawn flat`}
        </span>
        <Figures cost={total} />
      </div>
    </div>
  );
}

function Row({ desk, row }: { readonly desk: Desk; readonly row: ViewRow }): VNode {
  const { subject, aperture, room, depth, share, refusal, cost } = row;
  const excuse = refusal && explainRefusal(desk.editor.world, refusal);
  return (
    <button type="button" title={excuse ? `${excuse.text} ${excuse.fix}` : PICK_HINT} {...picksOf(desk, subject)}>
      <span class="named" style={{ paddingLeft: `${Math.min(depth, MOST_INDENTS) * 12}px` }}>
        <Icon name={depth === 0 ? 'camera' : 'aperture'} />
        <span class="clip">{aperture ?? 'Camera'}</span>
        {depth > MOST_INDENTS && <span class="faint">{depth} deep</span>}
      </span>
      <span class="clip">{room}</span>
      <span class="figure gauge" style={{ '--share': share }}>
        {share < 0.001 ? '< 0.1' : (share * 100).toFixed(1)}%
      </span>
      {excuse ? <span class="wide clip refused">{excuse.text}</span> : <Figures cost={cost} />}
    </button>
  );
}

function Figures({ cost }: { readonly cost: Cost | undefined }): VNode {
  return (
    <>
      {COUNTS.map((count) => (
        <span key={count} class="figure">
          {cost?.[count].toLocaleString('en') ?? '–'}
        </span>
      ))}
    </>
  );
}
