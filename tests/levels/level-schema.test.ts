import { Ajv } from 'ajv';
import { levelSchema } from 'transom-engine';
import { expect, test } from 'vitest';
import { LEVEL_COMPONENTS } from '../../components/catalog.ts';
import { check, door, gameWorld, level } from './fixture.ts';

const world = gameWorld();
const validate = new Ajv().compile(levelSchema(world));

test.each([
  level(),
  { $schema: 'level.schema.json', ...level(), resources: { ViewBudget: { maxDistance: null }, 'game:Score': 1 } },
  level({ name: 'hall', Room: { fog: { density: 1 } } }, { ...door('a', 'b'), InRoom: 'hall' }, door('b')),
  level({ name: 'a', 'game:Health': { points: 0 }, 'game:OwnedBy': 'a', 'other:Thing': [1] }),
])('the schema and the reader both accept %j', (source) => {
  expect([validate(source), check(source, world).errors]).toEqual([true, []]);
});

test.each([
  { entities: [] },
  { ...level(), format: 2 },
  { ...level(), extra: 1 },
  { ...level(), resources: { Timing: { speed: -1 } } },
  { ...level(), resources: { Score: 1 } },
  level(1),
  level({ name: '' }),
  level({ Travler: {} }),
  level({ InRoom: null }),
  level({ Aperture: { width: 0 } }),
  level({ Transform: { position: [0, 0] } }),
  level({ Room: { fog: { colour: '#000000' } } }),
  level({ Material: { color: 'red' } }),
  level({ 'game:Health': { points: 0.5 } }),
])('the schema and the reader both refuse %j', (source) => {
  expect([validate(source), check(source, world).errors.length]).toEqual([false, 1]);
});

test('every default is valid when it is written out', () => {
  const written = LEVEL_COMPONENTS.filter(({ kind }) => kind === 'component').map(({ name, defaults }) => ({ [name]: defaults }));
  expect(validate(level(...written))).toBe(true);
});

test("with no world, a game's component is left unchecked", () => {
  expect(new Ajv().validate(levelSchema(), level({ 'game:Health': { points: 0.5 } }))).toBe(true);
});
