import { type Fault, TransomError } from '../error.ts';
import { booleanColumn, type EntityColumn, entityColumn, numberColumn, valueColumn, vectorColumn } from './column.ts';
import type { Entity } from './entity.ts';
import { defaultsOf, type Field, type Fields, type InputOf, invalidValue, jsonSchemaOf, parseFields, type ValuesOf } from './schema.ts';

/** A point or a direction. Space is right-handed, with +Y up. */
export type Vec3 = readonly [x: number, y: number, z: number];
/** A rotation. `yaw`, `pitch`, `roll`, `turn` and `combine` make them. */
export type Quat = readonly [x: number, y: number, z: number, w: number];
/** An sRGB colour, `#rrggbb`. */
export type Color = `#${string}`;

type FloatArray = Float32Array | Float64Array;

export interface FieldOptions {
  /** A sentence for the manual and for editors: the meaning, the unit and the coordinate space. */
  readonly doc?: string;
}

export interface NumberOptions extends FieldOptions {
  readonly min?: number;
  readonly max?: number;
  readonly above?: number;
  readonly below?: number;
}

export interface EntityOptions extends FieldOptions {
  /** When the target is despawned: `clear` the field (the default), `remove` the component, or `despawn` its owner. */
  readonly whenGone?: 'clear' | 'remove' | 'despawn';
  /** Refuse a target from which this same field leads back to the owner. */
  readonly acyclic?: boolean;
}

export interface EntityField extends Field<Entity | null, Entity | null, EntityColumn>, Required<Omit<EntityOptions, 'doc'>> {}

type Description<Value, Column> = Pick<Field<Value, unknown, Column>, 'kind' | 'expects' | 'jsonSchema' | 'layout'>;

/** Makes a field from a function that returns the input in its stored form, or `undefined` to refuse it. */
export function leaf<Value, Input, Column>(
  initial: Value,
  { doc = '' }: FieldOptions,
  description: Description<Value, Column>,
  accept: (input: unknown) => Value | undefined,
): Field<Value, Input, Column> {
  const accepted = accept(initial);
  if (accepted === undefined) throw new TransomError(invalidValue('default', initial, description.expects));
  const parse = (input: Input, path: string, faults: Fault[]): Value => {
    const value = accept(input);
    if (value !== undefined) return value;
    faults.push(misfit(path, input, description.expects, doc));
    return accepted;
  };
  return { ...description, default: Object.freeze(accepted), doc, parse };
}

/** The largest magnitude a field takes. Squares of it still fit the GPU's 32-bit floats. */
const LARGEST = 1e18;

/** The fix ends with the field's doc, because the usual slip is a wrong unit. */
function misfit(path: string, input: unknown, expects: string, doc: string): Fault {
  const fault = invalidValue(path, input, expects);
  const isHuge = [input].flat().some((lane) => typeof lane === 'number' && Math.abs(lane) > LARGEST);
  const message = isHuge ? `${fault.message} No number may be beyond ±${LARGEST.toExponential()}.` : fault.message;
  return { ...fault, message, fix: `${fault.fix} ${doc}`.trimEnd() };
}

function inRange(input: unknown, { min = -LARGEST, max = LARGEST, above = -Infinity, below = Infinity }: NumberOptions): input is number {
  return typeof input === 'number' && input >= min && input <= max && input > above && input < below;
}

function describeRange({ min, max, above, below }: NumberOptions): string {
  if (min !== undefined && max !== undefined) return ` from ${min} to ${max}`;
  const bounds = Object.entries({ 'of at least': min, above, 'up to': max, below }).filter(([, bound]) => bound !== undefined);
  return bounds.map(([words, bound]) => ` ${words} ${bound}`).join(' and');
}

function rangeSchema(type: string, { min, max, above, below }: NumberOptions): Record<string, unknown> {
  return { type, minimum: min, maximum: max, exclusiveMinimum: above, exclusiveMaximum: below };
}

function number(initial: number, options: NumberOptions = {}): Field<number, number, Float64Array> {
  const expects = `a number${describeRange(options)}`;
  return leaf(initial, options, { kind: 'number', expects, jsonSchema: rangeSchema('number', options), layout: numberColumn }, (input) =>
    inRange(input, options) ? input : undefined,
  );
}

