import fc from 'fast-check';
import { describeLevelFault, loadLevel, Name, World } from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { check, door, errorsOf, level } from './fixture.ts';

const pair = level(door('façade 門', 'back'), { ...door('back'), Transform: { position: [-1.5e-3, 0, 2] }, 'a:b': [true, null, '\u0001'] });
const pretty = JSON.stringify(pair, null, 2);
const placeOf = ({ code, line, column }) => [code, line, column];

describe('a file as people save it', () => {
  test.each([
    ['parsed', pair],
    ['on one line', JSON.stringify(pair)],
    ['as bytes', new TextEncoder().encode(pretty)],
    ['as an ArrayBuffer', new TextEncoder().encode(pretty).buffer],
    ['with a BOM and CRLF', `\ufeff${pretty.replaceAll('\n', '\r\n')}`],
    ['as bytes with a BOM', Buffer.from(`\ufeff${pretty}`)],
    ['with tabs and blank lines', `\n\n${JSON.stringify(pair, null, '\t')}\n\n`],
    ['with padding', pretty.replace('"entities"', `${' '.repeat(5_000_000)}"entities"`)],
    ['with a $schema', JSON.stringify({ $schema: './level.schema.json', ...pair })],
  ])('loads %s', (_, source) => {
    const world = new World();
    expect(loadLevel(world, source).entities.map((entity) => world.get(entity, Name).value)).toEqual(['façade 門', 'back']);
  });

  test.each([
    ['UTF-16 with a BOM', Buffer.from(`\ufeff${pretty}`, 'utf16le')],
    ['UTF-16 with none', Buffer.from(JSON.stringify(level()), 'utf16le')],
    ['big-endian UTF-16', Buffer.from(JSON.stringify(level()), 'utf16le').swap16()],
    ['UTF-16 that the caller decoded as UTF-8', Buffer.from(`\ufeff${pretty}`, 'utf16le').toString()],
    ['a Windows code page', Buffer.from(JSON.stringify(level({ name: 'façade' })), 'latin1')],
  ])('is told to be UTF-8 when it is %s', (_, source) => {
    expect(check(source).errors.map(({ code }) => code)).toEqual(['not-utf8']);
  });
});

describe('syntax', () => {
  test.each([
    ['', 'empty-file', 1, 1],
    ['\ufeff \r\n', 'empty-file', 2, 1],
    ['{\n  // rooms\n  "format": 1 }', 'json-comment', 2, 3],
    ['/* a */ {}', 'json-comment', 1, 1],
    ['{ "format": 1,\r\n}', 'trailing-comma', 2, 1],
    ['{ "entities": [{},] }', 'trailing-comma', 1, 19],
    ['{ “format”: 1 }', 'curly-quotes', 1, 3],
    ['{ "name": "a”,\n}', 'curly-quotes', 1, 11],
    ["{ 'format': 1 }", 'single-quotes', 1, 3],
    ['{\n<<<<<<< HEAD\n}', 'merge-conflict', 2, 1],
    ['{\u00a0"format": 1 }', 'invisible-character', 1, 2],
    ['{ format: 1 }', 'invalid-json', 1, 3],
    ['{ "a": 1 "b": 2 }', 'invalid-json', 1, 10],
    ['{ "a": NaN }', 'invalid-json', 1, 8],
    ['{ "src": "C:\\models" }', 'invalid-json', 1, 10],
    ['{} {}', 'invalid-json', 1, 4],
    ['{}\n;', 'invalid-json', 2, 1],
    ['{}\r\n\x1a', 'invalid-json', 2, 1],
    ['level', 'invalid-json', 1, 1],
    ['```json\n{}\n```', 'markdown-fence', 1, 1],
    ['<!doctype html>', 'invalid-json', 1, 1],
  ])('%j is %s', (text, ...place) => {
    expect(check(text).errors.map(placeOf)).toEqual([place]);
  });

  test('a file that is cut anywhere is said to be cut short', () => {
    for (let length = 1; length < pretty.length; length++) {
      const codes = check(pretty.slice(0, length)).errors.map(({ code }) => code);
      expect(codes, `at ${length}`).toEqual(['cut-short']);
    }
  });

  test('a damaged file is reported on, and has an error whenever JSON.parse refuses it', () => {
    const world = new World();
    const scrap = fc.string({ unit: fc.constantFrom(...'{}[]",:\\/-+.e01 \t\n\r\f\0\u2028\ufeffux'), maxLength: 3 });
    const damage = fc.property(fc.nat(pretty.length), fc.nat(3), scrap, (at, lost, put) => {
      const text = `${pretty.slice(0, at)}${put}${pretty.slice(at + lost)}`;
      if (check(text, world).errors.length === 0) expect(JSON.parse(text.replace(/^\ufeff/, '')).format).toBe(1);
    });
    fc.assert(damage, { seed: 1, numRuns: 5000 });
  });
});

test('a key that is written twice is an error, along with the others', () => {
  const text =
    '{ "format": 1, "entities": [\n{ "name": "a", "Room": { "fog": {}, "f\\u006fg": {} } },\n{ "Mesh": {}, "Mesh": 1 }\n], "format": 1 }';
  expect(check(text).errors.map(({ code, entity, field, line }) => [code, entity, field, line])).toEqual([
    ['duplicate-key', undefined, 'format', 4],
    ['duplicate-key', 'a', 'Room.fog', 2],
    ['duplicate-key', 1, 'Mesh', 3],
    ['invalid-value', 1, 'Mesh', 3],
  ]);
});

test('a fault is located at its key or, when the file leaves that out, at what would hold it', () => {
  const lines = [
    '{ "format": 1, "entities": [',
    '  { "Transform": { "position": [0, 0, 0] } },',
    '  { "Room": {',
    '    "fog": { "density": -1 } } },',
    '  { "Collider": {} },',
    '  7',
    ']}',
  ];
  expect(check(lines.join('\r\n')).errors.map(placeOf)).toEqual([
    ['invalid-value', 4, 14],
    ['collider-without-shape', 5, 5],
    ['invalid-value', 6, 3],
  ]);
});

test('a fault is described on one line, whatever the keys hold', () => {
  const [fault] = check(JSON.stringify(level({ name: 'a\nb', 'Ro\n\u001b[2Jom': {} }))).errors;
  const line = describeLevelFault(fault);
  expect(line).toMatch(/^test\.json:1:\d+: entity "a\\nb", Ro\P{Cc}+$/u);
  expect(line).toContain(fault.fix);
});

test('a character that cannot be seen is spelt out', () => {
  const [fault] = check(level({ name: 'front hall', Room: {} }, { InRoom: 'front\u00a0hall' })).errors;
  expect(describeLevelFault(fault)).toContain(String.raw`"front\u00a0hall"`);
});

test('keys that mean something to JavaScript mean nothing to a level', () => {
  const text = `{ "format": 1, "__proto__": { "x": 1 }, "resources": { "constructor": {} }, "entities": [
    { "name": "__proto__", "__proto__": { "Room": {} }, "Room": { "__proto__": { "x": 1 }, "toString": 1 } },
    { "InRoom": "__proto__" }, { "InRoom": "constructor" } ] }`;
  expect(errorsOf(text)).toEqual([
    ['unknown-field', undefined, '__proto__'],
    ['unknown-resource', undefined, 'resources.constructor'],
    ['unknown-component', '__proto__', '__proto__'],
    ['unknown-field', '__proto__', 'Room.__proto__'],
    ['unknown-field', '__proto__', 'Room.toString'],
    ['unknown-entity', 2, 'InRoom'],
  ]);
  expect({}).not.toHaveProperty('x');
});
