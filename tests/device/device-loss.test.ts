import {
  App,
  changed,
  corePlugins,
  Drawing,
  deviceResource,
  InRoom,
  Material,
  onEachDevice,
  query,
  Render,
  RenderSystems,
  Room,
  renderPlugin,
  roomOf,
  Screen,
  saveWorld,
  stageEntities,
  Time,
  Transform,
  untilLoaded,
} from 'transom-engine';
import { ImageSurface, nodeFiles, openDevice } from 'transom-engine/node';
import { expect, onTestFinished, test, vi } from 'vitest';
import { RED } from '../assets/fixture.ts';
import { folderWith } from '../cli/fixture.ts';
import { box } from '../render/fixture.ts';
import { count, differences } from '../render/pictures.ts';
import { turn } from '../staging/fixture.ts';
import { losable } from './fixture.ts';
import { everyFeature, furnished, GREEN, twoRooms } from './scene.ts';

test('all that the renderer holds comes back pixel for pixel, with a traveler halfway through, and is all accounted for', async () => {
  const { app, world, picture, frame, lose, log, warnings, allocated, reported } = await losable({ plugins: everyFeature() });
  furnished(world);
  for (let i = 0; i < 3; i++) await frame(0.1);
  const [before, save] = [await picture(), saveWorld(world)];
  expect(reported()).toEqual(allocated());

  // The device between has other features, and draws by another path.
  await lose();
  expect(reported()).toEqual({ gpuHandles: 0, gpuBytes: 0 });
  await untilLoaded(app);
  expect(differences(await picture(), before)).toBeLessThan(60);
  expect(reported()).toEqual(allocated());
  await lose();
  await untilLoaded(app);
  expect(await picture()).toEqual(before);
  expect([saveWorld(world), log, warnings]).toEqual([save, ['lost', 'restored', 'lost', 'restored'], []]);

  app.dispose();
  expect([allocated(), reported()]).toEqual(Array(2).fill({ gpuHandles: 0, gpuBytes: 0 }));
});

test('the game goes on while there is no device, and the picture is that of a game that never lost one', async () => {
  const pictures = [];
  for (const isLost of [false, true]) {
    // The first device to replace it is lost before it has drawn, and so is the one that the App starts on.
    const scene = await losable({ opening: ({ lose }, place) => isLost && [0, 1, 3].includes(place) && lose() });
    const { app, world } = scene;
    const { eye, near, far } = twoRooms(world);
    world.spawn(InRoom(near), box([0, 0, -3], [9, 9, 0.1], '#ff00ff'));
    await scene.frame();
    const doomed = world.spawn(InRoom(far), box([0, 0, -1], [1, 1, 1], '#ffff00'));
    await scene.frame();
    if (isLost) await scene.lose();
    world.despawn(doomed);
    for (const z of [-1.9, -2.1]) {
      world.set(eye, Transform, { position: [0.2, 0.1, z] });
      app.update();
    }
    expect([roomOf(world, eye), world.resource(Time).steps]).toEqual([far, 2]);
    await untilLoaded(app);
    pictures.push(await scene.picture());
    expect(scene.loans).toHaveLength(isLost ? 5 : 1);
    expect(scene.reported()).toEqual(scene.allocated());
  }
  expect(count(pictures[0], '#20c0c0')).toBeGreaterThan(50);
  expect(pictures[1]).toEqual(pictures[0]);
});

test('a change that was staged for the old device, or as it went, lands on the new one', async () => {
  const base = folderWith({ 'red.png': RED }).path('.');
  const { app, world, picture, lose, allocated, warnings } = await losable({ plugins: nodeFiles({ base }) });
  const { near } = twoRooms(world);
  const [bare, held] = [await picture(), allocated()];
  const slab = (x, look) => () => world.spawn(InRoom(near), box([x, 0, -1], [0.4, 0.4, 0.1], '#ffffff', look));
  const early = await stageEntities(app, slab(-0.3, { shader: 'green' }), { shaders: [GREEN] });
  const discarded = await stageEntities(app, slab(0, { colorMap: { image: 'red.png' } }));
  expect([await picture(), allocated().gpuHandles > held.gpuHandles]).toEqual([bare, true]);
  discarded.discard();
  expect([await picture(), allocated()]).toEqual([bare, held]);

  const late = stageEntities(app, slab(0.6, { colorMap: { image: 'red.png' } }));
  for (const _ of 'ab') await lose().then(() => untilLoaded(app));
  await Promise.all([early.commit(), (await late).commit()]);
  await untilLoaded(app);
  const image = await picture();
  expect([count(image, '#00ff00') > 200, count(image, '#ff0000') > 200, warnings]).toEqual([true, true, []]);
});

