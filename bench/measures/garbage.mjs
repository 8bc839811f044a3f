// What a steady frame leaves for the collector, and where most of it comes from.
import { ok } from 'node:assert/strict';
import { probe } from '../probe.mjs';
import { row } from '../row.mjs';

/** Two minutes of play, by when the optimiser has got to what runs once a frame. */
const WARM_UP_FRAMES = 7200;

const CASES = [
  { views: 7, movers: 0, bound: { atMost: 1000 } },
  { views: 32, movers: 0 },
  { views: 7, movers: 20 },
];

export function* garbage({ isSmall }) {
  for (const { views, movers, bound } of isSmall ? CASES.slice(0, 1) : CASES) {
    const walk = probe('garbage', views, movers, WARM_UP_FRAMES, isSmall ? 600 : 3600);
    ok(walk.views === views && walk.crossings > 0, 'The player must stay in the corridor, and go round it.');
    yield rowOf(`Garbage in a steady frame, ${views} views, ${movers} moving meshes`, walk, bound);
  }
  const walk = probe('character', isSmall ? 1200 : WARM_UP_FRAMES, isSmall ? 240 : 1200);
  ok(walk.isGrounded && walk.speed > 2.9, 'The character must keep walking.');
  yield rowOf('Garbage in a step with physics and a walking character', walk);
}

function rowOf(measure, { sources }, bound) {
  const bytes = sources.reduce((sum, [, size]) => sum + size, 0);
  const largest = sources.slice(0, 4).map(([name, size]) => `${name} ${Math.round(size)}`);
  return row(measure, bytes, ' bytes', bound, `most from ${largest.join(', ')}`);
}
