import {
  Animator,
  Aperture,
  ChildOf,
  Collider,
  checkLevel,
  Hidden,
  InRoom,
  link,
  loadLevel,
  Material,
  Mesh,
  Model,
  nodeOf,
  openLevel,
  PortalLink,
  restoreWorld,
  Transform,
  teleport,
  unloadLevel,
  untilLoaded,
} from 'transom-engine';
import { expect, test } from 'vitest';
import { nodesOf } from '../../systems/levels/node-of.ts';
import { glb, nodesFile } from '../models/files.ts';
import { door, game, level } from '../staging/fixture.ts';

const FILES = {
  'level.json': level(
    { name: 'home', Room: {} },
    { name: 'away', Room: {} },
    { name: 'house', InRoom: 'home', Transform: { position: [10, 0, 0] }, Model: { src: 'house.glb' } },
    door('gate', 'away'),
    door('spare', 'away'),
  ),
  'house.glb': nodesFile(
    { name: 'crate', mesh: 0, extras: { Traveler: {}, Collider: {} } },
    { name: 'door', extras: { Aperture: { width: 2, height: 2 }, PortalLink: { to: 'gate' } } },
    { name: 'vase', mesh: 0 },
    { mesh: 0 },
    { name: 'shelf', extras: { Model: { src: 'shelf.glb' } } },
  ),
  'shelf.glb': nodesFile({ name: 'book', mesh: 0 }),
};

async function played() {
  const scene = await game(FILES);
  const { world, find } = scene;
  await openLevel(scene.app, 'level.json');
  const untouched = scene.save();
  teleport(world, find('house/crate'), { room: find('away'), position: [1, 2, 3] });
  world.remove(find('house/crate'), Collider);
  link(world, find('spare'), find('house/door'));
  world.despawn(find('gate'));
  world.despawn(find('house/vase'));
  world.add(nodesOf(world, find('house'))[2], Hidden);
  world.set(find('house/shelf/book'), Material, { color: '#ff0000' });
  world.spawn(ChildOf(find('house/shelf/book')));
  return { ...scene, untouched };
}

function expectAsPlayed({ world, find, get, where, warnings }) {
  expect(where('house/crate')).toEqual({ room: 'away', position: [1, 2, 3] });
  expect(get('house/crate', Mesh).geometry.indices).toHaveLength(36);
  expect([world.has(find('house/crate'), Collider), world.has(find('house/door'), PortalLink)]).toEqual([false, false]);
  expect(get('spare', PortalLink).to).toBe(find('house/door'));
  expect(get('house/door', Aperture).width).toBe(2);
  expect(find('house/vase')).toBeUndefined();
  expect(nodesOf(world, find('house')).filter((node) => world.has(node, Hidden))).toHaveLength(1);
  expect(get('house/shelf/book', Material).color).toBe('#ff0000');
  expect(world.sources(find('house/shelf/book'), ChildOf).size).toBe(1);
  expect(warnings).toEqual([]);
}

test("a save holds how a model's nodes differ from its file, and no more", async () => {
  const { save, untouched } = await played();
  expect(Object.keys(untouched.nodes)).toEqual(['house/crate']);
  expect(save()).not.toHaveProperty('assets');
  expect(save().nodes).toMatchObject({ 'house/vase': null, 'house/#3': { Hidden: {} }, 'house/door': { PortalLink: null } });
});

test('they come back so, and are saved so again, whether the files have arrived or not', async () => {
  const save = (await played()).save();
  const next = await game(FILES);
  loadLevel(next.world, save);
  expect(next.save().nodes).toEqual(save.nodes);
  await untilLoaded(next.app);
  expectAsPlayed(next);
  expect(next.save().nodes).toEqual(save.nodes);
});

test('restoring goes either way, and a node stays the same entity', async () => {
  const scene = await played();
  const { app, world, find, untouched } = scene;
  const [save, crate] = [scene.save(), find('house/crate')];
  await restoreWorld(app, untouched);
  expect(scene.where('house/crate')).toEqual({ room: 'home', position: [10, 0, 0] });
  expect([world.has(crate, Collider), world.has(find('house/vase'), Mesh)]).toEqual([true, true]);
  expect(scene.get('house/door', PortalLink).to).toBe(find('gate'));
  expect(scene.get('house/shelf/book', Material).color).not.toBe('#ff0000');
  await restoreWorld(app, save);
  expectAsPlayed(scene);
  expect(find('house/crate')).toBe(crate);
});

test('a level may amend nodes too, and slips there are named', async () => {
  const scene = await game(FILES);
  const amended = (nodes) => ({ ...FILES['level.json'], nodes });
  const faults = (nodes) => checkLevel(scene.world, amended(nodes)).errors.map(({ code, field }) => [code, field]);
  expect(faults({ 'hose/vase': null, home: null, 'house/vase': { Hiden: {}, Transform: { scale: 2 } } })).toEqual([
    ['unknown-entity', 'nodes.hose/vase'],
    ['invalid-value', 'nodes.home'],
    ['unknown-component', 'nodes.house/vase.Hiden'],
    ['invalid-value', 'nodes.house/vase.Transform.scale'],
  ]);
  const loaded = loadLevel(scene.world, amended({ 'house/crate': { InRoom: 'away' } }));
  await untilLoaded(scene.app);
  expect(scene.world.target(scene.find('house/crate'), InRoom)).toBe(scene.find('away'));
  unloadLevel(scene.world, loaded);
  expect(scene.world.entityCount).toBe(0);
});

test('an animation goes on from where it was, and its bones still know their rest', async () => {
  const slide = glb(({ data }) => ({
    nodes: [{ name: 'bone', translation: [0, 5, 0] }],
    animations: [
      {
        name: 'slide',
        channels: [{ sampler: 0, target: { node: 0, path: 'translation' } }],
        samplers: [{ input: data('SCALAR', [0, 4], { min: [0], max: [4] }), output: data('VEC3', [0, 0, 0, 4, 0, 0]) }],
      },
    ],
  }));
  const files = { 'level.json': level({ name: 'rig', Model: { src: 'rig.glb' }, Animator: { clip: 'slide', fade: 0 } }), 'rig.glb': slide };
  const [scene, next] = [await game(files), await game(files)];
  await openLevel(scene.app, 'level.json');
  scene.run(60);
  await restoreWorld(next.app, scene.save());
  next.run(60);
  const bone = nodeOf(next.world, next.find('rig'), 'bone');
  expect(next.world.get(bone, Transform).position[0]).toBeCloseTo(2);
  next.world.set(next.find('rig'), Animator, { clip: '' });
  next.run(1);
  expect(next.world.get(bone, Transform).position).toEqual([0, 5, 0]);
});

test('a save that is made while a model waits for another file opens, whatever nodes that one lacks', async () => {
  const art = {
    'outer.glb': nodesFile({ name: 'shelf', extras: { Model: { src: 'inner.glb' } } }),
    'inner.glb': nodesFile({ name: 'cup' }),
    'bare.glb': nodesFile({ name: 'floor' }),
  };
  const { app, world, find, get, save } = await game(art);
  await restoreWorld(app, level(...['free', 'used'].map((name) => ({ name, Model: { src: 'outer.glb' } }))));
  world.set(find('free/shelf/cup'), Transform, { position: [1, 0, 0] });
  world.spawn(ChildOf(find('used/shelf/cup')));
  for (const name of ['free', 'used']) world.set(find(name), Model, { src: 'bare.glb' });
  await restoreWorld(app, save());
  expect(['free', 'used'].map((name) => get(name, Model).src)).toEqual(['bare.glb', 'outer.glb']);
});
