// Whether loading stays in proportion to the level.
import { probe } from '../probe.mjs';
import { row } from '../row.mjs';

const seconds = (milliseconds) => `${(milliseconds / 1000).toPrecision(3)} s`;
const megabytes = (bytes) => `${(bytes / 1e6).toPrecision(3)} MB`;

export function* load({ isSmall }) {
  const rooms = isSmall ? 20 : 100;
  const [large, small] = probe('load', rooms * 10, rooms);
  const sizes = `${large.entities} entities against ${small.entities}`;
  yield row(`Load time, ${sizes}`, large.time / small.time, 'x', { atMost: 12 }, `${seconds(large.time)} / ${seconds(small.time)}`);
  yield row(
    `Memory kept, ${sizes}`,
    large.memory / small.memory,
    'x',
    { atMost: 12 },
    `${megabytes(large.memory)} / ${megabytes(small.memory)}`,
  );
}