function integer(initial: number, options: NumberOptions = {}): Field<number, number, Float64Array> {
  const expects = `a whole number${describeRange(options)}`;
  return leaf(initial, options, { kind: 'integer', expects, jsonSchema: rangeSchema('integer', options), layout: numberColumn }, (input) =>
    inRange(input, options) && Number.isInteger(input) ? input : undefined,
  );
}

function boolean(initial: boolean, options: FieldOptions = {}): Field<boolean, boolean, Uint8Array> {
  const description = { kind: 'boolean', expects: 'true or false', jsonSchema: { type: 'boolean' }, layout: booleanColumn } as const;
  return leaf(initial, options, description, (input) => (typeof input === 'boolean' ? input : undefined));
}

function string(initial: string, options: FieldOptions = {}): Field<string, string, string[]> {
  const description = { kind: 'string', expects: 'a string', jsonSchema: { type: 'string' }, layout: valueColumn<string>() } as const;
  return leaf(initial, options, description, (input) => (typeof input === 'string' ? input : undefined));
}

const COLOR = /^#[0-9a-fA-F]{6}$/;

function color(initial: Color, options: FieldOptions = {}): Field<Color, Color, Color[]> {
  const jsonSchema = { type: 'string', pattern: COLOR.source };
  return leaf(initial, options, { kind: 'color', expects: 'a colour as "#rrggbb"', jsonSchema, layout: valueColumn<Color>() }, (input) =>
    typeof input === 'string' && COLOR.test(input) ? (input as Color) : undefined,
  );
}

/** One of a few words. The first is the default. */
function choice<const Word extends string>(words: readonly [Word, ...Word[]], options: FieldOptions = {}): Field<Word, Word, Word[]> {
  const expects = `one of ${words.map((word) => `"${word}"`).join(', ')}`;
  return leaf(words[0], options, { kind: 'choice', expects, jsonSchema: { enum: words }, layout: valueColumn<Word>() }, (input) =>
    words.find((word) => word === input),
  );
}

function numbersIn(input: unknown, lanes: number, range: NumberOptions): number[] | undefined {
  const isList = Array.isArray(input) || input instanceof Float32Array || input instanceof Float64Array;
  if (!isList || input.length !== lanes) return undefined;
  const numbers: unknown[] = [...input];
  return numbers.every((lane) => inRange(lane, range)) ? numbers : undefined;
}

function vectorDescription<Value extends readonly number[]>(lanes: number, range: NumberOptions): Description<Value, Float64Array> {
  return {
    kind: 'vector',
    expects: `a list of ${lanes} numbers${describeRange(range)}`,
    jsonSchema: { type: 'array', items: rangeSchema('number', range), minItems: lanes, maxItems: lanes },
    layout: vectorColumn(lanes),
  };
}

/** As many numbers as `initial` has. A range applies to each of them. */
function vector<Value extends readonly number[]>(
  initial: Value,
  options: NumberOptions = {},
): Field<Value, Value | FloatArray, Float64Array> {
  const accept = (input: unknown): Value | undefined => numbersIn(input, initial.length, options) as Value | undefined;
  return leaf(initial, options, vectorDescription<Value>(initial.length, options), accept);
}

function vec3(initial: Vec3 = [0, 0, 0], options: NumberOptions = {}): Field<Vec3, Vec3 | FloatArray, Float64Array> {
  return vector(initial, options);
}

/** A rotation, normalised as it is written. */
function quat(initial: Quat = [0, 0, 0, 1], options: FieldOptions = {}): Field<Quat, Quat | FloatArray, Float64Array> {
  const expects = 'a quaternion [x, y, z, w] that is not all zeros';
  return leaf(initial, options, { ...vectorDescription<Quat>(4, {}), kind: 'quaternion', expects }, (input): Quat | undefined => {
    const [x, y, z, w] = numbersIn(input, 4, {}) ?? [0, 0, 0, 0];
    const length = Math.hypot(x, y, z, w);
    // Dividing a unit quaternion again would change its last digits each time it is read and written back.
    const divisor = Math.abs(length - 1) < 1e-14 ? 1 : length;
    return length > 0 ? [x / divisor, y / divisor, z / divisor, w / divisor] : undefined;
  });
}

/** A reference that the world keeps true: it never points at a despawned entity. In a level it is the target's name. */
function entity({ whenGone = 'clear', acyclic = false, ...options }: EntityOptions = {}): EntityField {
  const description = { kind: 'entity', expects: 'an entity', jsonSchema: { type: ['string', 'null'] }, layout: entityColumn } as const;
  const accept = (input: unknown): Entity | null | undefined =>
    input === null || (Number.isInteger(input) && (input as number) > 0) ? (input as Entity | null) : undefined;
  return { ...leaf<Entity | null, Entity | null, EntityColumn>(null, options, description, accept), whenGone, acyclic };
}

