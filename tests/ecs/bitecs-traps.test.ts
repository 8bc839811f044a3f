// Each of these goes wrong in bare bitecs.
import { added, component, field, query, relation, World, without } from 'transom-engine';
import { expect, test } from 'vitest';

const Health = component('Health', { points: field.number(10), position: field.vec3(), label: field.string('new') });
const Frozen = component('Frozen');
const Likes = relation('Likes');
const Inside = relation('Inside', { whenGone: 'despawn', acyclic: true });
const Living = query(Health);

const smallWorld = () => new World({ maxEntities: 64 });
const spawnSix = (world) => Array.from({ length: 6 }, () => world.spawn(Health));

test('an id is not reused within the frame, and carries no old data when it is', () => {
  const world = smallWorld();
  const friend = world.spawn();
  const old = world.spawn(Health({ points: 1, position: [1, 2, 3], label: 'old' }), Frozen, Likes(friend));
  world.despawn(old);
  expect(world.spawn()).not.toBe(old);
  world.endFrame();
  expect(world.spawn(Health)).toBe(old);
  expect(world.get(old, Health)).toEqual({ points: 10, position: [0, 0, 0], label: 'new' });
  expect(world.componentsOf(old)).toEqual([Health]);
  expect(world.target(old, Likes)).toBeNull();
});

test('however often an id is reused, only its newest handle is alive', () => {
  const world = new World({ maxEntities: 1 });
  const first = world.handle(world.spawn());
  let newest = first;
  for (let life = 0; life < 5000; life++) {
    world.despawn(newest.entity);
    world.endFrame();
    newest = world.handle(world.spawn());
    expect([first.entity, newest.entity, world.isAlive(1)]).toEqual([null, 1, true]);
  }
});

test.each([
  ['despawns', (world, entity) => world.despawn(entity)],
  ['strips', (world, entity) => world.remove(entity, Health)],
])('a loop that %s each entity and asks nested queries visits all six', (_, change) => {
  const world = smallWorld();
  const six = spawnSix(world);
  const visited = [];
  for (const entity of world.query(Living)) {
    visited.push(entity);
    change(world, entity);
    expect(world.query(Living).length).toBe(6 - visited.length);
  }
  expect(visited).toEqual(six);
});

test('a loop skips an entity that stopped matching before its turn, and leaves newcomers for the next', () => {
  const world = smallWorld();
  const [a, b, c, d, e, f] = spawnSix(world);
  const visited = [];
  for (const entity of world.query(query(Health, without(Frozen)))) {
    visited.push(entity);
    world.despawn(b);
    world.remove(c, Health);
    world.add(d, Frozen);
    world.spawn(Health);
  }
  expect(visited).toEqual([a, e, f]);
});

test('a loop over a change filter skips an entity that has lost the component', () => {
  const world = smallWorld();
  const [a, ...others] = spawnSix(world);
  const visited = [];
  for (const entity of world.query(query(added(Health)))) {
    visited.push(entity);
    for (const other of others) world.remove(other, Health);
  }
  expect(visited).toEqual([a]);
});

test('a query gives the result that it holds until its members change', () => {
  const world = smallWorld();
  const [first] = spawnSix(world);
  const held = world.query(Living);
  world.set(first, Health, { points: 2 });
  world.add(first, Frozen);
  expect(world.query(Living)).toBe(held);
  world.despawn(first);
  expect([held.length, world.query(Living).length]).toEqual([6, 5]);
});

test('a mutual link is not left pointing at a reused id', () => {
  const world = smallWorld();
  const a = world.spawn();
  const b = world.spawn(Likes(a));
  world.add(a, Likes(b));
  world.despawn(b);
  world.endFrame();
  expect(world.spawn()).toBe(b);
  expect([world.has(a, Likes), world.sources(a, Likes).size, world.sources(b, Likes).size]).toEqual([false, 0, 0]);
});

test('a relation is one component whatever its target, and a chain of 10,000 is despawned whole', () => {
  const world = new World({ maxEntities: 10_000 });
  const root = world.spawn();
  for (let last = root; world.vacancies > 0; ) last = world.spawn(Inside(last));
  expect(world.query(query(Inside)).length).toBe(9_999);
  world.despawn(root);
  expect([world.entityCount, world.query(query(Inside)).length]).toEqual([0, 0]);
});

test('the sources of a relation are oldest first, and never include a despawned entity', () => {
  const world = smallWorld();
  const [box, a, b, c] = spawnSix(world);
  for (const entity of [c, a, b]) world.add(entity, Inside(box));
  world.despawn(a);
  expect([...world.sources(box, Inside)]).toEqual([c, b]);
});

test('an added component is seen with its data, vectors included', () => {
  const world = smallWorld();
  world.spawn(Health({ position: [1, 2, 3] }));
  world.spawn(Health({ position: [4, 5, 6] }));
  const positions = world.run(() => [...world.query(query(added(Health)))].map((entity) => world.get(entity, Health).position));
  expect(positions.flat()).toEqual([1, 2, 3, 4, 5, 6]);
});

test('a column that a system holds stays good while the world fills', () => {
  const world = new World({ maxEntities: 1000 });
  const { points, label } = world.columns(Health);
  while (world.vacancies > 1) world.spawn();
  const last = world.spawn(Health({ points: 7, label: 'last' }));
  expect([points[last], label[last], points.buffer.resizable]).toEqual([7, 'last', false]);
});
