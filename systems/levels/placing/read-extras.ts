// Blender's custom properties are numbers, strings and lists of numbers, so components reach `extras` in several spellings.
import { NAMESPACED } from '../../../engine/app/registry.ts';
import type { ComponentType } from '../../../engine/ecs/component.ts';
import type { StructField } from '../../../engine/ecs/fields.ts';
import { type Field, type Fields, isRecord, type Values } from '../../../engine/ecs/schema.ts';
import type { Fault } from '../../../engine/error.ts';
import { colorOfLinear } from '../../../engine/math/color.ts';
import { quote, suggest } from '../../../engine/suggest.ts';

/** Other programs label things with these too: `"Material": "oak"`. */
const EVERYDAY_WORDS = ['Camera', 'Character', 'Interior', 'Joint', 'Material', 'Mesh', 'Model', 'Room', 'Sky', 'Text', 'Transform'];

export type Types = ReadonlyMap<string, ComponentType>;

/** The components among some extras, as a level would write them. Later ones win, field by field. */
export function readExtras(layers: readonly Values[], types: Types, warn: (fault: Fault) => void): Values {
  let components: Values = {};
  // A whole component comes before its dotted keys, wherever it is written.
  const entries = layers.flatMap((extras) => Object.entries(extras).sort(([a], [b]) => a.split('.').length - b.split('.').length));
  for (const [key, value] of entries) {
    const [name, ...path] = types.has(key) ? [key] : key.split('.');
    const type = types.get(name);
    const json = path.reduceRight((inner, step) => ({ [step]: inner }), value);
    if (type && isLabel(name, json)) warn(label(name, value));
    else if (type) components = merge(components, { [name]: readComponent(type, json) });
    else if (NAMESPACED.test(name)) components = merge(components, { [name]: parseString(json) });
    else warnOfSlip(name, json, types, warn);
  }
  return components;
}

function isLabel(name: string, json: unknown): boolean {
  if (!EVERYDAY_WORDS.includes(name) || isRecord(json)) return false;
  return typeof json === 'string' ? !/^\s*(\{|$)/.test(json) : ![0, 1, false, true].includes(json as number);
}

function label(name: string, value: unknown): Fault {
  const message = `${quote(value)} is no component, so it is left alone.`;
  return { code: 'ignored-extra', field: name, message, fix: 'If it is meant as one, write a JSON object of its fields.' };
}

function warnOfSlip(name: string, json: unknown, types: Types, warn: (fault: Fault) => void): void {
  const fields = parseString(json);
  const likely = isRecord(fields) && suggest(name, [...types.keys()]);
  if (!likely || !Object.keys(fields).every((key) => key in (types.get(likely) as ComponentType).fields)) return;
  warn({ code: 'ignored-extra', field: name, message: 'It is no component, so it is left alone.', fix: `Did you mean "${likely}"?` });
}

/** A property that is merely switched on gives the defaults, and one that is switched off takes away what the mesh gave. */
function readComponent(type: ComponentType, value: unknown): unknown {
  if (type.kind === 'relation') return readField(type.fields.target, value);
  if (value === 0 || value === false) return undefined;
  return value === 1 || value === true || value === '' ? {} : readFields(type.fields, parseString(value));
}

function readFields(fields: Fields, json: unknown): unknown {
  if (!isRecord(json)) return json;
  return Object.fromEntries(
    Object.entries(json).map(([key, value]) => [key, Object.hasOwn(fields, key) ? readField(fields[key], value) : value]),
  );
}

/** Whatever does not fit is passed on as it is, for the level's checks to refuse. */
function readField(field: Field, value: unknown): unknown {
  switch (field.kind) {
    case 'entity':
      // A property that points at an object.
      return isRecord(value) && typeof value.name === 'string' ? value.name : value;
    case 'color':
      return Array.isArray(value) && [3, 4].includes(value.length) && value.every((lane) => lane >= 0 && lane <= 1)
        ? colorOfLinear(value)
        : value;
    case 'string':
    case 'choice':
    case 'asset':
      return value;
    case 'optional':
      return value === null ? null : readField(field.inner as Field, value);
  }
  const json = parseString(value);
  if (field.kind === 'boolean') return json === 0 || json === 1 ? json === 1 : json;
  if (field.kind === 'list' && Array.isArray(json)) return json.map((item) => readField(field.inner as Field, item));
  return field.kind === 'struct' ? readFields((field as StructField).fields, json) : json;
}

function parseString(value: unknown): unknown {
  try {
    return typeof value === 'string' ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

function merge(under: Values, over: Values): Values {
  const merged = Object.entries(over).map(([key, value]) => [
    key,
    isRecord(value) && isRecord(under[key]) ? merge(under[key], value) : value,
  ]);
  return { ...under, ...Object.fromEntries(merged) };
}
