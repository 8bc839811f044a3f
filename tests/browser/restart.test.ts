import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { EMPTY_ROOM } from './fixture.ts';
import { PATIENCE, sized, useStage } from './launched/fixture.ts';
import { heldFile } from './site.ts';

const stage = useStage({ 'room.json': JSON.stringify(EMPTY_ROOM) });
const hearOf = (name) => expect.poll(async () => (await stage.heard())[name], PATIENCE);

/** Runs this beside the game, and gives whether the worker lived to answer. */
const survives = (action) =>
  stage.run(action).then(
    () => true,
    (error) => (error.message.includes('The worker died') ? false : Promise.reject(error)),
  );

const setHidden = (value) =>
  stage.page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, value);

/** Moves the player, repaints the room, and lets two frames pass. */
function change({ world, query, FirstPerson, Transform, Room, named }, x, background) {
  world.set([...world.query(query(FirstPerson))][0], Transform, { position: [x, 0, 0] });
  world.set(named('room'), Room, { background });
  return new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
}
const position = () => stage.run(({ state }) => state().position);

test('a worker that throws comes back from its last checkpoint, on a fresh canvas, until it has died too often', async () => {
  const html = `<p>Before</p>${sized(8, 8).replace('<canvas', '<canvas id="game"')}<p>After</p>`;
  await stage.start('worker', { level: 'room.json', checkpointSeconds: 0.001, maxRestarts: 2, game: { byHand: false } }, html);
  const { page } = stage;
  const first = await page.locator('canvas').elementHandle();
  const box = await first.boundingBox();
  await stage.run(change, 3, '#c08040');
  // The frame that throws leaves the world half changed, and must not be saved.
  const throwInFrame = ({ app, world, Update, named }) =>
    new Promise(() => app.addSystems(Update, () => world.despawn(named('room')) ?? null.oops));
  expect(await survives(throwInFrame)).toBe(false);

  expect(await position()).toEqual([3, 0, 0]);
  expect(await first.evaluate(({ isConnected }) => isConnected)).toBe(false);
  expect(await page.locator('p + #game:has(+ p)').boundingBox()).toEqual(box);
  const corner = async () => PNG.sync.read(await page.locator('#game').screenshot()).data.toString('hex', 0, 3);
  await expect.poll(corner, PATIENCE).toBe('c08040');
  await page.keyboard.down('w');
  await expect.poll(async () => (await position())[2], PATIENCE).toBeLessThan(0);
  await page.keyboard.up('w');

  const throwInTimer = () => new Promise(() => setTimeout(() => null.again));
  expect(await survives(throwInTimer)).toBe(false);
  expect(await position()).toEqual([3, 0, expect.toSatisfy((z) => z < 0)]);
  survives(throwInTimer).catch(() => {});
  await hearOf('errors').toEqual([{ code: 'worker-died', message: expect.stringMatching(/again 2 times.*'again'/) }]);
  const { restarts, hellos } = await stage.heard();
  expect([restarts.join(' '), hellos.length]).toEqual(['1,game-threw 2,game-threw', 3]);
  await expect.poll(() => page.workers().length, PATIENCE).toBe(0);
  expect(await page.evaluate(() => globalThis.spy.remains())).toMatchObject({ timers: 0, observers: 0 });
});

test('silence is death, but not while the page is hidden or the game loads; and hiding takes a checkpoint', async () => {
  const slow = heldFile(JSON.stringify({ format: 1, entities: [] }));
  stage.site.files = { 'slow.json': slow.answer };
  // It has no camera, so that a slow GPU cannot hold it up.
  const prelude = String(({ loadLevel, world }) => void loadLevel(world, { format: 1, entities: [{ name: 'room', Room: {} }] }));
  await stage.start('worker', { silenceSeconds: 1.5, checkpointSeconds: 1000, game: { byHand: false, prelude } });
  const background = () => stage.run(({ world, named, Room }) => world.get(named('room'), Room).background);
  const block = () => {
    for (const end = performance.now() + 2200; performance.now() < end; );
  };

  await stage.run(({ world, named, Room }) => world.set(named('room'), Room, { background: '#123456' }));
  await expect.poll(() => stage.run(({ world, Time }) => world.resource(Time).elapsed), PATIENCE).toBeGreaterThan(0);
  await setHidden(true);
  expect(await survives(block)).toBe(true);
  await setHidden(false);

  await stage.run(({ app, openLevel, kept }) => void Object.assign(kept, { opening: openLevel(app, 'slow.json') }));
  await expect.poll(async () => (await stage.heard()).progress.at(-1), PATIENCE).toBeLessThan(1);
  expect(await survives(block)).toBe(true);
  slow.send();
  await stage.run(({ kept }) => kept.opening.then(() => {}));

  for (const death of ['() => new Promise(() => close())', '() => { for (;;); }']) {
    await stage.run(({ world, named, Room }) => world.set(named('room'), Room, { background: '#654321' }));
    expect(await survives(death)).toBe(false);
    expect(await background()).toBe('#123456');
  }
  expect((await stage.heard()).restarts.join(' ')).toBe('1,worker-silent 2,worker-silent');
});
