import { describeLevelFault, roll } from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { check, door, errorsOf, level, warningsOf } from './fixture.ts';

const oneWay = { oneWay: true };
const sized = (entity, width, height, shape = 'rectangle') => ({ ...entity, Aperture: { width, height, shape } });

test.each([
  ['written on one end', door('a', 'b'), door('b')],
  ['written on both', door('a', 'b', { gravity: 'carry' }), door('b', 'a', { gravity: 'carry' })],
  ['whose apertures are only required', { name: 'a', PortalLink: { to: 'b' } }, { name: 'b', PortalLink: {} }],
  ['that share an exit', door('a', 'c', oneWay), door('b', 'c', oneWay), door('c')],
  ['into an end of a two-way link', door('a', 'b'), door('b'), door('c', 'b', oneWay)],
  ['in a ring', door('a', 'b', oneWay), door('b', 'c', oneWay), door('c', 'a', oneWay)],
  ['that run one way each', door('a', 'b', oneWay), door('b', 'a', { oneWay: true, viewOnly: true })],
  ['rounded by hand', door('a', 'b'), sized(door('b'), 0.3333, 0.6667)],
  ['rounded to 32 bits', sized(door('a', 'b'), 0.9, 2.1), sized(door('b'), Math.fround(0.09), Math.fround(0.21))],
])('links %s are fine', (_, ...entities) => {
  expect(check(level(...entities))).toEqual({ errors: [], warnings: [] });
});

test.each([
  ['link-to-itself', 'to', door('a', 'a')],
  ['not-an-aperture', 'to', door('a', 'b'), { name: 'b', Mesh: {} }],
  ['unequal-shapes', 'to', door('a', 'b'), sized(door('b'), 1, 2, 'ellipse')],
  ['unequal-proportions', 'to', door('a', 'b', oneWay), sized(door('b'), 1, 2.01)],
  ['unequal-proportions', 'to', door('a', 'b'), sized(door('b', 'a'), 2, 1)],
  ['links-disagree', 'oneWay', door('a', 'b'), door('b', 'a', oneWay)],
  ['links-disagree', 'gravity', door('a', 'b', { gravity: 'carry' }), door('b', 'a')],
  ['links-disagree', 'viewOnly', door('a', 'b'), door('b', 'a', { viewOnly: true })],
  ['links-disagree', 'to', door('a', 'b'), door('b', 'c'), door('c')],
  ['links-disagree', 'to', door('a', 'b'), door('b', 'c', oneWay), door('c')],
  ['links-disagree', 'to', door('a', 'c'), door('b', 'c'), door('c')],
  ['links-disagree', 'to', door('a', 'b'), door('b', 'a'), door('c', 'b')],
])('%s in %s is reported once, and names every end (%#)', (code, field, ...entities) => {
  const { errors } = check(level(...entities));
  expect(errors).toMatchObject([{ code, field: `PortalLink.${field}` }]);
  for (const { name } of entities) expect(describeLevelFault(errors[0])).toContain(`"${name}"`);
});

test('the exit that a misspelt link was meant for is not said to be unlinked', () => {
  expect(check(level(door('front', 'bakc'), door('back')))).toMatchObject({ errors: [{ code: 'unknown-entity' }], warnings: [] });
});

test('InEveryRoom on an aperture is a warning', () => {
  expect(warningsOf(level({ ...door('a', 'b'), InEveryRoom: {} }, door('b')))).toEqual([['aperture-in-every-room', 'a', 'InEveryRoom']]);
});

describe("an aperture's scale", () => {
  const refused = [['aperture-scale', 'a', 'Transform.scale']];
  const under = (scale, Transform) =>
    level({ ...door('a'), ChildOf: 'frame', Transform }, { name: 'frame', ChildOf: 'wall' }, { name: 'wall', Transform: { scale } });

  test.each([[[1, 2, 1]], [[0, 0, 0]], [[-1, -1, -1]], [[-1, 1, -1]]])('may not be %j', (scale) => {
    expect(errorsOf(level({ ...door('a'), Transform: { scale } }))).toEqual(refused);
  });

  test("counts its ancestors'", () => {
    expect(errorsOf(under([3, 3, 3], { rotation: roll(1) }))).toEqual([]);
    expect(errorsOf(under([1, 2, 1], {}))).toEqual(refused);
    expect(errorsOf(under([-1, 1, 1], {}))).toEqual(refused);
  });

  test("may undo an ancestor's, unless a turn between them makes a shear", () => {
    expect(errorsOf(under([1, 2, 1], { scale: [1, 0.5, 1] }))).toEqual([]);
    expect(errorsOf(under([1, 2, 1], { scale: [1, 0.5, 1], rotation: roll(0.5) }))).toEqual(refused);
  });
});
