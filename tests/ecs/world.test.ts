import { changed, component, event, field, query, relation, resource, settings, World, without } from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { codeOf } from './refusal.ts';

const Health = component('Health', { points: field.number(10), regrows: field.boolean(false) });
const Likes = relation('Likes');
const Hit = event('Hit');
const Log = resource('Log', () => []);
const Volume = settings('Volume', { music: field.number(1, { max: 1 }), effects: field.number(1, { max: 1 }) });
const Hurt = query(changed(Health));

const smallWorld = () => new World({ maxEntities: 8 });
const seeHurt = (world) => [...world.query(Hurt)];

test('a query gives the same answer again while the same entities match, and never alters one that it has given', () => {
  const world = smallWorld();
  const [a, b] = [world.spawn(Health), world.spawn(Health)];
  const ask = (world) => world.query(Hurt);
  const askAfterHurting = (...entities) => {
    for (const entity of entities) world.markChanged(entity, Health);
    return world.run(ask);
  };
  const first = askAfterHurting();
  expect(askAfterHurting(a, b)).toBe(first);
  expect([[...askAfterHurting(b)], [...askAfterHurting(a)], [...first]]).toEqual([[b], [a], [a, b]]);
});

describe('components', () => {
  test('a value that is given beats one that is required, in either order', () => {
    const Hero = component('Hero', {}, { requires: [Health({ points: 99 })] });
    const world = smallWorld();
    const heroes = [world.spawn(Hero), world.spawn(Hero, Health({ points: 1 })), world.spawn([[Health({ points: 2 })], Hero])];
    expect(heroes.map((hero) => world.get(hero, Health).points)).toEqual([99, 1, 2]);
  });

  test('when a despawn removes a component, those that require it go too', () => {
    const Leash = component('Leash', { holder: field.entity({ whenGone: 'remove' }) });
    const Heeling = component('Heeling', {}, { requires: [Leash] });
    const Showing = component('Showing', {}, { requires: [Heeling] });
    const world = smallWorld();
    const holder = world.spawn();
    const dog = world.spawn(Health, Showing, Leash({ holder }));
    world.despawn(holder);
    expect(world.componentsOf(dog)).toEqual([Health]);
  });

  test('a set with one bad field writes none of the others', () => {
    const world = smallWorld();
    const entity = world.spawn(Health);
    world.run(seeHurt);
    expect(codeOf(() => world.set(entity, Health, { points: 1, regrows: 'yes' }))).toBe('invalid-value');
    expect([world.get(entity, Health).points, world.run(seeHurt)]).toEqual([10, []]);
  });

  test('a write to a column counts as a change only once it is marked', () => {
    const world = smallWorld();
    const entity = world.spawn(Health);
    world.run(seeHurt);
    world.columns(Health).points[entity] = 5;
    expect(world.run(seeHurt)).toEqual([]);
    world.markChanged(entity, Health);
    expect([world.run(seeHurt), world.get(entity, Health).points]).toEqual([[entity], 5]);
  });

  test('changes are tracked for ids far beyond the first few', () => {
    const world = new World({ maxEntities: 1000 });
    const all = Array.from({ length: 1000 }, () => world.spawn(Health));
    expect(world.run(seeHurt)).toEqual(all);
    for (const entity of [1000, 3, 500]) world.set(entity, Health, { points: 0 });
    expect(world.run(seeHurt)).toEqual([1000, 3, 500]);
  });
});

test.each([
  ['a bare relation', (world) => world.spawn(Likes), 'invalid-value'],
  ['a relation to nothing', () => Likes(null), 'invalid-value'],
  ['undefined in a bundle', (world) => world.spawn(Health, undefined), 'invalid-value'],
  ['a called component in a query', () => query(Health()), 'invalid-value'],
  ['a called component in a filter', () => query(without(Health())), 'invalid-value'],
  ['a name in a query', () => query('Health'), 'invalid-value'],
  ['a handle to nothing', (world) => world.handle(5), 'dead-entity'],
  ['get from nothing', (world) => world.get(5, Health), 'dead-entity'],
  ['sources of a plain component', (world) => world.sources(1, Health), 'not-a-reference'],
  ['a world of no entities', () => new World({ maxEntities: 0 }), 'invalid-value'],
  ['a world past the limit', () => new World({ maxEntities: 2 ** 24 + 1 }), 'invalid-value'],
])('plain JavaScript is refused %s', (_, misuse, code) => {
  const world = smallWorld();
  expect([codeOf(() => misuse(world)), world.entityCount]).toEqual([code, 0]);
});

describe('resources', () => {
  test('one that can make itself does so once, on first use', () => {
    const world = smallWorld();
    expect(world.hasResource(Log)).toBe(true);
    expect(world.resource(Log)).toBe(world.resource(Log));
  });

  test('any other is missing until it is inserted, even as undefined', () => {
    const Winner = resource('Winner');
    const world = smallWorld();
    expect([world.hasResource(Winner), codeOf(() => world.resource(Winner))]).toEqual([false, 'missing-resource']);
    world.insertResource(Winner, undefined);
    expect([world.hasResource(Winner), world.resource(Winner)]).toEqual([true, undefined]);
  });

  test('settings change only through configure, which checks them and keeps the rest', () => {
    const world = smallWorld();
    world.configure(Volume, { music: 0.5 });
    expect(codeOf(() => world.configure(Volume, { effects: 0, music: 2 }))).toBe('invalid-value');
    expect(() => Object.assign(world.resource(Volume), { music: 0 })).toThrow(TypeError);
    expect(world.resource(Volume)).toEqual({ music: 0.5, effects: 1 });
  });
});

test('a system that throws leaves the world outside any system', () => {
  const world = smallWorld();
  world.send(Hit, 1);
  const broken = () => {
    world.read(Hit);
    throw new RangeError();
  };
  expect(() => world.run(broken)).toThrow(RangeError);
  expect(world.read(Hit)).toEqual([1]);
});

test('two worlds share no data, query, change, event, resource or setting', () => {
  const [one, two] = [smallWorld(), smallWorld()];
  const [a, b] = [one.spawn(Health({ points: 1 })), two.spawn(Health({ points: 2 }))];
  expect(a).toBe(b);
  one.spawn(Health, Likes(a));
  one.run(seeHurt);
  one.send(Hit, 1);
  one.resource(Log).push('one');
  one.configure(Volume, { music: 0 });
  expect([one.get(a, Health).points, two.get(b, Health).points]).toEqual([1, 2]);
  expect([two.run(seeHurt), two.sources(b, Likes).size, two.read(Hit)]).toEqual([[b], 0, []]);
  expect([two.resource(Log), two.resource(Volume).music]).toEqual([[], 1]);
});
