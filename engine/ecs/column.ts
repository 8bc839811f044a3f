import { type Entity, NO_ENTITY } from './entity.ts';

/**
 * How one field's values are laid out. Typed columns are made at the world's full capacity and never move,
 * so a system may hold one while it spawns; pages that are never touched take no memory.
 */
export interface ColumnLayout<Value, Column> {
  create(capacity: number): Column;
  read(column: Column, entity: Entity): Value;
  write(column: Column, entity: Entity, value: Value): void;
}

export const numberColumn: ColumnLayout<number, Float64Array> = {
  create: (capacity) => new Float64Array(capacity),
  read: (column, entity) => column[entity],
  write(column, entity, value): void {
    column[entity] = value;
  },
};

export const booleanColumn: ColumnLayout<boolean, Uint8Array> = {
  create: (capacity) => new Uint8Array(capacity),
  read: (column, entity) => column[entity] === 1,
  write(column, entity, value): void {
    column[entity] = value ? 1 : 0;
  },
};

/** A `Uint32Array` whose elements are entities, with 0 for none. */
export type EntityColumn = { [entity: number]: Entity };

export const entityColumn: ColumnLayout<Entity | null, EntityColumn> = {
  create: (capacity) => new Uint32Array(capacity) as unknown as EntityColumn,
  read: (column, entity) => column[entity] || null,
  write(column, entity, value): void {
    column[entity] = value ?? NO_ENTITY;
  },
};

/** `lanes` numbers an entity, side by side, starting at `entity * lanes`. */
export function vectorColumn<Value extends readonly number[]>(lanes: number): ColumnLayout<Value, Float64Array> {
  return {
    create: (capacity) => new Float64Array(capacity * lanes),
    read(column, entity): Value {
      const value: number[] = [];
      for (let lane = 0; lane < lanes; lane++) value.push(column[entity * lanes + lane]);
      return value as readonly number[] as Value;
    },
    write(column, entity, value): void {
      for (let lane = 0; lane < lanes; lane++) column[entity * lanes + lane] = value[lane];
    },
  };
}

/** For immutable values that no typed array can hold. */
export function valueColumn<Value>(): ColumnLayout<Value, Value[]> {
  return {
    create: () => [],
    read: (column, entity) => column[entity],
    write(column, entity, value): void {
      // A write far past the end would turn the array into a dictionary.
      while (column.length < entity) column.push(value);
      column[entity] = value;
    },
  };
}

export function readVector(column: Float64Array, entity: Entity, out: Float64Array): Float64Array {
  for (let lane = 0; lane < out.length; lane++) out[lane] = column[entity * out.length + lane];
  return out;
}

export function writeVector(column: Float64Array, entity: Entity, value: Float64Array): void {
  for (let lane = 0; lane < value.length; lane++) column[entity * value.length + lane] = value[lane];
}
