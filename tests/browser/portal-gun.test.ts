import { expect, test } from 'vitest';
import level from '../../examples/portal-gun/level.json' with { type: 'json' };
import { pad } from '../input/pad.ts';
import { plugIn, startGame, usePages } from './fixture.ts';

const open = usePages();
const CANVAS = '<canvas style="width: 64px; height: 36px"></canvas>';
const LOOK_SPEED = 0.0022;
const GRAVITY = 9.81;
const LEDGE = { top: 10.5, edge: 1.5 };
/** The faces of the panels. */
const [PIT_FLOOR, BACK_WALL] = [0.1, 11.9];

async function enterChamber() {
  const page = await open(CANVAS, { viewport: { width: 1600, height: 1600 } });
  // Headless Chromium makes up movements for a captured mouse, so the player looks by dragging with the button that shoots nothing.
  const game = await startGame(page, { ...level, resources: { ViewBudget: { maxDepth: 1 } } }, { game: 'portalGun', pointerLock: false });
  await page.locator('canvas').evaluate(({ style }) => Object.assign(style, { position: 'fixed', left: '768px', top: '782px' }));
  await page.mouse.move(800, 800);
  await game.step();

  async function drag(right, down) {
    await page.mouse.down({ button: 'middle' });
    await page.mouse.move(800 + Math.round(right), 800 + Math.round(down));
    await page.mouse.up({ button: 'middle' });
    await page.mouse.move(800, 800);
  }

  async function lookAt(point) {
    const { position, yaw, pitch } = await game.state();
    const [x, y, z] = point.map((lane, axis) => lane - position[axis] - [0, 1.6, 0][axis]);
    const turn = Math.atan2(-x, -z) - yaw;
    const right = -Math.atan2(Math.sin(turn), Math.cos(turn)) / LOOK_SPEED;
    const down = (pitch - Math.atan2(y, Math.hypot(x, z))) / LOOK_SPEED;
    for (const share of [0.5, 0.5]) await drag(right * share, down * share);
    await game.step();
  }

  async function shootAt(point, button) {
    await lookAt(point);
    await page.mouse.click(800, 800, { button });
    await game.step();
  }

  /** In frames of a quarter of a second at most. */
  const wait = (seconds) => game.step(Math.ceil(seconds * 4), seconds / Math.ceil(seconds * 4));

  async function hold(key, seconds) {
    await page.keyboard.down(key);
    await wait(seconds);
    await page.keyboard.up(key);
    return wait(0.25);
  }

  return { page, game, lookAt, shootAt, wait, hold, notice: () => page.getByRole('status').textContent() };
}

const near = (values, digits = 1) => values.map((value) => expect.closeTo(value, digits));
const speedAfterFalling = (metres) => Math.sqrt(2 * GRAVITY * metres);

