import { ChildOf, GlobalTransform, Hidden, Model, Name, nodeOf, PortalLink, Transform, untilLoaded } from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { level } from '../cli/fixture.ts';
import { nodesFile } from './files.ts';
import { appWith, codes, errorsOf, open } from './fixture.ts';

const HOUSE = nodesFile(
  { name: 'roof', mesh: 0, translation: [0, 3, 0] },
  { name: 'front/door', extras: { Aperture: {} } },
  { name: 'cafe\u0301' },
);
const house = { name: 'house', Model: { src: 'house.glb' } };
const withHouse = (...entities) => ({ 'level.json': level(...entities, house), 'house.glb': HOUSE });

describe('a level', () => {
  test('names a node as placed/node, with slashes and accents of its own', async () => {
    const gate = { name: 'gate', Aperture: {}, PortalLink: { to: 'house/front/door' } };
    const { world, named, node, warnings } = await open(withHouse(gate, { name: 'sign', ChildOf: 'house/caf\u00e9' }));
    expect(world.get(named.get('gate'), PortalLink).to).toBe(node('front/door'));
    expect(world.target(named.get('sign'), ChildOf)).toBe(node('caf\u00e9'));
    expect([world.get(node('roof'), Name).value, warnings]).toEqual(['house/roof', []]);
  });

  test('names a node of a model that a node places', async () => {
    const street = nodesFile({ name: 'first', extras: { 'Model.src': '../house.glb' } });
    const source = level({ name: 'street', Model: { src: 'town/street.glb' } }, { name: 'vane', ChildOf: 'street/first/roof' });
    const { world, named } = await open({ 'level.json': source, 'town/street.glb': street, 'house.glb': HOUSE });
    expect(world.get(named.get('vane'), GlobalTransform).matrix[13]).toBe(3);
  });

  test('is refused whole if it names a node that is not there', async () => {
    const errors = await errorsOf(withHouse({ name: 'vane', ChildOf: 'house/rof' }));
    expect(errors).toMatchObject([
      { code: 'unknown-node', file: 'level.json', entity: 'vane', field: 'ChildOf', fix: 'Did you mean "roof"?' },
    ]);
  });

  test.each([
    [{ Aperture: {}, PortalLink: { to: 'house/roof' } }, 'not-an-aperture'],
    [{ Aperture: { width: 5 }, PortalLink: { to: 'house/front/door' } }, 'unequal-proportions'],
    [{ InRoom: 'house/roof' }, 'not-a-room'],
  ])('is checked against what the node turns out to be: %j', async (entity, code) => {
    expect(await errorsOf(withHouse(entity))).toMatchObject([{ code, file: 'level.json', entity: 0, line: 1 }]);
  });

  test('is told of an aperture that neither it nor the model links', async () => {
    expect((await open(withHouse())).warnings).toMatchObject([{ code: 'unlinked-aperture', entity: 'house/front/door' }]);
  });

  test('cannot hold a model that holds itself', async () => {
    expect(codes(await errorsOf({ 'a.glb': nodesFile({ extras: { 'Model.src': 'a.glb' } }) }))).toEqual(['model-in-itself']);
  });
});

describe('in code', () => {
  async function spawnHouse() {
    const files = {
      'house.glb': HOUSE,
      'tower.glb': nodesFile({ name: 'roof', translation: [0, 9, 0] }),
      'shed.glb': nodesFile({ name: 'wall' }),
    };
    const scene = await appWith(files);
    const model = scene.world.spawn(Model({ src: 'house.glb' }));
    const roof = nodeOf(scene.world, model, 'roof');
    const vane = scene.world.spawn(ChildOf(roof), Transform);
    async function heightWith(src) {
      scene.world.set(model, Model, { src });
      await untilLoaded(scene.app);
      return scene.world.get(vane, GlobalTransform).matrix[13];
    }
    return { ...scene, model, roof, heightWith };
  }

  test('a node may be asked for before its file arrives, and is hidden until then', async () => {
    const { world, model, roof, heightWith } = await spawnHouse();
    expect(world.has(roof, Hidden)).toBe(true);
    expect(await heightWith('house.glb')).toBe(3);
    expect([world.has(roof, Hidden), nodeOf(world, model, 'roof')]).toEqual([false, roof]);
    expect(() => nodeOf(world, model, 'rof')).toThrow('Did you mean "roof"?');
  });

  test('another file keeps what is attached to nodes of the same name', async () => {
    const { heightWith, meshes, warned } = await spawnHouse();
    await heightWith('house.glb');
    expect([await heightWith('tower.glb'), meshes(), warned]).toEqual([9, [], []]);
  });

  test('a file that lacks such a node is reported, and the model stays as it was', async () => {
    const { heightWith, meshes, warned } = await spawnHouse();
    await heightWith('house.glb');
    expect([await heightWith('shed.glb'), meshes().length, codes(warned)]).toEqual([3, 1, ['unknown-node']]);
  });

  test('despawning a model takes every node, rooms and travelers too', async () => {
    const file = nodesFile({ extras: { Room: 1 }, children: [1] }, { mesh: 0, extras: { Traveler: 1 } });
    const { app, world } = await appWith({ 'a.glb': file });
    const { vacancies } = world;
    const model = world.spawn(Model({ src: 'a.glb' }));
    await untilLoaded(app);
    expect(world.vacancies).toBe(vacancies - 3);
    world.despawn(model);
    app.update(0);
    expect(world.vacancies).toBe(vacancies);
  });
});
