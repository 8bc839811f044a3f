import type { VNode } from 'preact';
import { labelOf } from '../edits/names.ts';
import { goTo } from './commands.ts';
import { Icon } from './controls/icon.tsx';
import type { Desk } from './desk.ts';

const MOST_LISTED = 200;

export function ProblemList(desk: Desk): VNode {
  const { editor, problems } = desk;
  const [all, document] = [problems.all.value, editor.document.value];
  if (all.length === 0) return <p class="empty">No problems.</p>;
  return (
    <ul class="problems" aria-label="Problems">
      {all.slice(0, MOST_LISTED).map(({ severity, fault, entry: id }, place) => {
        const entry = id === undefined ? undefined : document.entry(id);
        return (
          <li key={place}>
            <button
              type="button"
              title={entry && 'Click to select it. Double-click to go there.'}
              onClick={() => editor.select(entry ? [entry.id] : [])}
              onDblClick={() => entry && goTo(desk, entry.id)}
            >
              <span role="img" aria-label={severity}>
                <Icon name={severity} />
              </span>
              <b class="clip">{entry ? labelOf(entry) : (fault.entity ?? 'Level')}</b>
              <span>
                {fault.field && <code>{fault.field}</code>} {fault.message} <span class="faint">{fault.fix}</span>
              </span>
            </button>
          </li>
        );
      })}
      {all.length > MOST_LISTED && <li class="empty">And {all.length - MOST_LISTED} more.</li>}
    </ul>
  );
}

export function ProblemCount({ problems }: Desk): VNode | null {
  const all = problems.all.value;
  return all.length > 0 ? <span class={`count ${all[0].severity}`}>{all.length}</span> : null;
}
