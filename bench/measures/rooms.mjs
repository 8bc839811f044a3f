// Whether rooms that are out of sight cost anything.
import { deepEqual } from 'node:assert/strict';
import { probe } from '../probe.mjs';
import { ms, row } from '../row.mjs';

export function* rooms({ isSmall }) {
  const count = isSmall ? 100 : 1000;
  const [many, few] = probe('rooms', count, 10);
  deepEqual(many.inSight, few.inSight, 'The two worlds must show the same things.');
  const measure = `CPU frame time, ${many.entities} entities in ${count} rooms against 10 rooms`;
  yield row(measure, many.time / few.time, 'x', { atMost: 1.2 }, `${ms(many.time)} / ${ms(few.time)}`);
}
