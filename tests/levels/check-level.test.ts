import fc from 'fast-check';
import { loadLevel, World } from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { check, door, errorsOf, gameWorld, level, warningsOf } from './fixture.ts';

describe('the top of a level', () => {
  test.each([
    [{ entities: [] }, 'missing-field', 'format'],
    [{ format: 1 }, 'missing-field', 'entities'],
    [{ format: '1', entities: [] }, 'invalid-value', 'format'],
    [{ format: 0, entities: [] }, 'invalid-value', 'format'],
    [{ format: 1.5, entities: [] }, 'invalid-value', 'format'],
    [{ format: 2, entities: [{ Future: {} }], future: 1 }, 'newer-format', 'format'],
    [{ format: 1, entities: {} }, 'invalid-value', 'entities'],
    [{ ...level(), resource: {} }, 'unknown-field', 'resource'],
    [{ ...level(), resources: null }, 'invalid-value', 'resources'],
    [{ ...level(), resources: { Timings: {} } }, 'unknown-resource', 'resources.Timings'],
    [{ ...level(), resources: { ViewBudget: { maxDepth: 251 } } }, 'invalid-value', 'resources.ViewBudget.maxDepth'],
    [[], 'not-a-level', undefined],
    ['null', 'not-a-level', undefined],
    [{ asset: { version: '2.0' } }, 'not-a-level', undefined],
  ])('%j', (source, code, field) => {
    expect(errorsOf(source)).toEqual([[code, undefined, field]]);
  });

  test("a game's resource is a warning", () => {
    expect(warningsOf({ ...level(), resources: { 'game:Score': 3 } })).toEqual([
      ['unregistered-resource', undefined, 'resources.game:Score'],
    ]);
  });
});

describe('an entity', () => {
  const others = [{ name: 'hall', Room: {} }, { name: 'crate' }];

  test.each([
    [null, 'invalid-value', undefined],
    [{ name: 7 }, 'invalid-value', 'name'],
    [{ name: '' }, 'invalid-value', 'name'],
    [{ Travler: {} }, 'unknown-component', 'Travler'],
    [{ GlobalTransform: {} }, 'unknown-component', 'GlobalTransform'],
    [{ Traveler: true }, 'invalid-value', 'Traveler'],
    [{ Transform: { postion: [0, 0, 0] } }, 'unknown-field', 'Transform.postion'],
    [{ Transform: { rotation: [0, 0, 0, 0] } }, 'invalid-value', 'Transform.rotation'],
    [{ Room: { fog: { color: 'red' } } }, 'invalid-value', 'Room.fog.color'],
    [{ InRoom: null }, 'invalid-value', 'InRoom'],
    [{ InRoom: { target: 'hall' } }, 'invalid-value', 'InRoom'],
    [{ PortalLink: { to: 1 } }, 'invalid-value', 'PortalLink.to'],
    [{ InRoom: 'nowhere' }, 'unknown-entity', 'InRoom'],
    [{ InRoom: 'crate' }, 'not-a-room', 'InRoom'],
    [{ SpotLight: { innerAngle: 0.5, outerAngle: 0.5 } }, 'inverted-cone', 'SpotLight.innerAngle'],
    [{ Camera: { viewport: [0, 0, 0, 1] } }, 'invalid-viewport', 'Camera.viewport'],
    [{ Camera: { viewport: [0, 0.5, 1, 0.6] } }, 'invalid-viewport', 'Camera.viewport'],
    [{ Collider: {} }, 'collider-without-shape', 'Collider.shape'],
    [{ Collider: { shape: 'hull' } }, 'bad-collider', 'Collider.points'],
    [{ Collider: { shape: 'mesh', points: [[0, 0, 0]], triangles: [0, 0, 1] } }, 'bad-collider', 'Collider.triangles'],
    [{ Joint: {} }, 'bad-joint', 'Joint.a'],
    [{ Model: {} }, 'missing-field', 'Model.src'],
  ])('%j is an error', (entity, code, field) => {
    expect(errorsOf(level(entity, ...others))).toEqual([[code, 0, field]]);
  });

  test.each([
    [{ Aperture: {} }, 'unlinked-aperture', 'Aperture'],
    [{ PortalLink: {} }, 'unlinked-aperture', 'Aperture'],
    [{ InRoom: 'hall', ChildOf: 'crate' }, 'ignored-room', 'InRoom'],
    [{ InRoom: 'hall', Room: {} }, 'ignored-room', 'InRoom'],
    [{ Room: {}, ChildOf: 'crate' }, 'room-has-parent', 'ChildOf'],
    [{ Traveler: {}, ChildOf: 'crate' }, 'traveler-has-parent', 'Traveler'],
    [{ Mesh: { shape: 'sphere', size: [1, 1, 1] } }, 'ignored-field', 'Mesh.size'],
    [{ Mesh: { radius: 2 } }, 'ignored-field', 'Mesh.radius'],
    [{ Mesh: {}, Collider: { size: [2, 2, 2] } }, 'ignored-field', 'Collider.size'],
    [{ 'other:Thing': 1 }, 'unregistered-component', 'other:Thing'],
  ])('%j is a warning', (entity, code, field) => {
    expect(errorsOf(level(entity, ...others))).toEqual([]);
    expect(warningsOf(level(entity, ...others))).toEqual([[code, 0, field]]);
  });

  test.each([{}, { Collider: { shape: 'sphere', radius: 2 } }, { Camera: { viewport: [0.667, 0, 0.334, 1] } }])('%j is fine', (entity) => {
    expect(check(level(entity))).toEqual({ errors: [], warnings: [] });
  });

  test.each([
    [{ Travler: {} }, '"Traveler"'],
    [{ Name: 'a' }, '"name"'],
    [{ Health: {} }, '"game:Health"'],
    [{ 'game:Helth': {} }, '"game:Health"'],
    [{ position: [0, 0, 0] }, 'Transform'],
    [{ InRoom: 'Hall' }, '"hall"'],
  ])('%j is pointed to %s', (entity, likely) => {
    const { errors, warnings } = check(level(entity, ...others), gameWorld());
    expect([...errors, ...warnings][0].fix).toContain(likely);
  });
});

