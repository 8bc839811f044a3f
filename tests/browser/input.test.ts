import { afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { pad } from '../input/pad.ts';
import { EMPTY_ROOM, plugIn } from './fixture.ts';
import { HOSTS, useStage } from './launched/fixture.ts';

const stage = useStage({}, { hasTouch: true });
const PAGE = `<canvas style="display: block; margin-left: 100px; width: 200px; height: 150px"></canvas>
  <input><iframe style="width: 40px; height: 40px"></iframe><div style="height: 3000px"></div>`;
const STRIDE = 3 / 60;
const LOOK_SPEED = 0.0022;
const DRAG_SPEED = 2 * LOOK_SPEED;

const isCaptured = () => stage.page.evaluate(() => document.pointerLockElement !== null);
const scrolled = () => stage.page.evaluate(() => scrollY);

/** No test here looks at the picture, so it is drawn at a tenth of the size. */
const start = (host, options) =>
  stage.start(host, { ...options, maxPixelRatio: 0.1, game: { plugins: options.physics ? ['physicsPlugin'] : [] } }, PAGE);

/** Puts the player back, with nothing held or focused. */
async function begin() {
  await stage.page.evaluate(() => {
    document.activeElement.blur();
    scrollTo(0, 0);
  });
  await stage.step();
  await stage.replace(EMPTY_ROOM);
}

async function touchScreen() {
  const session = await stage.page.context().newCDPSession(stage.page);
  // Every touch bears one time, so that a busy machine cannot make a tap a long press.
  const timestamp = Date.now() / 1000;
  return (type, ...points) =>
    session.send('Input.dispatchTouchEvent', { type, timestamp, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
}

/** Whether the page would have done what it does with each. */
const leftToPage = () =>
  stage.page.locator('canvas').evaluate((canvas) => ({
    wheel: canvas.dispatchEvent(new WheelEvent('wheel', { deltaY: 7, cancelable: true })),
    menu: canvas.dispatchEvent(new MouseEvent('contextmenu', { cancelable: true })),
  }));

afterEach(async () => {
  for (const key of ['w', 'ArrowDown']) await stage.page.keyboard.up(key);
});

describe.each(HOSTS)('in a %s game that leaves the mouse free', (host) => {
  beforeAll(async () => {
    await start(host, { pointerLock: false, physics: true });
    await stage.replace(EMPTY_ROOM);
  });
  beforeEach(begin);

  test('losing the focus with W held stops the walk', async () => {
    await stage.page.keyboard.down('w');
    const { position } = await stage.step(2);
    expect(position[2]).toBeCloseTo(-2 * STRIDE);
    await stage.page.locator('iframe').click();
    expect((await stage.step(3)).position).toEqual(position);
  });

  test('typing in a field does not walk, and a click on the canvas gives it the keys again', async () => {
    const { page } = stage;
    await page.locator('input').pressSequentially('ww d');
    expect((await stage.step(2)).position).toEqual([0, 0, 0]);
    expect(await page.locator('input').inputValue()).toBe('ww d');
    await page.locator('canvas').click();
    await page.keyboard.press('w');
    expect((await stage.step(2)).position[2]).toBeCloseTo(-STRIDE);
  });

  test('arrows walk without scrolling the page', async () => {
    await stage.page.locator('canvas').focus();
    await stage.page.keyboard.down('ArrowDown');
    for (let frame = 0; frame < 9; frame++) await stage.step();
    expect((await stage.step()).position[2]).toBeCloseTo(10 * STRIDE);
    expect(await scrolled()).toBe(0);
  });

  test('the mouse looks around only while it drags', async () => {
    const { mouse } = stage.page;
    await mouse.move(120, 20);
    await mouse.move(150, 50);
    expect(await stage.step()).toMatchObject({ yaw: 0, pitch: 0 });
    await mouse.down();
    await mouse.move(350, 30);
    await mouse.up();
    await mouse.move(160, 60);
    expect(await stage.step()).toMatchObject({ yaw: expect.closeTo(-200 * LOOK_SPEED, 6), pitch: expect.closeTo(20 * LOOK_SPEED, 6) });
    expect(await isCaptured()).toBe(false);
  });

  test("the wheel and the right button are the page's, except while the game has a use for them", async () => {
    const bind = (controls) =>
      stage.run(({ app, world, Input, action, kept }, controls) => {
        kept.action ??= action('Use', []);
        world.resource(Input).bind(kept.action, controls);
        app.update(0);
        return world.resource(Input).value(kept.action);
      }, controls);
    expect(await leftToPage()).toEqual({ wheel: true, menu: true });
    expect(await bind(['-Wheel'])).toBe(-7);
    expect(await leftToPage()).toEqual({ wheel: false, menu: true });
    await bind(['MouseRight']);
    expect(await leftToPage()).toEqual({ wheel: true, menu: false });
    await bind([]);
    expect(await leftToPage()).toEqual({ wheel: true, menu: true });
  });

  test('a gamepad that is plugged in during play walks and looks, and stops when it is pulled out', async () => {
    expect((await stage.step(2)).position).toEqual([0, 0, 0]);
    await plugIn(stage.page, null, pad([0, -1, 0, -1]));
    const { position, pitch } = await stage.step(6);
    expect([position[2], pitch]).toEqual([expect.closeTo(-6 * STRIDE), expect.closeTo(0.2)]);
    await plugIn(stage.page, null, null);
    expect(await stage.step(3)).toMatchObject({ position, pitch });
  });

  test('a tap on the right jumps, and is no click', async () => {
    const touch = await touchScreen();
    const floor = { InRoom: 'room', Transform: { position: [0, -0.5, 0] }, Collider: { shape: 'box' } };
    await stage.replace({ format: 1, entities: [{ name: 'room', Room: {} }, floor, { InRoom: 'room', FirstPerson: {}, Character: {} }] });
    const canvas = stage.page.locator('canvas');
    await canvas.evaluate((canvas) => canvas.addEventListener('mousedown', () => canvas.setAttribute('title', 'clicked')));
    expect((await stage.step(2, 0.1)).position[1]).toBeCloseTo(0);
    await touch('touchStart', [250, 70]);
    await touch('touchEnd');
    expect((await stage.step(2, 0.1)).position[1]).toBeGreaterThan(0.5);
    expect(await canvas.getAttribute('title')).toBeNull();
  });

  test('one thumb walks while the other looks, and the page stays where it is', async () => {
    const touch = await touchScreen();
    await touch('touchStart', [150, 120], [250, 120]);
    await touch('touchMove', [150, 40], [250, 70]);
    const { position, pitch } = await stage.step(4);
    expect([position[2], pitch]).toEqual([expect.closeTo(-4 * STRIDE), expect.closeTo(50 * DRAG_SPEED, 6)]);
    await touch('touchMove', [150, 40], [290, 70]);
    await touch('touchEnd');
    expect(await stage.step(3)).toMatchObject({ position, yaw: expect.closeTo(-40 * DRAG_SPEED, 6) });
    expect(await scrolled()).toBe(0);

    await touch('touchStart', [50, 280]);
    await touch('touchMove', [50, 150]);
    await touch('touchMove', [50, 50]);
    await expect.poll(scrolled).toBeGreaterThan(0);
    await touch('touchCancel');
  });
});

describe.each(HOSTS)('in a %s game that captures the mouse', (host) => {
  beforeAll(async () => {
    await start(host, {});
    await stage.replace(EMPTY_ROOM);
  });

  test('a refusal, as comes just after Esc, is no error', async () => {
    const canvas = stage.page.locator('canvas');
    await canvas.evaluate((canvas) => {
      canvas.requestPointerLock = () => {
        delete canvas.requestPointerLock;
        canvas.dataset.asked = 'yes';
        return Promise.reject(new DOMException('Too soon after Esc', 'SecurityError'));
      };
    });
    await canvas.click();
    expect(await canvas.getAttribute('data-asked')).toBe('yes');
  });

  test('a click captures it, and it then looks around until it is freed, or the game ends', async () => {
    // Headless Chromium makes up movements of its own for a captured mouse, so those are stopped, and these sent from the page.
    const mute = await stage.page.evaluateHandle(() => {
      const mute = new AbortController();
      addEventListener('mousemove', (event) => event.isTrusted && event.stopImmediatePropagation(), { capture: true, signal: mute.signal });
      return mute;
    });
    async function turn() {
      const before = await stage.step();
      await stage.page.evaluate(() => document.body.dispatchEvent(new MouseEvent('mousemove', { movementX: 100, bubbles: true })));
      return (await stage.step()).yaw - before.yaw;
    }
    await stage.page.mouse.click(150, 50);
    await expect.poll(isCaptured).toBe(true);
    expect(await turn()).toBeCloseTo(-100 * LOOK_SPEED, 6);
    expect(await leftToPage()).toEqual({ wheel: false, menu: false });
    await stage.page.evaluate(() => document.exitPointerLock());
    await expect.poll(isCaptured).toBe(false);
    expect(await turn()).toBe(0);

    await stage.page.mouse.click(150, 50);
    await expect.poll(isCaptured).toBe(true);
    await stage.dispose();
    await expect.poll(isCaptured).toBe(false);
    await mute.evaluate((mute) => mute.abort());
  });
});