test("a game's own set-ups run again in order, and its Prepare systems see everything as changed", async () => {
  const Uploaded = deviceResource('Uploaded', (world) => ({ device: world.resource(Drawing).device, entities: [] }));
  const [devices, found, Painted] = [[], [], query(changed(Material))];
  let others = 0;
  const plugin = async (app) => {
    await onEachDevice(app, (world) => turn().then(() => devices.push(world.resource(Drawing).device)));
    await onEachDevice(app, () => found.push(devices.length));
    app.addSystems(Render, (world) => void world.resource(Uploaded).entities.push(...world.query(Painted)), {
      inSet: RenderSystems.Prepare,
    });
    app.addSystems(Render, (world) => {
      others += world.query(Painted).length;
    });
  };
  const { app, world, frame, lose, loans } = await losable({ plugins: plugin });
  const painted = world.spawn(Material);
  await frame();
  await lose();
  await untilLoaded(app);
  expect(devices.map((device, i) => device === loans[i].device)).toEqual([true, true]);
  expect(found).toEqual([1, 2]);
  expect([world.resource(Uploaded).device === devices[1], world.resource(Uploaded).entities, others]).toEqual([true, [painted], 1]);
});

test.for([
  ['there is no way to open another', false, 0],
  ['no other will open', true, 8],
])('if %s, a frame says so', async ([, canReopen, tries]) => {
  let refusals = 0;
  const opening = (_, place) => place > 0 && Promise.reject(new Error(`No adapter, ${++refusals}.`));
  const { app, lose } = await losable({ opening, canReopen });
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  await lose();
  await vi.advanceTimersByTimeAsync(20_000);
  expect(() => app.update()).toThrow(/did not come back. The driver was reset/);
  expect([refusals, vi.getTimerCount()]).toEqual([tries, 0]);
});

test('a device whose set-up failed is passed over, and its later loss is none of ours', async () => {
  let runs = 0;
  const { app, lose, loans, log, frame } = await losable({ plugins: (app) => onEachDevice(app, () => ++runs === 2 && app.oops()) });
  await lose();
  await untilLoaded(app);
  loans[1].lose();
  await turn();
  await frame();
  expect([loans.length, log]).toEqual([3, ['lost', 'restored']]);
});

test('disposing in the middle of a recovery leaves nothing on either device', async () => {
  const scene = await losable({ opening: (_, place) => place > 0 && scene.app.dispose() });
  await scene.lose();
  await expect(untilLoaded(scene.app)).rejects.toMatchObject({ fault: { code: 'app-disposed' } });
  expect([scene.loans.length, scene.allocated().gpuHandles]).toEqual([2, 0]);
});

test('a device that is really destroyed is replaced', async () => {
  const app = new App({ maxEntities: 16 });
  let target: { device: GPUDevice; surface: ImageSurface };
  async function reopen() {
    const device = await openDevice();
    app.onDispose(() => device.destroy());
    target = { device, surface: new ImageSurface(device, { width: 8, height: 8 }) };
    return target;
  }
  onTestFinished(() => app.dispose());
  await app.addPlugins(corePlugins, renderPlugin({ ...(await reopen()), reopen, samples: 1, precompile: false }));
  app.world.configure(Screen, { width: 8, height: 8 });
  const { eye, near } = twoRooms(app.world);
  app.world.set(eye, Transform, { rotation: [0, 1, 0, 0] });
  app.world.set(near, Room, { background: '#00ff00' });
  target.device.destroy();
  app.update();
  await target.device.lost;
  await untilLoaded(app);
  expect(count(await target.surface.read(), '#00ff00')).toBe(64);
});
