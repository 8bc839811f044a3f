// What a steady frame leaves for the collector, and where most of it comes from.
import { ok } from 'node:assert/strict';
import { probe } from '../probe.mjs';
import { row } from '../row.mjs';

const VIEWS = 7;

export function* garbage({ isSmall }) {
  const { views, crossings, sources } = probe('garbage', VIEWS, 7200, isSmall ? 600 : 3600);
  ok(views === VIEWS && crossings > 0, 'The player must stay in the corridor, and go round it.');
  const bytes = sources.reduce((sum, [, size]) => sum + size, 0);
  const largest = sources.slice(0, 4).map(([name, size]) => `${name} ${Math.round(size)}`);
  yield row(`Garbage in a steady frame, ${views} views`, bytes, ' bytes', { atMost: 1000 }, `most from ${largest.join(', ')}`);
}
