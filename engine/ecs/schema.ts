import { type Fault, TransomError } from '../error.ts';
import { quote, suggest } from '../suggest.ts';
import type { ColumnLayout } from './column.ts';

export type FieldKind =
  | 'number'
  | 'integer'
  | 'boolean'
  | 'string'
  | 'color'
  | 'choice'
  | 'vector'
  | 'quaternion'
  | 'entity'
  | 'entityId'
  | 'struct'
  | 'list'
  | 'optional'
  | 'asset';

/** One field of a component. Reads give a `Value`, writes take an `Input`, and a world keeps a `Column`. */
export interface Field<Value = unknown, Input = Value, Column = unknown> {
  readonly kind: FieldKind;
  /** What a list or an optional field holds. */
  readonly inner?: Field;
  readonly default: Value;
  readonly doc: string;
  /** What a valid value is, worded to follow "Write": "a number above 0". */
  readonly expects: string;
  readonly jsonSchema: Readonly<Record<string, unknown>>;
  readonly layout: ColumnLayout<Value, Column>;
  /** Adds to `faults` if the input is invalid. A struct takes from `base` whatever the input leaves out. */
  parse(input: Input, path: string, faults: Fault[], base?: Value): Value;
}

export type Fields = Readonly<Record<string, Field>>;

export type ValuesOf<F extends Fields> = { readonly [K in keyof F]: F[K]['default'] };
export type ColumnsOf<F extends Fields> = { readonly [K in keyof F]: ReturnType<F[K]['layout']['create']> };
export type InputOf<F extends Fields> = keyof F extends never
  ? Record<string, never>
  : { readonly [K in keyof F]?: Parameters<F[K]['parse']>[0] };

export type Values = Readonly<Record<string, unknown>>;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value);
}

export function defaultsOf<F extends Fields>(fields: F): ValuesOf<F> {
  const entries = Object.entries(fields).map(([name, field]) => [name, field.default]);
  return Object.freeze(Object.fromEntries(entries));
}

export function invalidValue(path: string, input: unknown, expects: string): Fault {
  return { code: 'invalid-value', field: path, message: `${quote(input)} is not valid here.`, fix: `Write ${expects}.` };
}

/** Parses the fields that `input` gives, and only those. Every fault is reported, not just the first. */
export function parseFields(fields: Fields, input: unknown, path: string, faults: Fault[], base?: Values): Values {
  const values: Record<string, unknown> = {};
  if (!isRecord(input)) {
    faults.push(invalidValue(path, input, 'an object of fields, or {} for the defaults'));
    return values;
  }
  for (const name of Object.keys(input)) {
    if (!Object.hasOwn(fields, name)) faults.push(unknownField(path, name, Object.keys(fields)));
    else if (input[name] !== undefined) values[name] = fields[name].parse(input[name], `${path}.${name}`, faults, base?.[name]);
  }
  return values;
}

/** Like `parseFields`, for a caller in code, who is told of the first fault by an exception. */
export function requireFields(fields: Fields, input: unknown, path: string, base?: Values): Values {
  const faults: Fault[] = [];
  const values = parseFields(fields, input, path, faults, base);
  if (faults.length > 0) throw new TransomError(faults[0]);
  return values;
}

export function jsonSchemaOf(fields: Fields): Record<string, unknown> {
  const properties = Object.entries(fields).map(([name, field]) => [
    name,
    { ...field.jsonSchema, default: field.default, ...(field.doc && { description: field.doc }) },
  ]);
  return { type: 'object', properties: Object.fromEntries(properties), additionalProperties: false };
}

function unknownField(path: string, name: string, known: readonly string[]): Fault {
  const likely = suggest(name, known);
  const choices = known.length > 0 ? `Its fields are ${known.join(', ')}.` : 'It has no fields, so write {}.';
  return {
    code: 'unknown-field',
    field: `${path}.${name}`,
    message: `${path} has no field ${quote(name)}.`,
    fix: likely ? `Did you mean "${likely}"?` : choices,
  };
}
