import { ChangeLog } from './change-log.ts';
import type { ColumnLayout, EntityColumn } from './column.ts';
import type { ComponentType } from './component.ts';
import { type Entity, NO_ENTITY } from './entity.ts';
import type { EntityField } from './fields.ts';
import { ReferenceIndex } from './reference-index.ts';
import type { Values } from './schema.ts';

/** One field, with all that a read or a write needs close to hand. */
interface Slot {
  readonly name: string;
  readonly layout: ColumnLayout<unknown, unknown>;
  readonly column: unknown;
  /** The field's default, and the same as it is quickest to write: a frozen array is several times slower to read. */
  readonly usual: unknown;
  readonly thawed: unknown;
}

/** One world's data for one component type. */
export class Store {
  readonly type: ComponentType;
  readonly columns: Record<string, unknown> = {};
  readonly references: ReferenceIndex[] = [];
  readonly added = new ChangeLog();
  readonly changed = new ChangeLog();
  readonly removed = new ChangeLog();
  readonly #slots: Slot[] = [];
  readonly #defaults: Values;

  constructor(type: ComponentType, capacity: number) {
    this.type = type;
    this.#defaults = type.defaults;
    for (const [name, field] of Object.entries(type.fields)) {
      const column = field.layout.create(capacity);
      const thawed = column instanceof Float64Array && Array.isArray(field.default) ? [...field.default] : field.default;
      this.columns[name] = column;
      this.#slots.push({ name, layout: field.layout, column, usual: field.default, thawed });
      if (field.kind === 'entity') this.references.push(new ReferenceIndex(name, field as EntityField, column as EntityColumn));
    }
  }

  /** An entity is in the log of additions for just as long as it has the component, and that is quicker to ask than bitecs. */
  has(entity: Entity): boolean {
    return this.added.isAfter(entity, 0);
  }

  read(entity: Entity): Values {
    const values: Record<string, unknown> = {};
    for (const { name, layout, column } of this.#slots) values[name] = layout.read(column, entity);
    return values;
  }

  write(entity: Entity, values: Values, tick: number): void {
    for (const index of this.references) {
      if (index.name in values) index.point(entity, (values[index.name] as Entity | null) ?? NO_ENTITY);
    }
    for (const { name, layout, column, usual, thawed } of this.#slots) {
      const value = values === this.#defaults ? usual : values[name];
      if (value !== undefined) layout.write(column, entity, value === usual ? thawed : value);
    }
    this.changed.record(entity, tick);
  }

  erase(entity: Entity, tick: number): void {
    for (const index of this.references) index.point(entity, NO_ENTITY);
    this.added.forget(entity);
    this.changed.forget(entity);
    this.removed.record(entity, tick);
  }
}
