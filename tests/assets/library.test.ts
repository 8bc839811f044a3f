import { truncateSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import {
  App,
  ASSET_LIMITS,
  AssetFailed,
  assetField,
  assetOf,
  changed,
  component,
  corePlugins,
  field,
  Material,
  Name,
  preload,
  query,
  Update,
  untilLoaded,
} from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { appWith, BLUE, colourOf, painted, RED } from './fixture.ts';

const FILES = { 'red.png': RED, 'blue.png': BLUE, 'copy of red.png': RED };

test('a file is read once for all its users, each of which is marked as changed when it arrives', async () => {
  const { app, world, opened, hold } = await appWith(FILES);
  const Repainted = query(changed(Material));
  const seen = [];
  app.addSystems(Update, () => seen.push(...world.query(Repainted)));
  const users = [world.spawn(painted('red.png')), world.spawn(Material({ normalMap: { image: 'red.png' } }))];
  world.spawn(Material);
  const { reached, letGo } = hold('red.png');
  app.update();
  await reached;
  expect(assetOf(world, 'red.png')).toBeUndefined();

  seen.length = 0;
  letGo();
  await untilLoaded(app);
  expect(seen.sort()).toEqual(users.sort());
  expect(colourOf(world, 'red.png')).toBe('ff0000');
  world.spawn(painted('red.png'));
  await untilLoaded(app);
  expect(opened).toEqual(['red.png']);
});

test.each([
  ['is despawned', (world, user) => world.despawn(user)],
  ['loses the component', (world, user) => world.remove(user, Material)],
  ['clears the field', (world, user) => world.set(user, Material, { colorMap: null })],
  ['names another file', (world, user) => world.set(user, Material, { colorMap: { image: 'blue.png' } })],
])('a file is dropped when its last user %s', async (_, leave) => {
  const { app, world } = await appWith(FILES);
  const [first, last] = [world.spawn(painted('red.png')), world.spawn(painted('red.png'))];
  await untilLoaded(app);
  leave(world, first);
  app.update();
  expect(colourOf(world, 'red.png')).toBe('ff0000');
  leave(world, last);
  app.update();
  expect(assetOf(world, 'red.png')).toBeUndefined();
});

test('nothing keeps a dropped picture in memory', async () => {
  setFlagsFromString('--expose-gc');
  const collectGarbage = runInNewContext('gc');
  const { app, world } = await appWith(FILES);
  const user = world.spawn(painted('red.png'));
  await untilLoaded(app);
  const picture = new WeakRef(assetOf(world, 'red.png'));
  world.despawn(user);
  await untilLoaded(app);
  await new Promise(setImmediate);
  collectGarbage();
  expect(picture.deref()).toBeUndefined();
});

test('a file that passes to another entity within a frame, or whose user changes otherwise, is not read again', async () => {
  const { app, world, opened } = await appWith(FILES);
  const first = world.spawn(painted('red.png'));
  await untilLoaded(app);
  world.despawn(first);
  const second = world.spawn(painted('red.png'));
  app.update();
  world.set(second, Material, { roughness: 0 });
  await untilLoaded(app);
  expect(opened).toEqual(['red.png']);
});

test('two files with the same bytes are one picture, which lasts while either is used', async () => {
  const { app, world } = await appWith(FILES);
  const [original] = Object.keys(FILES).map((name) => world.spawn(painted(name)));
  await untilLoaded(app);
  const picture = assetOf(world, 'red.png');
  expect(assetOf(world, 'blue.png').key).not.toBe(picture.key);
  world.despawn(original);
  app.update();
  expect(assetOf(world, 'copy of red.png')).toBe(picture);
});

test("the files of a game's own component are found inside lists and structs", async () => {
  const Album = component('mygame:Album', { pages: field.list(field.struct({ photo: assetField('picture') })) });
  const { app, world } = await appWith(FILES);
  app.update();
  const album = world.spawn(Album({ pages: [{ photo: 'red.png' }, { photo: null }, { photo: 'blue.png' }] }));
  await untilLoaded(app);
  expect([colourOf(world, 'red.png'), colourOf(world, 'blue.png')]).toEqual(['ff0000', '0000ff']);
  world.set(album, Album, { pages: [{ photo: 'blue.png' }] });
  app.update();
  expect([colourOf(world, 'red.png'), colourOf(world, 'blue.png')]).toEqual([undefined, '0000ff']);
});

test('a read stops when its last user goes, and starts afresh for the next', async () => {
  const { app, world, warnings, hold } = await appWith(FILES);
  const { reached, letGo } = hold('red.png');
  const user = world.spawn(painted('red.png'));
  app.update();
  const signal = await reached;
  world.despawn(user);
  app.update();
  expect(signal.aborted).toBe(true);
  world.spawn(painted('red.png'));
  app.update();
  letGo();
  await untilLoaded(app);
  expect([colourOf(world, 'red.png'), warnings]).toEqual(['ff0000', []]);
});

test('a held file stays with no user, and a second release takes nothing from another', async () => {
  const { app, world, opened } = await appWith(FILES);
  const [held, other] = await Promise.all([preload(world, 'picture', 'red.png'), preload(world, 'picture', 'red.png')]);
  held.release();
  held.release();
  app.update();
  expect(assetOf(world, 'red.png')).toBe(other.asset);
  other.release();
  expect([assetOf(world, 'red.png'), opened]).toEqual([undefined, ['red.png']]);
});

test('disposing of the App stops its reads', async () => {
  const { app, load, hold } = await appWith(FILES);
  const { reached, letGo } = hold('red.png');
  const loading = load('red.png');
  const signal = await reached;
  app.dispose();
  expect(signal.aborted).toBe(true);
  letGo();
  await expect(loading).rejects.toMatchObject({ code: 'app-disposed' });
});

test('a thousand files load', async () => {
  const names = Array.from({ length: 1000 }, (_, i) => `${i}.png`);
  const { app, world, opened } = await appWith(Object.fromEntries(names.map((name) => [name, RED])));
  for (const name of names) world.spawn(painted(name));
  await untilLoaded(app);
  expect(opened.length).toBe(1000);
  expect([...new Set(names.map((name) => colourOf(world, name)))]).toEqual(['ff0000']);
});

describe('faults', () => {
  test('one is told once, with the entity and field, and the rest loads', async () => {
    const { app, world, warnings, write } = await appWith(FILES);
    const events = [];
    app.addSystems(Update, () => events.push(...world.read(AssetFailed)));
    const users = [world.spawn(Name({ value: 'wall' }), painted('gone.png')), world.spawn(painted('gone.png'))];
    world.spawn(painted('blue.png'));
    await untilLoaded(app);
    app.update();
    const fault = { code: 'missing-file', entity: 'wall', field: 'Material.colorMap.image', message: 'gone.png: There is no such file.' };
    expect(warnings).toMatchObject([fault]);
    expect(events).toMatchObject([{ ...fault, path: 'gone.png' }]);
    expect(colourOf(world, 'blue.png')).toBe('0000ff');

    write('gone.png', RED);
    for (const user of users) world.despawn(user);
    app.update();
    world.spawn(painted('gone.png'));
    await untilLoaded(app);
    expect(colourOf(world, 'gone.png')).toBe('ff0000');
  });

  test.each([
    ['Art/red.png', 'missing-file', 'Did you mean "art"'],
    ['art', 'unreadable-file', 'it is a folder'],
    ['vast.png', 'file-too-large', '512 MiB'],
    ['https://assets.invalid/red.png', 'remote-file', 'only from disk'],
  ])('%s is refused as %s', async (name, code, cause) => {
    const { load, path } = await appWith({ 'art/red.png': RED, 'vast.png': RED });
    truncateSync(path('vast.png'), ASSET_LIMITS.bytes + 1);
    await expect(load(name)).rejects.toMatchObject({ code, message: expect.stringMatching(`^${name}: .*${cause}`) });
  });

  test('an App with no means to read files says what to add', async () => {
    const { world } = await new App({ maxEntities: 16 }).addPlugins(corePlugins);
    await expect(preload(world, 'picture', 'red.png')).rejects.toThrow(/red\.png.*nodeFiles/);
  });
});
