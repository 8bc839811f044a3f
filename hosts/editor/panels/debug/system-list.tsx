import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Desk } from '../desk.ts';
import { type ScheduleTime, SystemTimes } from './system-times.ts';
import { usePolled } from './use-polled.ts';

/** Milliseconds. A system is listed once it has taken this long, and then stays, so that rows hold still. */
const NEGLIGIBLE = 0.01;

/** The time that each system takes, by schedule. It is measured only while this is shown. */
export function SystemList({ editor, viewport }: Desk): VNode {
  useEffect(() => viewport.picture.keepDrawing(), [viewport]);
  const showsAll = useSignal(false);
  const schedules = usePolled(() => new SystemTimes(editor.world), [editor]) ?? [];
  if (schedules.length === 0) return <p class="empty">Measuring…</p>;
  const total = schedules.reduce((sum, { milliseconds }) => sum + milliseconds, 0);
  const most = Math.max(NEGLIGIBLE, ...schedules.flatMap(({ systems }) => systems.map(({ milliseconds }) => milliseconds)));
  return (
    <div class="times">
      <p>
        <b>{total.toFixed(2)} ms</b>
        <span class="faint">of the CPU a frame.{editor.mode.value !== 'playing' && ' Fixed steps run only during play.'}</span>
        <label>
          <input type="checkbox" checked={showsAll.value} onChange={() => (showsAll.value = !showsAll.value)} /> Show the quickest too
        </label>
      </p>
      <div>
        {schedules.map((schedule) => (
          <ScheduleTable key={schedule.name} schedule={schedule} most={most} least={showsAll.value ? -Infinity : NEGLIGIBLE} />
        ))}
      </div>
    </div>
  );
}

function ScheduleTable({
  schedule,
  most,
  least,
}: {
  readonly schedule: ScheduleTime;
  readonly most: number;
  readonly least: number;
}): VNode {
  return (
    <table>
      <thead>
        <tr>
          <th>{schedule.name}</th>
          <th class="figure">{schedule.milliseconds.toFixed(2)}</th>
        </tr>
      </thead>
      <tbody>
        {schedule.systems.map(({ name, milliseconds, peak, runs }, place) => (
          <tr key={place} hidden={peak < least} class="gauge" style={{ '--share': milliseconds / most }}>
            <td title={name}>
              {name} {runs >= 1.5 && <span class="faint">×{Math.round(runs)}</span>}
            </td>
            <td class="figure">{milliseconds.toFixed(2)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
