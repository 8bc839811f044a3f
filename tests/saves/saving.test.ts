import { readdirSync, readFileSync } from 'node:fs';
import {
  Aperture,
  audioClip,
  ChildOf,
  checkLevel,
  component,
  FixedUpdate,
  field,
  GlobalTransform,
  geometry,
  getState,
  InRoom,
  Interior,
  levelText,
  loadLevel,
  Material,
  Mesh,
  Name,
  openLevel,
  PortalLink,
  picture,
  query,
  Room,
  relation,
  restoreWorld,
  Sound,
  saveWorld,
  setState,
  settings,
  state,
  Time,
  Transform,
  Unsaved,
  Update,
} from 'transom-engine';
import { writeSave } from 'transom-engine/node';
import { expect, test } from 'vitest';
import { RED, wall } from '../assets/fixture.ts';
import { TRIANGLE } from '../models/files.ts';
import { codeOf, game, level } from '../staging/fixture.ts';

const Health = component('test:Health', { points: field.number(10), healer: field.entity(), scars: field.list(field.string('')) });
const Follows = relation('test:Follows');
const Score = settings('test:Score', { points: field.integer(0) });
const Phase = state('Phase', ['menu', 'playing']);
const own = (app) => app.register(Health, Follows, Score).addState(Phase);

/** Loads a save into another App, which must then save the same. */
async function reload(save, ...plugins) {
  const scene = await game({}, ...plugins);
  const { warnings } = loadLevel(scene.world, levelText(save));
  expect(scene.save()).toEqual(save);
  return { ...scene, levelWarnings: warnings.map(({ code }) => code) };
}

test("a game's own components, settings and states come back, with their references and the clock", async () => {
  const { world, run, save } = await game({}, own);
  const healer = world.spawn(Transform({ position: [1, 2, 3] }));
  world.spawn(Name({ value: 'hero' }), Health({ points: 3, healer, scars: ['arm'] }), Follows(healer));
  world.configure(Score, { points: 7 });
  setState(world, Phase, 'playing');
  run(30);

  let entries = 0;
  const next = await reload(save(), own, (app) => app.addSystems(Phase.onEnter.playing, () => void entries++));
  const followed = next.world.target(next.find('hero'), Follows);
  expect(next.get('hero', Health)).toEqual({ points: 3, healer: followed, scars: ['arm'] });
  expect(next.world.get(followed, Transform).position).toEqual([1, 2, 3]);
  expect(next.world.has(followed, Name)).toBe(false);
  next.run(30);
  expect([next.world.resource(Score).points, getState(next.world, Phase), entries]).toEqual([7, 'playing', 0]);
  expect(next.world.resource(Time)).toMatchObject({ steps: 60, elapsed: expect.closeTo(1) });
});

test("an App without the game's plugin passes all of it on", async () => {
  const Emblem = component('test:Emblem', { shape: Mesh.fields.geometry });
  const { world, run, save } = await game({}, own, (app) => app.register(Emblem));
  world.spawn(Transform);
  world.despawn(world.spawn());
  run(1);
  world.spawn(Health({ healer: world.spawn(Transform) }), Emblem({ shape: geometry({ positions: TRIANGLE }) }));
  const { levelWarnings } = await reload(save());
  expect(new Set(levelWarnings)).toEqual(new Set(['unregistered-component', 'unregistered-resource']));
});

test('names that a level could not have are kept, and references still reach the right entity', async () => {
  const { world, save } = await game({}, own);
  const names = ['twin', 'twin', '', 'a/b', 'x'.repeat(300), '#6', undefined];
  const entities = names.map((value, i) => world.spawn(Health({ points: i }), value === undefined ? [] : Name({ value })));
  for (const [i, entity] of entities.entries()) world.set(entity, Health, { healer: entities[(i + 1) % names.length] });
  const next = (await reload(save(), own)).world;
  for (const entity of next.query(query(Health))) {
    const { points, healer } = next.get(entity, Health);
    expect(next.has(entity, Name) ? next.get(entity, Name).value : undefined).toBe(names[points]);
    expect(next.get(healer, Health).points).toBe((points + 1) % names.length);
  }
});

