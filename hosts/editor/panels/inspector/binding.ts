import type { StructField } from '../../../../engine/ecs/fields.ts';
import { refersToEntity } from '../../../../engine/ecs/map-leaves.ts';
import { type Field, isRecord } from '../../../../engine/ecs/schema.ts';
import type { Fault } from '../../../../engine/error.ts';
import { type JsonPath, valueAt } from '../../document/json-text.ts';
import type { LevelDocument } from '../../document/level-document.ts';

/** Gives the next value from the present one, which may differ for each entity of a selection. `undefined` is the default. */
export type Update = (value: unknown) => unknown;

export type Change = (document: LevelDocument) => LevelDocument;

/** Where values are kept. It gives `update` what is written at the path. */
export type Store = (path: JsonPath, update: Update) => Change;

/** One value in the inspector: its declaration, what the level has for it, and how to change that. */
export class Binding {
  /** In full, as "Room fog density". */
  readonly label: string;
  readonly field: Field;
  /** By the one that is shown. */
  readonly written: unknown;
  /** By each that a change is made to. The last is the one that is shown. */
  readonly #all: readonly unknown[];
  readonly #store: Store;
  readonly #path: JsonPath;

  constructor(label: string, field: Field, all: readonly unknown[], store: Store, path: JsonPath = []) {
    this.label = label;
    this.field = field;
    this.written = all.at(-1);
    this.#all = all;
    this.#store = store;
    this.#path = path;
  }

  get value(): unknown {
    return this.written === undefined ? this.field.default : this.written;
  }

  /** Whether another has a different value from the one that is shown. A struct's parts answer for themselves. */
  get isMixed(): boolean {
    const shown = JSON.stringify(this.value);
    const differs = (written: unknown): boolean => JSON.stringify(written === undefined ? this.field.default : written) !== shown;
    return this.field.kind !== 'struct' && this.#all.some(differs);
  }

  /** Whether its control can show it. The parts of a list or a struct answer for themselves. */
  get fits(): boolean {
    return fits(this.field, this.value);
  }

  change(update: Update): Change {
    return this.#store(this.#path, (written) => update(written !== undefined && fits(this.field, written) ? written : this.field.default));
  }

  /** Of a struct. */
  part(key: string, field: Field = (this.field as StructField).fields[key]): Binding {
    const all = this.#all.map((written) => valueAt(written, [key]));
    return new Binding(`${this.label} ${key}`, field, all, this.#store, [...this.#path, key]);
  }

  /** What an optional field holds. */
  inner(): Binding {
    return new Binding(this.label, this.field.inner as Field, this.#all, this.#store, this.#path);
  }

  /** Of a list, which is written whole. */
  item(place: number): Binding {
    const field = this.field.inner as Field;
    const store: Store = (path, update) =>
      this.change((list) => (list as unknown[]).map((item, i) => (i === place ? (updatedAt(item, path, update) ?? blankOf(field)) : item)));
    return new Binding(`${this.label} ${place + 1}`, field, [(this.value as unknown[])[place]], store);
  }
}

/** The shortest way to write its default. */
export function blankOf(field: Field): unknown {
  return field.kind === 'struct' ? {} : field.default;
}

function fits(field: Field, value: unknown): boolean {
  if (refersToEntity(field)) return value === null || typeof value === 'string';
  if (field.kind === 'optional') return value === null || fits(field.inner as Field, value);
  if (field.kind === 'struct') return isRecord(value);
  if (field.kind === 'list') return Array.isArray(value);
  const faults: Fault[] = [];
  field.parse(value, '', faults);
  return faults.length === 0;
}

function updatedAt(json: unknown, [key, ...rest]: JsonPath, update: Update): unknown {
  if (key === undefined) return update(json);
  return { ...(isRecord(json) ? json : {}), [key]: updatedAt(valueAt(json, [key]), rest, update) };
}
