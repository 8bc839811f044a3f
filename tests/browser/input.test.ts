import { expect, test } from 'vitest';
import { EMPTY_ROOM, startGame, usePages } from './fixture.ts';

const open = usePages();
const PAGE = '<canvas style="width: 200px; height: 100px"></canvas><input><iframe></iframe><div style="height: 3000px"></div>';
const STRIDE = 3 / 60;
const LOOK_SPEED = 0.0022;

async function openGame(options = {}) {
  const page = await open(PAGE);
  return { page, game: await startGame(page, EMPTY_ROOM, options) };
}

const isCaptured = (page) => page.evaluate(() => document.pointerLockElement !== null);

test('losing the focus with W held stops the walk', async () => {
  const { page, game } = await openGame();
  await page.keyboard.down('w');
  const { position } = await game.step(2);
  expect(position[2]).toBeCloseTo(-2 * STRIDE);
  await page.locator('iframe').click();
  expect((await game.step(3)).position).toEqual(position);
});

test('typing in a field does not walk, and a click on the canvas gives it the keys again', async () => {
  const { page, game } = await openGame({ pointerLock: false });
  await page.locator('input').pressSequentially('ww d');
  expect((await game.step(2)).position).toEqual([0, 0, 0]);
  expect(await page.locator('input').inputValue()).toBe('ww d');
  await page.locator('canvas').click();
  await page.keyboard.press('w');
  expect((await game.step(2)).position[2]).toBeCloseTo(-STRIDE);
});

test('arrows walk without scrolling the page', async () => {
  const { page, game } = await openGame();
  await page.locator('canvas').focus();
  await page.keyboard.down('ArrowDown');
  expect((await game.step(10)).position[2]).toBeCloseTo(10 * STRIDE);
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

test('a free mouse looks around only while it drags', async () => {
  const { page, game } = await openGame({ pointerLock: false });
  await page.mouse.move(20, 20);
  await page.mouse.move(50, 50);
  expect(await game.step()).toMatchObject({ yaw: 0, pitch: 0 });
  await page.mouse.down();
  await page.mouse.move(250, 30);
  await page.mouse.up();
  await page.mouse.move(60, 60);
  expect(await game.step()).toMatchObject({ yaw: expect.closeTo(-200 * LOOK_SPEED, 6), pitch: expect.closeTo(20 * LOOK_SPEED, 6) });
  expect(await isCaptured(page)).toBe(false);
});

test('a click captures the mouse, which then looks around until it is freed', async () => {
  const { page, game } = await openGame();
  await page.mouse.click(50, 50);
  await expect.poll(() => isCaptured(page)).toBe(true);
  // Headless Chromium makes up movements of its own for a captured mouse, so these are sent from the page, between two frames.
  const turnBy = ({ app, state }) => {
    app.update();
    const before = state().yaw;
    dispatchEvent(new MouseEvent('mousemove', { movementX: 100 }));
    app.update();
    return state().yaw - before;
  };
  expect(await game.evaluate(turnBy)).toBeCloseTo(-100 * LOOK_SPEED, 6);
  await page.evaluate(() => document.exitPointerLock());
  await expect.poll(() => isCaptured(page)).toBe(false);
  expect(await game.evaluate(turnBy)).toBe(0);
});

test('a refusal to capture the mouse is no error', async () => {
  const { page } = await openGame();
  await page.locator('canvas').evaluate((canvas) => {
    canvas.requestPointerLock = () => {
      canvas.dataset.asked = 'yes';
      return Promise.reject(new DOMException('Too soon after Esc', 'SecurityError'));
    };
  });
  await page.locator('canvas').click();
  expect(await page.locator('canvas').getAttribute('data-asked')).toBe('yes');
});

test('dispose ends the loop, frees the mouse and the device, and leaves the canvas as it was', async () => {
  const page = await open(PAGE);
  const markup = () => page.locator('canvas').evaluate(({ width, height, tabIndex, style }) => [width, height, tabIndex, style.cssText]);
  const before = await markup();
  const game = await startGame(page);
  await game.evaluate(({ app }) => app.run());
  await page.mouse.click(50, 50);
  await expect.poll(async () => (await isCaptured(page)) && (await game.state()).frames > 2).toBe(true);

  await game.evaluate(({ app }) => app.dispose());
  const { frames } = await game.state();
  expect(await game.evaluate(async ({ device }) => (await device.lost).reason)).toBe('destroyed');
  await expect.poll(() => isCaptured(page)).toBe(false);
  await page.mouse.click(50, 50);
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  expect(await isCaptured(page)).toBe(false);
  expect((await game.state()).frames).toBe(frames);
  expect(await markup()).toEqual(before);
});
