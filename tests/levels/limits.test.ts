import { LEVEL_LIMITS, loadLevel, World } from 'transom-engine';
import { expect, test } from 'vitest';
import { check, errorsOf, level } from './fixture.ts';

const codesOf = (source) => check(source, new World()).errors.map(({ code }) => code);
const many = (length, make) => ({ format: 1, entities: Array.from({ length }, (_, i) => make(i)) });
const chain = (length) => many(length, (i) => ({ name: `n${i}`, Aperture: {}, ChildOf: i + 1 < length ? `n${i + 1}` : undefined }));

test('a file that is too large is refused unread', () => {
  expect(codesOf(new Uint8Array(LEVEL_LIMITS.bytes + 1))).toEqual(['file-too-large']);
  expect(codesOf('x'.repeat(LEVEL_LIMITS.bytes + 1))).toEqual(['file-too-large']);
});

test('as many entities as the limit load into a default world', () => {
  const text = JSON.stringify(many(LEVEL_LIMITS.entities, () => ({})));
  expect(loadLevel(new World(), text).entities).toHaveLength(LEVEL_LIMITS.entities);
});

test('one more is refused, without reading on', () => {
  const source = many(LEVEL_LIMITS.entities + 1, () => ({}));
  expect(codesOf(source)).toEqual(['too-many-entities']);
  expect(codesOf(`${JSON.stringify(source)} not JSON`)).toEqual(['too-many-entities']);
});

test('nesting is limited, in text and in objects', () => {
  const nested = (depth) => `{ "format": 1, "entities": [{ "a:b": ${'['.repeat(depth - 3)}${']'.repeat(depth - 3)} }] }`;
  for (const form of [String, JSON.parse]) {
    expect(codesOf(form(nested(LEVEL_LIMITS.nesting)))).toEqual([]);
    expect(codesOf(form(nested(LEVEL_LIMITS.nesting + 1)))).toEqual(['nested-too-deep']);
    expect(codesOf(form(nested(100_000)))).toEqual(['nested-too-deep']);
  }
});

test('an object that holds itself is refused', () => {
  const source = level();
  source.entities.push(source);
  expect(codesOf(source)).toEqual(['nested-too-deep']);
});

test('ancestors are limited', () => {
  expect(loadLevel(new World(), chain(LEVEL_LIMITS.ancestors + 1)).entities).toHaveLength(LEVEL_LIMITS.ancestors + 1);
  expect(errorsOf(chain(LEVEL_LIMITS.ancestors + 2))).toEqual([['chain-too-long', 'n0', 'ChildOf']]);
});

test('a very long chain or cycle is one error', () => {
  const source = chain(50_000);
  expect(codesOf(source)).toEqual(['chain-too-long']);
  source.entities.at(-1).ChildOf = 'n0';
  expect(codesOf(source)).toEqual(['relation-cycle']);
});

test('names are limited', () => {
  const longest = 'n'.repeat(LEVEL_LIMITS.nameLength);
  expect(errorsOf(level({ name: longest }, { name: `${longest}n` }))).toEqual([['invalid-value', 1, 'name']]);
});

test('a report lists faults up to the limit, and counts the rest', () => {
  const source = many(50_000, (i) => ({ name: `thing-${i}`, ChildOf: `thign-${i}`, 'a:b': 0 }));
  const { errors, warnings } = check(source, new World());
  for (const faults of [errors, warnings]) {
    expect(faults).toHaveLength(LEVEL_LIMITS.listedFaults + 1);
    expect(faults.at(-1)).toMatchObject({ code: 'more-faults', message: expect.stringContaining(`${50_000 - LEVEL_LIMITS.listedFaults}`) });
  }
  expect(errors[0].fix).toContain('"thing-0"');
});
