import {
  Aperture,
  App,
  Camera,
  ChildOf,
  corePlugins,
  InRoom,
  LevelError,
  loadLevel,
  Material,
  Name,
  PortalLink,
  query,
  Room,
  roomOf,
  Timing,
  Transform,
  Unregistered,
  ViewBudget,
  ViewTree,
  World,
} from 'transom-engine';
import { expect, test } from 'vitest';
import { check, door, gameWorld, Health, level, OwnedBy, Switch } from './fixture.ts';

function failureOf(world, source) {
  try {
    loadLevel(world, source, { file: 'bad.json' });
  } catch (error) {
    return error;
  }
  throw new Error('The level loaded.');
}

test('entities get their components, with defaults, requirements and references', () => {
  const world = new World();
  const { entities, named, warnings } = loadLevel(
    world,
    level(
      { ChildOf: 'a', Mesh: {}, Transform: { rotation: [0, 2, 0, 0] } },
      { name: 'a', InRoom: 'hall', PortalLink: { to: 'b' } },
      door('b'),
      { name: 'hall', Room: { fog: { density: 0.5 } } },
    ),
  );
  const [knob, a, b, hall] = entities;
  expect([...named]).toEqual(Object.entries({ a, b, hall }));
  expect(warnings).toEqual([]);
  expect(world.get(a, Name).value).toBe('a');
  expect(world.has(knob, Name)).toBe(false);
  expect(world.get(knob, Transform)).toEqual({ position: [0, 0, 0], rotation: [0, 1, 0, 0], scale: [1, 1, 1] });
  expect(world.get(knob, Material)).toEqual(Material.defaults);
  expect(world.get(hall, Room).fog).toEqual({ ...Room.defaults.fog, density: 0.5 });
  expect(world.get(a, Aperture)).toEqual(Aperture.defaults);
  expect([world.get(a, PortalLink).to, world.target(knob, ChildOf), roomOf(world, knob)]).toEqual([b, a, hall]);
});

test('queries follow the order of the file, also when ids are reused', () => {
  for (const queriedBefore of [true, false]) {
    const world = new World();
    for (const entity of Array.from({ length: 5 }, () => world.spawn())) world.despawn(entity);
    world.endFrame();
    if (queriedBefore) world.query(query(Camera));
    const { entities } = loadLevel(world, level({ FirstPerson: {}, ChildOf: 'last' }, { Camera: {} }, { name: 'last', Camera: {} }));
    expect([...world.query(query(Camera))]).toEqual(entities);
  }
});

test("a game's components are checked and loaded like the engine's", () => {
  const world = gameWorld();
  const lever = { 'game:Switch': { opens: 'gate', follows: null }, 'game:OwnedBy': 'gate' };
  const { entities, warnings } = loadLevel(world, level(lever, { name: 'gate', 'game:Health': { points: 3 } }));
  expect(warnings).toEqual([]);
  expect(world.get(entities[0], Switch)).toEqual({ opens: entities[1], follows: null });
  expect(world.target(entities[0], OwnedBy)).toBe(entities[1]);
  expect(world.get(entities[1], Health).points).toBe(3);
  expect(failureOf(world, level({ 'game:Health': { points: -1 } })).errors).toMatchObject([{ field: 'game:Health.points' }]);
});

test('an unregistered component is kept as it is', () => {
  const world = new World();
  const json = '{"__proto__":{"x":[1,null,"é"]}}';
  const { entities, warnings } = loadLevel(world, `{ "format": 1, "entities": [{ "a:b": ${json}, "a:c": null }] }`);
  expect(warnings).toHaveLength(2);
  expect(world.get(entities[0], Unregistered).components).toEqual([
    { name: 'a:b', json },
    { name: 'a:c', json: 'null' },
  ]);
});

test('resources change only the settings that they give, and only on a load', () => {
  const world = new World();
  world.configure(ViewBudget, { maxViews: 9 });
  const source = { ...level(), resources: { ViewBudget: { maxDepth: 3 }, Timing: { speed: 2 } } };
  check(source, world);
  expect(world.resource(Timing).speed).toBe(1);
  loadLevel(world, source);
  expect(world.resource(ViewBudget)).toMatchObject({ maxDepth: 3, maxViews: 9 });
  expect(world.resource(Timing).speed).toBe(2);
});

test('a level loaded twice is two copies, each referring within itself', () => {
  const world = new World();
  const source = level({ name: 'hall', Room: {} }, { InRoom: 'hall' });
  const copies = [loadLevel(world, source), loadLevel(world, source)];
  for (const { entities } of copies) expect([...world.sources(entities[0], InRoom)]).toEqual([entities[1]]);
});

test('a failed load lists its errors and changes nothing', () => {
  const world = new World({ maxEntities: 10 });
  const error = failureOf(world, { ...level(door('a'), { Mesh: 1 }, { InRoom: 'void' }), resources: { Timing: { speed: 2 } } });
  expect(error).toBeInstanceOf(LevelError);
  expect(error).toMatchObject({ code: 'invalid-level', errors: [{ entity: 1 }, { entity: 2 }], warnings: [{ entity: 'a' }] });
  expect(error.message.match(/^bad\.json: /gm)).toHaveLength(2);
  expect([world.entityCount, world.vacancies, world.resource(Timing).speed]).toEqual([0, 10, 1]);
});

test("the world must have room for an Interior's slabs too", async () => {
  const source = level({ Room: {}, Interior: {} });
  const cramped = new World({ maxEntities: 6 });
  expect(failureOf(cramped, source).errors).toMatchObject([{ code: 'world-full' }]);
  expect(cramped.vacancies).toBe(6);

  const app = await new App({ maxEntities: 7 }).addPlugins(corePlugins);
  loadLevel(app.world, source);
  app.update();
  expect(app.world.entityCount).toBe(7);
});

test('a camera of a loaded level looks through its portal', async () => {
  const app = await new App().addPlugins(corePlugins);
  const entry = { ...door('a', 'b'), Transform: { position: [0, 0, -3] } };
  const { named } = loadLevel(app.world, level({ Camera: {} }, entry, { ...door('b'), InRoom: 'far' }, { name: 'far', Room: {} }));
  app.update();
  expect(app.world.resource(ViewTree).views.map(({ room }) => room)).toEqual([null, named.get('far')]);
});