describe('names', () => {
  test('are unique, however their accents are encoded', () => {
    const names = ['a', 'A', 'a', 'caf\u00e9', 'cafe\u0301'].map((name) => ({ name }));
    expect(errorsOf(level(...names))).toEqual([
      ['duplicate-name', 'a', 'name'],
      ['duplicate-name', 'cafe\u0301', 'name'],
    ]);
  });

  test('are found, however their accents are encoded', () => {
    expect(errorsOf(level({ name: 'cafe\u0301', Room: {} }, { InRoom: 'caf\u00e9' }))).toEqual([]);
  });

  test('of nodes in a model are taken on trust until the model has arrived', () => {
    const entities = [{ name: 'fox', Model: { src: 'fox.glb' } }, { name: 'a/b' }, { ChildOf: 'fox/tail' }, { ChildOf: 'a/b' }];
    expect(errorsOf(level(...entities))).toEqual([]);
  });
});

describe('a cycle', () => {
  test('is reported once, with all its members and nothing that hangs from it', () => {
    const links = Object.entries({ tail: 'one', one: 'two', two: 'three', three: 'one' });
    const { errors } = check(level(...links.map(([name, ChildOf]) => ({ name, ChildOf, Aperture: {} }))));
    expect(errors).toMatchObject([{ code: 'relation-cycle', entity: 'one', field: 'ChildOf' }]);
    expect(errors[0].message.match(/(?<=")\w+(?=")/g)).toEqual(['one', 'two', 'three', 'one']);
  });

  test("in a game's field matters only if that is acyclic", () => {
    const loop = (key) => level({ name: 'a', 'game:Switch': { [key]: 'a' } });
    expect(errorsOf(loop('follows'), gameWorld())).toEqual([['relation-cycle', 'a', 'game:Switch.follows']]);
    expect(errorsOf(loop('opens'), gameWorld())).toEqual([]);
  });
});

test('every error is reported, in the order of the file, and none for what another error hides', () => {
  const entities = [
    { name: 'a', Collider: {} },
    { ...door('b', 'c'), Aperture: { width: -2, hieght: 4 } },
    { name: 'c', Aperture: { width: 1, height: 1 }, InRoom: 'a' },
  ];
  expect(errorsOf(level(...entities))).toEqual([
    ['collider-without-shape', 'a', 'Collider.shape'],
    ['invalid-value', 'b', 'Aperture.width'],
    ['unknown-field', 'b', 'Aperture.hieght'],
    ['not-a-room', 'c', 'InRoom'],
  ]);
});

test('any level that passes the check loads, and any other changes nothing', () => {
  const name = fc.constantFrom('a', 'b', 'c');
  const orJunk = (good) => fc.oneof({ arbitrary: good, weight: 12 }, { arbitrary: fc.jsonValue({ maxDepth: 2 }), weight: 1 });
  const parts = { Room: fc.constant({}), Aperture: fc.constant({}), ChildOf: name, InRoom: name, PortalLink: fc.record({ to: name }) };
  const part = fc.oneof(...Object.entries(parts).map(([key, value]) => fc.record({ [key]: orJunk(value) })));
  const entity = (name) => fc.array(part, { maxLength: 2 }).map((chosen) => Object.assign({ name }, ...chosen));
  const outcomes = new Set();
  const property = fc.property(entity('a'), entity('b'), entity('c'), (...entities) => {
    const world = new World({ maxEntities: 3 });
    const text = JSON.stringify(level(...entities));
    if (check(text, world).errors.length === 0) expect(loadLevel(world, text).entities).toHaveLength(3);
    else expect(() => loadLevel(world, text)).toThrow(expect.objectContaining({ code: 'invalid-level' }));
    outcomes.add(world.entityCount);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
  expect(outcomes).toEqual(new Set([0, 3]));
});