test('the player flings a cube, and then themselves, from the floor of the pit out of the wall and on to the ledge', async () => {
  const { page, game, lookAt, shootAt, wait, hold, notice } = await enterChamber();
  const crossings = () => game.evaluate(({ crossings }) => crossings);

  await shootAt([0, 15, BACK_WALL], 'right');
  expect((await game.find('orange')).position).toEqual(near([0, 15, BACK_WALL]));

  await lookAt((await game.find('cube')).position);
  await hold('e', 0.05);
  await lookAt([0, 10.6, 0]);
  const { position: brink } = await hold('w', 0.8);
  expect(brink).toEqual(near([0, 9, 8.1]));
  await shootAt([0, PIT_FLOOR, 6.7], 'left');
  expect((await game.find('blue')).position).toEqual(near([0, PIT_FLOOR, 6.7]));

  await lookAt([0, 10.6, 0]);
  await wait(0.75);
  const held = await game.find('cube');
  expect(held.position).toEqual(near([0, 10.6, 6.7]));
  await hold('e', 0.05);
  // It tumbles for some seconds after it lands.
  await wait(8);
  const [cube] = await crossings();
  expect(cube.name).toBe('cube');
  // It may gain one step's speed more, in the step in which it crosses.
  expect(Math.abs(-cube.velocity[2] - speedAfterFalling(held.position[1] - PIT_FLOOR))).toBeLessThan(GRAVITY / 60);
  const { position: rest, velocity } = await game.find('cube');
  expect(velocity).toEqual(near([0, 0, 0]));
  expect(rest[2]).toBeLessThan(LEDGE.edge);
  // It lies flat, unless it has come to lean on a wall. Its corners are 0.433 m from its middle.
  const isAtWall = rest[2] < -12 + 0.433 || Math.abs(rest[0]) > 5 - 0.433;
  expect(rest[1] - LEDGE.top, `at ${rest}`).toBeGreaterThan(0.24);
  expect(rest[1] - LEDGE.top, `at ${rest}`).toBeLessThan(isAtWall ? 0.433 : 0.26);
  expect(await notice()).toBe('The cube has reached the ledge.');

  // Walking off at 3 m/s, the fall of 1.4 s ends a little over 4 m out.
  await shootAt([0, PIT_FLOOR, 3.6], 'left');
  await page.keyboard.down('w');
  await wait(0.5);
  await page.keyboard.up('w');
  const { position: landed } = await wait(3.5);
  const [, player, ...others] = await crossings();
  expect([player.name, others]).toEqual(['player', []]);
  const speed = speedAfterFalling(9.9 - PIT_FLOOR);
  expect(Math.abs(-player.velocity[2] - speed)).toBeLessThan(GRAVITY / 60);
  // The walk has become a climb of 3 m/s. The hips fly from the portal to their height over the ledge, and the legs then brake.
  const flight = (3 + Math.sqrt(3 ** 2 + 2 * GRAVITY * (15 - LEDGE.top - 0.9))) / GRAVITY;
  expect(landed).toEqual([expect.closeTo(0, 0), expect.closeTo(LEDGE.top, 2), expect.any(Number)]);
  expect(Math.abs(landed[2] - (BACK_WALL - speed * flight - speed ** 2 / (2 * 40)))).toBeLessThan(1);
  expect(await notice()).toBe('The player has reached the ledge.');
});

test('a running jump ends in the pit, and two portals lead back to the deck', async () => {
  const { page, game, lookAt, shootAt, wait } = await enterChamber();
  await lookAt([0, 10.6, 0]);
  for (const key of ['Shift', 'w']) await page.keyboard.down(key);
  await wait(0.45);
  await page.keyboard.press('Space');
  expect((await wait(0.25)).position[1]).toBeGreaterThan(9.5);
  expect((await wait(2.5)).position[1]).toBeCloseTo(PIT_FLOOR, 2);
  for (const key of ['Shift', 'w']) await page.keyboard.up(key);

  await shootAt([-4.9, 12, 8.4], 'right');
  const { position } = await game.state();
  await shootAt([position[0], PIT_FLOOR, position[2] + 2], 'left');
  await page.keyboard.down('w');
  await wait(0.75);
  await page.keyboard.up('w');
  const back = await wait(2.5);
  expect(back.position[1]).toBeCloseTo(9, 2);
});

test("a gamepad's triggers shoot too, and a shot that does not fit says why and moves nothing", async () => {
  const { page, game, lookAt, notice } = await enterChamber();
  async function squeeze(trigger) {
    for (const buttons of [{ [trigger]: 1 }, {}]) {
      await plugIn(page, pad([], buttons));
      await game.step();
    }
  }
  await lookAt([-4.9, 11, 10]);
  await squeeze(6);
  const { position } = await game.find('blue');
  expect([position, await notice()]).toEqual([near([-4.9, 11, 10]), '']);

  await squeeze(7);
  expect([(await game.find('orange')).position, await notice()]).toEqual([[0, 0, 0], expect.stringMatching(/aperture|portal/i)]);

  await lookAt([0, 14, -12]);
  await squeeze(6);
  expect([(await game.find('blue')).position, await notice()]).toEqual([position, 'Only the white panels take a portal.']);
});
