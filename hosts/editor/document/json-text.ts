// Changes JSON as text, so that every character which a change does not concern stays as its author wrote it.
import { type Node, parseTree } from 'jsonc-parser';
import { isRecord } from '../../../engine/ecs/schema.ts';

/** Keys of objects, from the outside in. A list is written whole. */
export type JsonPath = readonly string[];

/** On one line, spaced as people write it. */
export function lineOf(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(lineOf).join(', ')}]`;
  if (!isRecord(value)) return JSON.stringify(value);
  const properties = Object.entries(value).flatMap(([key, item]) => (item === undefined ? [] : propertyText(key, item)));
  return properties.length > 0 ? `{ ${properties.join(', ')} }` : '{}';
}

export function valueAt(json: unknown, path: JsonPath): unknown {
  return path.reduce((outer, key) => (isRecord(outer) && Object.hasOwn(outer, key) ? outer[key] : undefined), json);
}

/** Makes any objects that are missing on the way. `undefined` removes the key. */
export function withValue(text: string, path: JsonPath, value: unknown): string {
  return write(text, treeOf(text), path, value);
}

/** Renames the last key of the path, and leaves it where it is. */
export function withKey(text: string, path: JsonPath, key: string): string {
  const property = nodeAt(treeOf(text), path)?.parent;
  return property ? replace(text, partsOf(property)[0], JSON.stringify(key)) : text;
}

/** Puts each property of the object at a key of the file on a line of its own. Those that are added later follow suit. */
export function withLines(text: string, key: string): string {
  const object = nodeAt(treeOf(text), [key]) as Node;
  const newline = newlineOf(text);
  const lines = partsOf(object).map((property) => `${newline}    ${text.slice(property.offset, endOf(property))}`);
  return replace(text, object, `{${lines.join(',')}${newline}  }`);
}

export function newlineOf(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n';
}

export function treeOf(text: string): Node {
  // A space in place of a byte-order mark keeps the offsets true.
  return parseTree(text.replace(/^\ufeff/, ' ')) as Node;
}

export function nodeAt(root: Node, path: JsonPath): Node | undefined {
  return path.reduce<Node | undefined>((outer, key) => outer && propertyIn(outer, key)?.children?.[1], root);
}

export function endOf({ offset, length }: Node): number {
  return offset + length;
}

function write(text: string, node: Node, path: JsonPath, value: unknown): string {
  const [key, ...rest] = path;
  const property = propertyIn(node, key);
  if (property && (rest.length > 0 || value !== undefined)) return write(text, partsOf(property)[1], rest, value);
  if (value === undefined) return property ? remove(text, node, property) : text;
  if (path.length > 0 && node.type === 'object' && partsOf(node).length > 0) return append(text, node, key, nested(rest, value));
  return replace(text, node, lineOf(nested(path, value)));
}

/** The new property is set off from the last as that one is from what comes before it: by a space, or on a line of its own. */
function append(text: string, object: Node, key: string, value: unknown): string {
  const last = partsOf(object).at(-1) as Node;
  const before = text.slice(object.offset, last.offset);
  const gap = before.slice(before.trimEnd().length);
  const lead = key === 'name' ? partsOf(object)[0] : undefined;
  if (lead) return splice(text, lead.offset, lead.offset, `${propertyText(key, value)},${gap}`);
  return splice(text, endOf(last), endOf(last), `,${gap}${propertyText(key, value)}`);
}

function remove(text: string, object: Node, property: Node): string {
  const properties = partsOf(object);
  const place = properties.indexOf(property);
  if (properties.length === 1) return replace(text, object, '{}');
  if (place === 0) return splice(text, property.offset, properties[1].offset, '');
  return splice(text, endOf(properties[place - 1]), endOf(property), '');
}

function nested(path: JsonPath, value: unknown): unknown {
  return path.reduceRight((inner, key) => ({ [key]: inner }), value);
}

function propertyIn(node: Node, key: string | undefined): Node | undefined {
  return node.type === 'object' ? partsOf(node).find((property) => partsOf(property)[0].value === key) : undefined;
}

function propertyText(key: string, value: unknown): string {
  return `${JSON.stringify(key)}: ${lineOf(value)}`;
}

function partsOf(node: Node): Node[] {
  return node.children ?? [];
}

function replace(text: string, node: Node, replacement: string): string {
  return splice(text, node.offset, endOf(node), replacement);
}

function splice(text: string, start: number, end: number, replacement: string): string {
  return text.slice(0, start) + replacement + text.slice(end);
}
