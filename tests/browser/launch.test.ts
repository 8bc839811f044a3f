import { describe, expect, test } from 'vitest';
import { EMPTY_ROOM } from './fixture.ts';
import { HOSTS, PATIENCE, PLACEMENTS, useStage } from './launched/fixture.ts';

const stage = useStage({ 'room.json': JSON.stringify(EMPTY_ROOM), 'bad.json': '{ "format": 1, "entities": [{ "Travler": {} }] }' });
const level = 'room.json';
const NOTHING = { devices: 0, handles: 0, bytes: 0, timers: 0, observers: 0 };
const frames = () => stage.run(({ world, Time }) => world.resource(Time).frames);
const remains = () => stage.page.evaluate(() => globalThis.spy.remains());
const workers = () => stage.page.workers().length;

describe.each(PLACEMENTS)('in the %s placement', (placement) => {
  test('the game runs where it is said to, and is heard from the start', async () => {
    await stage.start(placement, { level });
    expect(await stage.run(({ page }) => [page.placement, typeof document])).toEqual([
      placement,
      placement === 'main' ? 'object' : 'undefined',
    ]);
    const { hellos, imports, progress } = await stage.heard();
    expect({ hellos, imports }).toEqual({ hellos: [placement], imports: Number(placement === 'main') });
    expect([progress[0] < 1, progress.at(-1)]).toEqual([true, 1]);
  });

  test('the channel copies or moves each message, and delivers them later and in order', async () => {
    await stage.start(placement);
    await stage.run(({ page, event }) => void page.on(event('Ask'), (payload) => page.send(event('Echo'), payload)));
    const outcome = await stage.page.evaluate(async () => {
      const { game, event, call } = globalThis;
      const [echoes, strays, list, bytes] = [[], [], [1], new Uint8Array([7])];
      const stop = game.on(event('Echo'), (payload) => echoes.push(payload));
      game.on(event('Ask'), (payload) => strays.push(payload));
      game.send(event('Ask'), list);
      list.push(2);
      game.send(event('Ask'), bytes, [bytes.buffer]);
      const atOnce = echoes.length;
      const refusal = await (async () => game.send(event('Ask'), () => {}))().catch(({ name }) => name);
      await call('() => {}', []);
      stop();
      game.send(event('Ask'), 'unheard');
      await call('() => {}', []);
      return { atOnce, echoes, strays, left: bytes.length, refusal };
    });
    expect(outcome).toEqual({ atOnce: 0, echoes: [[1], new Uint8Array([7])], strays: [], left: 0, refusal: 'DataCloneError' });
  });

  test('a hidden page runs no frame and lets go of the keys, and two minutes away cost a quarter of a second', async () => {
    const prelude = String(({ app, world, Update, Time, kept }) => {
      const request = requestAnimationFrame;
      Object.assign(kept, { away: 0, longest: 0 });
      globalThis.requestAnimationFrame = (tick) => request((now) => tick(now + kept.away));
      app.onDispose(() => Object.assign(globalThis, { requestAnimationFrame: request }));
      app.addSystems(Update, () => Object.assign(kept, { longest: Math.max(kept.longest, world.resource(Time).delta) }));
    });
    const hide = (value) =>
      stage.page.evaluate((value) => {
        Object.defineProperty(document, 'hidden', { value, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
      }, value);
    const isWalking = () => stage.run(({ world, Input, WalkActions }) => world.resource(Input).pressed(WalkActions.Forward));
    await stage.start(placement, { game: { byHand: false, prelude } });
    await stage.page.keyboard.down('w');
    await expect.poll(isWalking, PATIENCE).toBe(true);

    await hide(true);
    const before = await frames();
    await stage.run(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    expect(await frames()).toBe(before);
    await hide(false);
    await stage.run(({ kept }) => void Object.assign(kept, { away: 120_000, longest: 0 }));
    await expect.poll(() => stage.run(({ kept }) => kept.longest), PATIENCE).toBe(0.25);
    expect(await isWalking()).toBe(false);
    await stage.page.keyboard.up('w');
  });

  test.each([
    ['its plugin throws', { game: { prelude: '() => null.oops' } }, 'game-threw', 'oops'],
    ['its level is faulty', { level: 'bad.json' }, 'invalid-level', 'Did you mean "Traveler"'],
    ['an option is wrong', { maxEntities: -1 }, 'invalid-value', 'maxEntities'],
  ])('if %s, the launch is refused and leaves nothing', async (_, options, code, words) => {
    await stage.reset();
    expect(await stage.launch(placement, options)).toEqual({ code, message: expect.stringContaining(words) });
    expect(await remains()).toEqual(NOTHING);
    await expect.poll(workers, PATIENCE).toBe(0);
    expect(await stage.page.locator('canvas').evaluate((canvas) => canvas.getContext('webgpu') !== null)).toBe(true);
  });
});

test.each([
  ['has no WebGPU', { game: { inWorker: 'delete WorkerNavigator.prototype.gpu' } }, 'no WebGPU', true],
  ['finds no adapter', { game: { inWorker: 'navigator.gpu.requestAdapter = async () => null' } }, 'no graphics adapter', true],
  ['cannot draw on a canvas', { game: { inWorker: 'OffscreenCanvas.prototype.getContext = () => null' } }, 'OffscreenCanvas', true],
  ['throws as it loads', { game: { inWorker: 'document.title' } }, 'document is not defined', true],
  ['is not on the server', { script: 'gone.js' }, 'could not be loaded', true],
  ['never offers to draw', { game: { inWorker: 'self.postMessage = () => {}' }, silenceSeconds: 0.05 }, 'no answer', true],
  ['is refused a device', { game: { inWorker: 'GPUAdapter.prototype.requestDevice = () => null.x' } }, 'refused', false],
])('with a worker that %s, the game runs on the main thread', async (_, options, words, isSameCanvas) => {
  await stage.reset();
  const canvas = await stage.page.locator('canvas').elementHandle();
  expect(await stage.launch('worker', options)).toEqual({ placement: 'main', reason: expect.stringContaining(words) });
  expect(await stage.run(({ spy }) => spy.canvas.isConnected && spy.canvas === globalThis.game.canvas)).toBe(true);
  expect(await canvas.evaluate(({ isConnected }) => isConnected)).toBe(isSameCanvas);
  await expect.poll(workers, PATIENCE).toBe(0);
});

test('a canvas that a page has drawn on stays on the main thread, and one that a worker has is refused', async () => {
  await stage.start('plain');
  await stage.dispose();
  expect(await stage.launch('worker')).toMatchObject({ placement: 'main' });
  await stage.start('worker');
  expect(await stage.launch('worker')).toMatchObject({ code: 'canvas-taken' });
});

test('on the main thread, a system that throws ends the game, and the page is told once', async () => {
  await stage.start('main', { game: { byHand: false } });
  await stage.run(({ app, Update }) => void app.addSystems(Update, () => null.oops));
  await expect
    .poll(async () => (await stage.heard()).errors, PATIENCE)
    .toEqual([{ code: 'game-threw', message: expect.stringContaining('oops') }]);
  expect(await remains()).toEqual(NOTHING);
});

test.each(HOSTS)('once a %s game is disposed, no GPU object, listener, observer, timer or worker is left', async (host) => {
  await stage.reset();
  const { page } = stage;
  const devTools = await page.context().newCDPSession(page);
  async function listenersOn(expression) {
    const { result } = await devTools.send('Runtime.evaluate', { expression });
    return (await devTools.send('DOMDebugger.getEventListeners', result)).listeners.map(({ type }) => type);
  }
  const survey = async () => ({
    listeners: await Promise.all(['window', 'document', 'document.querySelector("canvas")'].map(listenersOn)),
    canvas: await page.evaluate(() =>
      [...document.querySelectorAll('canvas')].map((it) => [it.width, it.height, it.tabIndex, it.style.cssText]),
    ),
  });
  const before = await survey();

  // This runs beside the game, once the last of the engine's own clean-ups is over.
  const prelude = String(({ app, spy }) => app.onDispose(() => queueMicrotask(() => console.info(JSON.stringify(spy.remains())))));
  await stage.launch(host, { level, game: { byHand: false, prelude } });
  await expect.poll(frames, PATIENCE).toBeGreaterThan(3);
  const during = await stage.run(({ spy }) => spy.remains());
  expect(Math.min(during.devices, during.handles, during.timers, (await remains()).observers)).toBeGreaterThan(0);
  expect((await survey()).listeners.flat()).toEqual(expect.arrayContaining(['keydown', 'visibilitychange', 'wheel']));

  const [said] = await Promise.all([page.waitForEvent('console', (line) => line.type() === 'info'), stage.dispose()]);
  // On the main thread, the page is at that moment still timing the game's answer.
  expect(JSON.parse(said.text())).toEqual({ ...NOTHING, timers: Number(host === 'main') });
  expect(await remains()).toEqual(NOTHING);
  expect(await survey()).toEqual(before);
  await expect.poll(workers, PATIENCE).toBe(0);
});
