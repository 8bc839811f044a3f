import fc from 'fast-check';
import { World } from 'transom-engine';
import { expect, test } from 'vitest';
import { LevelDocument } from '../../hosts/editor/document/level-document.ts';
import { readDocument } from '../../hosts/editor/document/read-document.ts';

const BY_HAND = [
  '\ufeff{',
  '\t"$schema": "x", "format": 1,',
  '\t"entities": [',
  '\t\t{ "name": "hall", "Room": {} } ,',
  '',
  '\t\t{',
  '\t\t\t"name": "cr\\u0061te",',
  '\t\t\t"Transform": { "position": [1.50, 1e0, 0] },',
  '\t\t\t"mine:Tag": { "serial": 12345678901234567890 }',
  '\t\t}',
  '\t]',
  '}',
].join('\r\n');

test('a file that is not edited comes back character for character', () => {
  expect(readDocument(new World(), new TextEncoder().encode(BY_HAND), 'level.json').text).toBe(BY_HAND);
});

test("an edit changes only its own value, in the file's own layout", () => {
  const document = LevelDocument.parse(BY_HAND);
  const { id } = document.named('crate');
  expect(document.with(id, ['Transform', 'scale'], [2, 2, 2]).text).toBe(BY_HAND.replace('0] }', '0], "scale": [2, 2, 2] }'));
  expect(document.with(id, ['Mesh', 'radius'], 2).text).toBe(BY_HAND.replace('890 }', '890 },\r\n\t\t\t"Mesh": { "radius": 2 }'));
  expect(document.with(id, ['Transform'], undefined).text).toBe(BY_HAND.replace(/\t*"Transform.*\r\n/, ''));
  expect(document.with(id, ['Transform', 'position'], [1.5, 1, 0])).toBe(document);
});

test('a new entity is one new line, and deleting it leaves no trace', () => {
  const [document, id] = LevelDocument.parse(BY_HAND).adding({ Mesh: {} });
  expect(document.with(id, ['name'], 'box').text).toBe(BY_HAND.replace('}\r\n\t]', '},\r\n\t\t{ "name": "box", "Mesh": {} }\r\n\t]'));
  expect(document.without(new Set([id])).text).toBe(BY_HAND);
});

test('any writes give the text of the values that were written', () => {
  const key = fc.constantFrom('a', 'b', 'name', '"', 'constructor');
  const write = fc.tuple(fc.array(key, { minLength: 1, maxLength: 3 }), fc.constantFrom(undefined, 1, 'x,}', [1, 2], {}, null));
  const isObject = (value) => value?.toString === Object.prototype.toString;
  const applied = (json, [first, ...rest], value) => {
    const own = isObject(json) && Object.hasOwn(json, first);
    if (value === undefined && !own) return json;
    const { [first]: former, ...others } = isObject(json) ? json : {};
    const inner = rest.length > 0 ? applied(own ? former : undefined, rest, value) : value;
    return inner === undefined ? others : { ...others, [first]: inner };
  };
  fc.assert(
    fc.property(fc.array(write), fc.constantFrom(0, 2), (writes, indent) => {
      let json = { a: { b: 1 } };
      let document = LevelDocument.parse(JSON.stringify({ entities: [json] }, null, indent));
      for (const [path, value] of writes) [json, document] = [applied(json, path, value), document.with(1, path, value)];
      expect(JSON.stringify(JSON.parse(document.text).entities[0], ['a', 'b', 'name', '"'])).toBe(
        JSON.stringify(json, ['a', 'b', 'name', '"']),
      );
    }),
  );
});

test('a file read again keeps the ids of the entities that are still in it', () => {
  const before = LevelDocument.parse('{ "entities": [{ "Mesh": {} }, { "name": "a" }, { "name": "b" }] }');
  const after = LevelDocument.parse('{ "entities": [{ "name": "c" }, { "name": "a", "Room": {} }, {"Mesh":{}}] }', before);
  expect(after.entries.map(({ id }) => id)).toEqual([4, 2, 1]);
});

test.each([
  ['{ "format": 1, "entities": [', 'cut-short'],
  ['{ "format": 2, "entities": [{}] }', 'newer-format'],
  ['{ "format": 1 }', 'missing-field'],
  ['{ "format": 1, "entities": [{ "Room": {}, "Room": {} }] }', 'duplicate-key'],
])('%s does not open', (text, code) => {
  expect(() => readDocument(new World(), text, 'level.json')).toThrow(
    expect.objectContaining({ errors: [expect.objectContaining({ code })] }),
  );
});

test('a level whose entities have errors opens', () => {
  expect(readDocument(new World(), '{ "format": 1, "entities": [{ "InRoom": "gone" }, 7] }', 'level.json').entries).toHaveLength(2);
});
