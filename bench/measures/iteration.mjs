// What the ECS adds to a loop over bitecs and typed arrays.
import { probe } from '../probe.mjs';
import { ms, row } from '../row.mjs';

export function* iteration({ isSmall }) {
  const count = isSmall ? 20_000 : 100_000;
  const [list, iterator, bare] = probe('iteration', count);
  const against = (way, time) =>
    row(`Iterating ${count} entities ${way}, against bare bitecs`, time / bare, 'x', { atMost: 1.1 }, `${ms(time)} / ${ms(bare)}`);
  yield against('by index', list);
  yield against('with for...of', iterator);
}
