import { component, field, World } from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { codeOf, refusal } from './refusal.ts';

const fog = () => field.struct({ color: field.color('#808080'), density: field.number(0, { min: 0 }) });

function holderOf(value) {
  const Holder = component('Holder', { value });
  const world = new World({ maxEntities: 4 });
  const entity = world.spawn(Holder);
  return { Holder, world, entity, read: () => world.get(entity, Holder).value, write: (value) => world.set(entity, Holder, { value }) };
}

describe.each([
  ['number', field.number(1), 1, -2.5, [Number.NaN, Infinity, 1e19, '1', null]],
  ['number with closed bounds', field.number(0, { min: 0, max: 1 }), 0, 1, [-0.001, 1.001]],
  ['number with open bounds', field.number(0.5, { above: 0, below: 1 }), 0.5, 0.999, [0, 1]],
  ['integer', field.integer(3), 3, 2 ** 40, [1.5, true]],
  ['boolean', field.boolean(true), true, false, [0, 'true']],
  ['string', field.string('a'), 'a', '', [1, null]],
  ['color', field.color('#102030'), '#102030', '#C08040', ['red', '#fff', '#c08040ff', 0xc08040]],
  ['choice', field.choice(['box', 'sphere']), 'box', 'sphere', ['Box', 0]],
  ['vector', field.vector([1, 2]), [1, 2], [3, 4], [[1], [1, 2, 3], 'ab']],
  ['vec3', field.vec3([1, 1, 1], { min: 0 }), [1, 1, 1], [0.1, 0, 3], [[1, -1, 1], [1, Number.NaN, 1], { x: 1, y: 1, z: 1 }]],
  [
    'quat',
    field.quat(),
    [0, 0, 0, 1],
    [0, 1, 0, 0],
    [
      [0, 0, 0, 0],
      [0, 0, 1],
    ],
  ],
  ['entity', field.entity(), null, 1, [0, -1, 1.5, 'hall']],
  ['optional', field.optional(field.vec3()), null, [1, 2, 3], [[1], false]],
  ['nullable', field.nullable(field.number(2)), 2, null, ['2']],
  ['list', field.list(field.integer(0)), [], [1, 2], [1, [1, 'two'], new Array(2)]],
  ['struct', fog(), { color: '#808080', density: 0 }, { color: '#000000', density: 1 }, [1, [], { density: -1 }]],
])('a %s field', (_, kind, initial, valid, invalid) => {
  test('starts at its default and keeps what is written', () => {
    const { read, write } = holderOf(kind);
    expect(read()).toEqual(initial);
    write(valid);
    expect(read()).toEqual(valid);
  });

  test('refuses what does not fit, and keeps its value', () => {
    const { Holder, read, write } = holderOf(kind);
    for (const value of invalid) {
      expect([value, codeOf(() => write(value)), codeOf(() => Holder({ value }))]).toEqual([value, 'invalid-value', 'invalid-value']);
    }
    expect(read()).toEqual(initial);
  });
});

test('a quaternion is normalised once, and then survives being read and written back', () => {
  const { read, write } = holderOf(field.quat());
  write([1, 2, 3, 4]);
  const unit = read();
  expect(Math.hypot(...unit)).toBeCloseTo(1, 14);
  write(unit);
  expect(read()).toEqual(unit);
});

test('a vector may be written as a typed array', () => {
  const { read, write } = holderOf(field.vec3());
  write(Float32Array.of(1, 2, 3));
  expect(read()).toEqual([1, 2, 3]);
});

test('neither an input nor a result is a way into the world', () => {
  const { read, write } = holderOf(field.list(field.vec3()));
  const points = [[1, 2, 3]];
  write(points);
  points[0][0] = 9;
  expect(() => read()[0].fill(0)).toThrow(TypeError);
  expect(read()).toEqual([[1, 2, 3]]);
});

test('set keeps the rest of a struct, and add replaces it', () => {
  const { Holder, world, entity, read, write } = holderOf(fog());
  write({ color: '#ff0000' });
  write({ density: 2 });
  expect(read()).toEqual({ color: '#ff0000', density: 2 });
  world.add(entity, Holder({ value: { density: 3 } }));
  expect(read()).toEqual({ color: '#808080', density: 3 });
});

test('an error gives the path to the field, and the likely spelling', () => {
  const Sky = component('Sky', { layers: field.list(fog()) });
  expect(refusal(() => Sky({ layers: [{}, { density: -1 }] }))).toMatchObject({ code: 'invalid-value', field: 'Sky.layers[1].density' });
  expect(refusal(() => Sky({ layer: [] }))).toMatchObject({
    code: 'unknown-field',
    field: 'Sky.layer',
    fix: expect.stringContaining('layers'),
  });
  expect(codeOf(() => Sky({ toString: 1 }))).toBe('unknown-field');
});

test('an error gives the unit, offers null where it would do, and names the bound on every number', () => {
  const Lamp = component('Lamp', {
    angle: field.number(1, { above: 0, max: 2, doc: 'Radians.' }),
    range: field.optional(field.number(1), { doc: 'Metres.' }),
    haze: field.optional(fog()),
    place: field.vec3(),
  });
  expect(refusal(() => Lamp({ angle: 70 })).fix).toBe('Write a number above 0 and up to 2. Radians.');
  expect(refusal(() => Lamp({ range: 'far' })).fix).toBe('Write a number, or null. Metres.');
  expect(refusal(() => Lamp({ haze: { density: -1 } })).fix).not.toContain('null');
  for (const huge of [{ range: 1e30 }, { place: [0, -1e30, 0] }]) expect(refusal(() => Lamp(huge)).message).toContain('1e+18');
});

test('a declaration that cannot work is refused', () => {
  expect(codeOf(() => field.number(0, { above: 0 }))).toBe('invalid-value');
  expect(codeOf(() => field.list(field.entity()))).toBe('nested-entity-field');
  expect(codeOf(() => field.struct({ owner: field.entity() }))).toBe('nested-entity-field');
});
