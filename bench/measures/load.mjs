// Whether loading stays in proportion to the level.
import { probe } from '../probe.mjs';
import { ms, row } from '../row.mjs';

const megabytes = (bytes) => `${(bytes / 1e6).toPrecision(3)} MB`;

export function* load({ isSmall }) {
  const rooms = isSmall ? 20 : 100;
  const [large, small] = probe('load', rooms * 10, rooms);
  const sizes = `${large.entities} entities against ${small.entities}`;
  yield row(`Load time, ${sizes}`, large.time / small.time, 'x', { atMost: 12 }, `${ms(large.time)} / ${ms(small.time)}`);
  yield row(`Heap kept, ${sizes}`, large.heap / small.heap, 'x', { atMost: 12 }, `${megabytes(large.heap)} / ${megabytes(small.heap)}`);
}
