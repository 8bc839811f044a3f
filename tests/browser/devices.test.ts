import { expect, test } from 'vitest';
import { pad } from '../input/pad.ts';
import { EMPTY_ROOM, plugIn, startGame, usePages } from './fixture.ts';

const open = usePages();
const PAGE = '<canvas style="display: block; margin-left: 100px; width: 200px; height: 150px"></canvas><div style="height: 3000px"></div>';
const STRIDE = 3 / 60;
const DRAG_SPEED = 2 * 0.0022;

async function openTouchScreen(level) {
  const page = await open(PAGE, { hasTouch: true });
  const game = await startGame(page, level, { game: 'physics' });
  const session = await page.context().newCDPSession(page);
  // Every touch bears one time, so that a busy machine cannot make a tap a long press.
  const timestamp = Date.now() / 1000;
  const touch = (type, ...points) =>
    session.send('Input.dispatchTouchEvent', { type, timestamp, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  return { page, game, touch };
}

test('a gamepad that is plugged in during play walks and looks, and stops when it is pulled out', async () => {
  const page = await open(PAGE);
  const game = await startGame(page);
  expect((await game.step(2)).position).toEqual([0, 0, 0]);
  await plugIn(page, null, pad([0, -1, 0, -1]));
  const { position, pitch } = await game.step(6);
  expect([position[2], pitch]).toEqual([expect.closeTo(-6 * STRIDE), expect.closeTo(0.2)]);
  await plugIn(page, null, null);
  expect(await game.step(3)).toMatchObject({ position, pitch });
});

test('one thumb walks while the other looks, and the page stays where it is', async () => {
  const { page, game, touch } = await openTouchScreen(EMPTY_ROOM);
  await touch('touchStart', [150, 120], [250, 120]);
  await touch('touchMove', [150, 40], [250, 70]);
  const { position, pitch } = await game.step(4);
  expect([position[2], pitch]).toEqual([expect.closeTo(-4 * STRIDE), expect.closeTo(50 * DRAG_SPEED, 6)]);
  await touch('touchMove', [150, 40], [290, 70]);
  await touch('touchEnd');
  expect(await game.step(3)).toMatchObject({ position, yaw: expect.closeTo(-40 * DRAG_SPEED, 6) });
  expect(await page.evaluate(() => scrollY)).toBe(0);

  await touch('touchStart', [50, 250]);
  await touch('touchMove', [50, 150]);
  await touch('touchMove', [50, 50]);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
});

test('a tap on the right jumps, and is no click', async () => {
  const entities = [
    { name: 'room', Room: {}, Interior: {} },
    { InRoom: 'room', FirstPerson: {}, Character: {} },
  ];
  const { page, game, touch } = await openTouchScreen({ format: 1, entities });
  await page.evaluate(() => addEventListener('mousedown', () => reportError(new Error('The tap passed for a click.'))));
  expect((await game.step(2, 0.1)).position[1]).toBeCloseTo(0);
  await touch('touchStart', [250, 70]);
  await touch('touchEnd');
  expect((await game.step(2, 0.1)).position[1]).toBeGreaterThan(0.5);
});
