import { ChangeLog } from './change-log.ts';
import type { EntityColumn } from './column.ts';
import type { ComponentType } from './component.ts';
import { type Entity, NO_ENTITY } from './entity.ts';
import type { EntityField } from './fields.ts';
import { ReferenceIndex } from './reference-index.ts';
import type { Values } from './schema.ts';

/** One world's data for one component type. */
export class Store {
  readonly type: ComponentType;
  readonly columns: Record<string, unknown> = {};
  readonly references: ReferenceIndex[] = [];
  readonly added = new ChangeLog();
  readonly changed = new ChangeLog();
  readonly removed = new ChangeLog();

  constructor(type: ComponentType, capacity: number) {
    this.type = type;
    for (const [name, field] of Object.entries(type.fields)) {
      const column = field.layout.create(capacity);
      this.columns[name] = column;
      if (field.kind === 'entity') this.references.push(new ReferenceIndex(name, field as EntityField, column as EntityColumn));
    }
  }

  /** An entity is in the log of additions for just as long as it has the component, and that is quicker to ask than bitecs. */
  has(entity: Entity): boolean {
    return this.added.isAfter(entity, 0);
  }

  read(entity: Entity): Values {
    const values: Record<string, unknown> = {};
    for (const name in this.columns) values[name] = this.type.fields[name].layout.read(this.columns[name], entity);
    return values;
  }

  write(entity: Entity, values: Values, tick: number): void {
    for (const index of this.references) {
      if (index.name in values) index.point(entity, (values[index.name] as Entity | null) ?? NO_ENTITY);
    }
    for (const name in values) this.type.fields[name].layout.write(this.columns[name], entity, values[name]);
    this.changed.record(entity, tick);
  }

  erase(entity: Entity, tick: number): void {
    for (const index of this.references) index.point(entity, NO_ENTITY);
    this.added.forget(entity);
    this.changed.forget(entity);
    this.removed.record(entity, tick);
  }
}
