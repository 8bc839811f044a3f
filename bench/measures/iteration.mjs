// What the ECS adds to a loop over bitecs and typed arrays.
import { probe } from '../probe.mjs';
import { ms, row } from '../row.mjs';
import { median } from '../timing.mjs';

/** The same loop differs by a tenth from one process to the next. */
const PROCESSES = 5;

export function* iteration({ isSmall }) {
  const count = isSmall ? 20_000 : 100_000;
  const runs = Array.from({ length: PROCESSES }, () => probe('iteration', count));
  const [list, iterator, bareList, bareIterator] = runs[0].map((_, way) => median(runs.map((run) => run[way])));
  const against = (way, time, bare) =>
    row(`Iterating ${count} entities ${way}, against bare bitecs`, time / bare, 'x', { atMost: 1.1 }, `${ms(time)} / ${ms(bare)}`);
  yield against('by index', list, bareList);
  yield against('with for...of', iterator, bareIterator);
}
