import { yaw } from 'transom-engine';
import { expect, test } from 'vitest';
import level from '../../examples/hut/level.json' with { type: 'json' };
import { startGame, strayPixels, usePages } from './fixture.ts';

const open = usePages();
/** A shallower view and coarser shadows than the demo's own spare the software GPU. */
const hut = { ...level, resources: { ViewBudget: { maxDepth: 2 }, LightBudget: { shadowSize: 64 } } };
const CANVAS = '<canvas style="width: 96px; height: 54px"></canvas>';

test('the demo is walked from the meadow, through the hall, and down a corridor that does not end', async () => {
  const page = await open(CANVAS);
  const game = await startGame(page, hut, { game: 'hut' });
  const hold = async (key, frames, seconds) => {
    await page.keyboard.down(key);
    const state = await game.step(frames, seconds);
    await page.keyboard.up(key);
    return state;
  };
  expect(await game.step(1, 0)).toMatchObject({ room: 'meadow' });
  await page.keyboard.down('Shift');
  // Each of these frames runs 1.5 m.
  expect(await hold('w', 6, 0.25)).toMatchObject({ room: 'hall' });
  expect(await hold('w', 18, 0.25)).toMatchObject({ room: 'corridor' });
  await hold('ArrowLeft', 4, Math.PI / 16);

  // Fifteen metres west from the middle is five past the end, and so five east of the middle. Getting up to speed costs 0.4 m.
  const { room, position, depth } = await hold('w', 10, 0.25);
  expect(room).toBe('corridor');
  expect(position[0]).toBeCloseTo(5.4, 3);
  expect(position[2]).toBeCloseTo(0.6, 3);
  expect(depth).toBe(2);
});

test.each([
  ['into the hut', 'meadow', [0, 0, 0], 0],
  ['into the corridor', 'hall', [0, 0, -14], 0],
  ['round the corridor', 'corridor', [10, 0, 0], -Math.PI / 2],
])('the picture does not jump on the way %s', async (_, room, [x, y, z], heading) => {
  // A tenth of a millimetre a step changes only specks smaller than a pixel, such as far books, whether it crosses or not.
  const Transform = { position: [x + Math.sin(heading) * 2.5e-4, y, z + Math.cos(heading) * 2.5e-4], rotation: yaw(heading) };
  const player = { InRoom: room, Transform, FirstPerson: { speed: 0.006 }, Traveler: {} };
  const page = await open(CANVAS);
  const entities = hut.entities.map((entity) => (entity.name === 'player' ? player : entity));
  const game = await startGame(page, { ...hut, entities }, { game: 'hut' });
  const first = await game.shoot(0);
  await page.keyboard.down('w');
  const frames = [];
  for (let frame = 0; frame < 5; frame++) frames.push(await game.shoot());
  for (const frame of frames) expect(strayPixels(frame, first)).toBeLessThan((96 * 54) / 200);
  expect(Math.hypot(...frames[4].position.map((lane, axis) => lane - first.position[axis]))).toBeGreaterThan(1);
});
