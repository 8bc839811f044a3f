// What the ECS adds to a loop over bitecs and typed arrays.
import { probe } from '../probe.mjs';
import { ms, row } from '../row.mjs';
import { median } from '../timing.mjs';

/** The same loop differs by a tenth from one process to the next. */
const PROCESSES = 5;

export function* iteration({ isSmall }) {
  const count = isSmall ? 20_000 : 100_000;
  const runs = Array.from({ length: PROCESSES }, () => probe('iteration', count));
  for (const [way, name] of ['by index', 'with for...of'].entries()) {
    // Only times from one process were taken side by side.
    const pairs = runs.map((run) => ({ ours: run[way], bare: run[way + 2] }));
    const ratios = pairs.map(({ ours, bare }) => ours / bare);
    const { ours, bare } = pairs[ratios.indexOf(median(ratios))];
    const from = `${ms(ours)} / ${ms(bare)}; from ${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`;
    yield row(`Iterating ${count} entities ${name}, against bare bitecs`, ours / bare, 'x', { atMost: 1.1 }, from);
  }
}
