// One game lives through all of this in a worker, and then another on the main thread. Each test leaves it as the next one needs it.
import { PNG } from 'pngjs';
import { afterEach, beforeAll, describe, expect, test } from 'vitest';
import { paintPixels, source } from '../assets/saved-pictures.ts';
import { PATIENCE, PLACEMENTS, sized, useStage } from './launched/fixture.ts';
import { box, COLORS, shownIn, YARD_FILES, YARD_OPTIONS } from './launched/yard.ts';
import { heldFile } from './site.ts';

const CYAN = await source(paintPixels(4, 4, () => [0, 255, 255, 255]))
  .png()
  .toBuffer();
const cyanWall = (room, image) => box(room, [0, 1, -0.5], [1, 1, 0.1], { color: '#ffffff', colorMap: { image } });
const cellar = (image) => ({
  format: 1,
  entities: [
    { name: 'cellar', Room: { background: '#302010' } },
    { name: 'stairs', InRoom: 'cellar', Transform: { position: [0, 1.5, 0], rotation: [0, 1, 0, 0] }, Aperture: { width: 4, height: 3 } },
    cyanWall('cellar', image),
  ],
});

const stage = useStage({ ...YARD_FILES, 'cyan.png': CYAN });
const results = { worker: { film: [] }, main: { film: [] } };

const hasCyan = (picture) => shownIn(picture, { cyan: '#00ffff' }).length > 0;
const onPage = async () => new Uint8Array(PNG.sync.read(await stage.page.locator('canvas').screenshot()).data);
const ball = () => stage.run(({ find }) => find('ball').position);
const distance = (a, b) => Math.hypot(...a.map((lane, axis) => lane - b[axis]));
const holdings = () => stage.run(({ world, spy }) => ({ entities: world.entityCount, ...spy.allocations() }));

function holdBack(name, bytes = CYAN) {
  const file = heldFile(bytes);
  stage.site.files = { [name]: file.answer };
  return file;
}

/** Destroys the device, and runs a frame without one. */
async function loseDevice({ app, spy, kept }) {
  kept.lost = spy.device;
  kept.lost.destroy();
  await kept.lost.lost;
  app.update(0);
}

/** It is destroyed as the first shader is compiled on it. */
function doomNextDevice({ spy, kept }) {
  spy.onDevice = (device) => {
    spy.onDevice = null;
    device.createShaderModule = (descriptor) => {
      device.destroy();
      kept.wasLostTwice = true;
      return GPUDevice.prototype.createShaderModule.call(device, descriptor);
    };
  };
}

async function expectRecovery() {
  const isNew = await stage.run(async ({ app, spy, kept, untilLoaded }) => {
    await untilLoaded(app);
    return [...spy.devices].map((device) => device === spy.device && device !== kept.lost);
  });
  expect(isNew).toEqual([true]);
}