test('assets that were made in code are held in the save, once each', async () => {
  const { world, save } = await game();
  const shape = geometry({ positions: TRIANGLE, uvs: [0, 0, 1, 0, 0, 1] });
  const image = picture({ width: 1, height: 1, data: Uint8Array.of(1, 2, 3, 4) });
  const src = audioClip({ samples: [0, 0.5], right: [1, 0], sampleRate: 8000 });
  for (const value of ['one', 'two'])
    world.spawn(Name({ value }), Mesh({ geometry: shape }), Material({ colorMap: { image } }), Sound({ src }));
  expect(Object.keys(save().assets)).toHaveLength(3);
  const { get } = await reload(save());
  expect([get('two', Mesh).geometry.key, get('two', Material).colorMap.image.key, get('two', Sound).src.key]).toEqual([
    shape.key,
    image.key,
    src.key,
  ]);

  const damaged = levelText(save()).replace(/"float32":"..../, '"float32":"');
  expect(checkLevel(world, damaged).errors).toMatchObject([{ code: 'damaged-asset', entity: 'one', field: 'Mesh.geometry' }]);
});

test("what systems make is not saved, and a child of an Interior's slab stays where it is", async () => {
  const { world, run, save } = await game();
  const room = world.spawn(Name({ value: 'room' }), Room, Interior({ size: [4, 3, 4] }));
  run(1);
  const [, ceiling] = world.sources(room, ChildOf);
  const lamp = world.spawn(Name({ value: 'lamp' }), ChildOf(ceiling), Transform({ position: [1, -0.1, 0] }));
  world.spawn(ChildOf(world.spawn(Unsaved, InRoom(room))));
  run(1);
  expect(save().entities.map(({ name }) => name)).toEqual(['room', 'lamp']);
  const next = await reload(save());
  next.run(1);
  expect(next.get('lamp', GlobalTransform).matrix).toEqual(world.get(lamp, GlobalTransform).matrix);
});

test('a world that no level could be still loads, with warnings', async () => {
  const { world, save } = await game();
  const exit = world.spawn(Aperture, Transform({ scale: [0, 0, 0] }));
  for (const _ of 'ab') world.spawn(PortalLink({ to: exit }));
  expect((await reload(save())).levelWarnings).toEqual(['aperture-scale', 'links-disagree']);
});

test('what cannot be saved is named', async () => {
  const { app, world, warnings, run } = await game();
  const Spin = component('Spin');
  const entity = world.spawn(Name({ value: 'top' }), Spin, Transform);
  for (const _ of 'ab') saveWorld(world);
  expect(warnings).toMatchObject([{ code: 'unsaved-component', field: 'Spin', entity: 'top' }]);
  world.columns(Transform).position[entity * 3] = Number.NaN;
  expect(() => saveWorld(world)).toThrow(
    expect.objectContaining({ fault: expect.objectContaining({ code: 'unsavable-value', entity: 'top' }) }),
  );
  app.addSystems(FixedUpdate, () => void saveWorld(world));
  expect(() => run(1)).toThrow(/middle of a fixed step/);
});

test("restoring keeps the entities that a game's start-up made, and undoes all that happened since", async () => {
  const Spin = component('Spin');
  const start = async () => {
    const scene = await game({}, own);
    return { ...scene, made: [1, 2, 3].map((points) => scene.world.spawn(Health({ points }), Spin)) };
  };
  const first = await start();
  first.world.despawn(first.made[0]);
  first.run(1);
  first.world.set(first.made[1], Health, { points: 20, healer: first.world.spawn(Health({ points: 99 })) });

  const { app, world, made, save } = await start();
  const gone = world.handle(made[0]);
  const tool = world.spawn(Unsaved);
  world.add(made[2], Transform);
  let restoring: Promise<unknown>;
  app.addSystems(Update, () => {
    restoring ??= restoreWorld(app, first.save());
  });
  app.update();
  await restoring;
  expect(gone.entity).toBeNull();
  expect(world.get(world.get(made[1], Health).healer, Health).points).toBe(99);
  expect([world.has(made[1], Spin), world.has(made[2], Transform), world.isAlive(tool)]).toEqual([true, false, true]);
  expect(save().entities).toEqual(expect.arrayContaining(first.save().entities));
  expect(save().entities).toHaveLength(3);
});

test('a save that is cut short, or whose files are missing, restores nothing', async () => {
  const { app, world, save } = await game();
  world.spawn(Transform);
  const before = save();
  expect(await codeOf(restoreWorld(app, levelText(before).slice(0, -20)))).toBe('cut-short');
  expect(await codeOf(restoreWorld(app, level(wall('missing.png'))))).toBe('missing-file');
  expect(save()).toEqual(before);
});

test('a file is replaced whole, leads to its pictures from its own folder, and is left alone by a save that fails', async () => {
  const scene = await game({ 'levels/one.json': level(wall('../art/red.png', 'wall')), 'art/red.png': RED, 'saves/slots/1.json': 'old' });
  await openLevel(scene.app, 'levels/one.json');
  const [file, read] = [scene.path('saves/slots/1.json'), () => readFileSync(file, 'utf8')];
  writeSave(scene.world, file);
  const written = read();
  expect(written).toContain('"../../art/red.png"');
  await restoreWorld(scene.app, 'saves/slots/1.json');
  expect(scene.get('wall', Material).colorMap.image).toBe('art/red.png');

  scene.world.columns(Material).opacity[scene.find('wall')] = Number.NaN;
  expect(() => writeSave(scene.world, file)).toThrow(/cannot be saved/);
  expect([read(), readdirSync(scene.path('saves/slots'))]).toEqual([written, ['1.json']]);
});