/** References are tracked by column, so they cannot sit inside another field. */
function refuseReferences(inner: readonly Field[]): void {
  if (!inner.some((field) => field.kind === 'entity')) return;
  throw new TransomError({
    code: 'nested-entity-field',
    message: 'An entity field cannot be nested in a struct, list or optional field.',
    fix: 'Make it a field of the component itself; it may already be null.',
  });
}

/** `inner` or `null`, which is the default. */
function optional<Value, Input>(
  inner: Field<Value, Input>,
  { doc = inner.doc }: FieldOptions = {},
): Field<Value | null, Input | null, (Value | null)[]> {
  refuseReferences([inner]);
  const expects = `${inner.expects}, or null`;
  const parse = (input: Input | null, path: string, faults: Fault[], base?: Value | null): Value | null => {
    if (input === null) return null;
    const first = faults.length;
    const value = inner.parse(input, path, faults, base ?? undefined);
    // Only the whole may be null, so a fault in a part of it stays as it is.
    if (faults[first]?.field === path) faults[first] = misfit(path, input, expects, doc);
    return Object.freeze(value);
  };
  const jsonSchema = { anyOf: [inner.jsonSchema, { type: 'null' }] };
  return { kind: 'optional', inner, default: null, doc, expects, jsonSchema, layout: valueColumn(), parse };
}

/** `inner` or `null`, with the default of `inner`. */
function nullable<Value, Input>(inner: Field<Value, Input>, options?: FieldOptions): Field<Value | null, Input | null, (Value | null)[]> {
  return { ...optional(inner, options), default: inner.default };
}

/** Any number of `inner`. The default is none. */
function list<Value, Input>(
  inner: Field<Value, Input>,
  { doc = '' }: FieldOptions = {},
): Field<readonly Value[], readonly Input[], (readonly Value[])[]> {
  refuseReferences([inner]);
  const expects = `a list, each item ${inner.expects}`;
  const parse = (input: readonly Input[], path: string, faults: Fault[]): readonly Value[] => {
    if (Array.isArray(input))
      return Object.freeze(Array.from(input, (item, i) => Object.freeze(inner.parse(item, `${path}[${i}]`, faults))));
    faults.push(misfit(path, input, expects, doc));
    return [];
  };
  const jsonSchema = { type: 'array', items: inner.jsonSchema };
  return { kind: 'list', inner, default: Object.freeze([]), doc, expects, jsonSchema, layout: valueColumn(), parse };
}

export interface StructField<F extends Fields = Fields> extends Field<ValuesOf<F>, InputOf<F>, ValuesOf<F>[]> {
  readonly fields: F;
}

function struct<F extends Fields>(fields: F, { doc = '' }: FieldOptions = {}): StructField<F> {
  refuseReferences(Object.values(fields));
  const initial = defaultsOf(fields);
  const parse = (input: InputOf<F>, path: string, faults: Fault[], base = initial): ValuesOf<F> =>
    Object.freeze({ ...base, ...parseFields(fields, input, path, faults, base) });
  const expects = `an object with any of ${Object.keys(fields).join(', ')}`;
  return { kind: 'struct', fields, default: initial, doc, expects, jsonSchema: jsonSchemaOf(fields), layout: valueColumn(), parse };
}

/** The kinds of field that a component can have. Each takes its default first. */
export const field = {
  number,
  integer,
  boolean,
  string,
  color,
  choice,
  vector,
  vec3,
  quat,
  entity,
  optional,
  nullable,
  list,
  struct,
} as const;

/** An entity that the world does not track, for derived components whose system keeps it true by writing the column. */
export function untrackedEntity(options?: FieldOptions): Field<Entity | null, Entity | null, EntityColumn> {
  return { ...entity(options), kind: 'entityId' };
}

/** Holds an object of a system's own, unchecked, in a derived component. */
export function opaque<Value>(): Field<Value, Value, Value[]> {
  const description = { kind: 'string', expects: 'anything', jsonSchema: {}, layout: valueColumn<Value>() } as const;
  return leaf(null as Value, {}, description, (input) => input as Value);
}