describe.each(PLACEMENTS)('in the %s placement', (placement) => {
  const result = results[placement];
  /** Every picture goes into a film, for the placements to be compared. */
  const shoot = async (seconds = 0) => result.film[result.film.push(await stage.shoot(seconds)) - 1];
  const expectPicture = async ({ pixels }) => expect((await shoot()).pixels).toEqual(pixels);

  beforeAll(async () => {
    await stage.reset(sized(72, 48));
    await stage.page.addStyleTag({ url: 'style/fonts.css' });
    expect(await stage.launch(placement, YARD_OPTIONS)).toMatchObject({ placement });
  });

  // Whatever has just happened, Stats must agree with what the browser was asked for.
  afterEach(async () => {
    const [stats, counted] = await stage.run(({ world, Stats, spy }) => [{ ...world.resource(Stats) }, spy.allocations()]);
    expect({ handles: stats.gpuHandles, bytes: stats.gpuBytes }).toEqual(counted);
    expect(counted.handles).toBeGreaterThan(10);
  });

  test('text, pictures, models and physics work, with files from beside the page', async () => {
    const first = await shoot();
    expect(shownIn(first)).toEqual(Object.keys(COLORS));
    expect(stage.site.asked).toEqual(expect.arrayContaining(Object.keys(YARD_FILES)));
    await expect.poll(onPage, PATIENCE).toEqual(first.pixels);
    expect((await shoot(0.25)).pixels).not.toEqual(first.pixels);
  });

  test('a device lost mid-crossing gives the same picture again, and the same world', async () => {
    const world = () => stage.run(({ world, named, saveWorld, Straddling }) => [world.has(named('ball'), Straddling), saveWorld(world)]);
    const [before, [straddles, save]] = [await shoot(), await world()];
    expect(straddles).toBe(true);
    await stage.run(loseDevice);
    await expectRecovery();
    await expectPicture(before);
    await expect.poll(onPage, PATIENCE).toEqual(before.pixels);
    expect(await world()).toEqual([true, save]);
  });

  test('one lost mid-load, and its successor mid-recovery, gives the picture that an undisturbed load does', async () => {
    const before = await shoot();
    const file = holdBack('late.png');
    stage.site.files['annex.json'] = JSON.stringify({ format: 1, entities: [{ ...cyanWall(undefined, 'late.png'), InEveryRoom: {} }] });
    const open = ({ app, openLevel, kept }) => void Object.assign(kept, { opening: openLevel(app, 'annex.json') });
    const finish = ({ kept }) => kept.opening.then(() => {});
    const unload = async ({ app, world, unloadLevel, kept }) => {
      unloadLevel(world, await kept.opening);
      app.update(0);
    };
    await stage.run(open);
    await file.asked;
    await stage.run(doomNextDevice);
    await stage.run(loseDevice);
    file.send();
    await stage.run(finish);
    await expectRecovery();
    expect(await stage.run(({ kept }) => kept.wasLostTwice)).toBe(true);
    const disturbed = await shoot();
    expect(hasCyan(disturbed)).toBe(true);
    for (const action of [unload, open, finish]) await stage.run(action);
    await expectPicture(disturbed);
    await stage.run(unload);
    await expectPicture(before);
  });

  test('a game that is saved mid-crossing and restored ends within 1 mm of the unbroken run', async () => {
    result.save = await stage.run(({ world, saveWorld }) => saveWorld(world));
    await stage.step(4, 0.25);
    result.end = await ball();
    expect(result.end[2]).toBeLessThan(-0.5);
    await stage.run(({ app, restoreWorld }, save) => restoreWorld(app, save).then(() => {}), result.save);
    expect((await ball())[2]).toBeGreaterThan(0);
    await stage.step(4, 0.25);
    expect(distance(await ball(), result.end)).toBeLessThan(0.001);
  });

  test('rooms out of range are released; one that is not ready shows its background, and then comes back as it was', async () => {
    const residencies = () =>
      stage.run(({ app, world, residencyOf, kept }) => {
        app.update(0);
        return [kept.near, kept.far].map((room) => residencyOf(world, room));
      });
    const goTo = (name) =>
      stage.run(({ world, named, teleport, kept }, name) => teleport(world, named('player'), { room: kept[name] }), name);
    const [before, held] = [await shoot(), await holdings()];
    await stage.run(async ({ app, world, named, Room, Streaming, streamingPlugin, kept }) => {
      Object.assign(kept, { near: named('near'), far: named('far'), attic: world.spawn(Room) });
      await app.addPlugins(streamingPlugin);
      world.configure(Streaming, { hops: 1, spareBytes: 0 });
    });
    await goTo('attic');
    await expect.poll(residencies, PATIENCE).toEqual(['released', 'released']);
    expect((await holdings()).bytes).toBeLessThan(held.bytes);

    const model = holdBack('art/red.glb', YARD_FILES['art/red.glb']);
    await goTo('near');
    await expect.poll(residencies, PATIENCE).toEqual(['resident', 'loading']);
    expect(shownIn(await shoot())).toEqual(['farSky']);
    model.send();
    await expect.poll(residencies, PATIENCE).toEqual(['resident', 'resident']);
    await expectPicture(before);
  });

  test('a staged change that is cancelled leaves the world, its picture and the GPU as they were', async () => {
    const file = holdBack('never.png');
    const [before, held] = [await shoot(), await holdings()];
    await stage.run(({ app, named, stageLink, kept }, level) => {
      kept.cancel = new AbortController();
      kept.staging = stageLink(app, named('entry'), level, { to: 'stairs', signal: kept.cancel.signal }).catch(({ name }) => name);
    }, cellar('never.png'));
    await file.asked;
    await expectPicture(before);
    expect(await stage.run(({ kept }) => kept.cancel.abort() ?? kept.staging)).toBe('AbortError');
    file.send();
    await stage.run(({ app, untilLoaded }) => untilLoaded(app));
    await expectPicture(before);
    expect(await holdings()).toEqual(held);
  });

  test('one that is committed shows whole in the next frame, and not before', async () => {
    const before = await shoot();
    await stage.run(async ({ app, named, stageLink, kept }, level) => {
      kept.change = await stageLink(app, named('entry'), level, { to: 'stairs' });
    }, cellar('cyan.png'));
    await expectPicture(before);
    await stage.run(({ kept }) => kept.change.commit().then(() => {}));
    const after = await shoot();
    expect([hasCyan(before), hasCyan(after), shownIn(after)]).toEqual([false, true, []]);
  });
});

test('every picture is the same in the two', () => {
  const [worker, main] = PLACEMENTS.map((placement) => results[placement].film.map(({ pixels }) => Buffer.from(pixels).toString('hex')));
  expect(new Set(worker).size).toBeGreaterThan(4);
  expect(worker.map((picture, index) => picture === main[index])).toEqual(main.map(() => true));
});

test.each([PLACEMENTS, PLACEMENTS.toReversed()])('a save from the %s placement is resumed in the %s one', async (from, to) => {
  // A canvas with no size is not drawn on.
  await stage.start(to, { ...YARD_OPTIONS, save: results[from].save }, sized(0, 0));
  await stage.step(4, 0.25);
  expect(distance(await ball(), results[from].end)).toBeLessThan(0.001);
});
