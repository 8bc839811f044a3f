import type { EntityColumn } from './column.ts';
import { type Entity, NO_ENTITY } from './entity.ts';
import type { EntityField } from './fields.ts';

const NONE: ReadonlySet<Entity> = new Set();

/** One entity field, read backwards: from each target to the entities that point at it. */
export class ReferenceIndex {
  readonly name: string;
  readonly field: EntityField;
  readonly #column: EntityColumn;
  readonly #sources = new Map<Entity, Set<Entity>>();

  constructor(name: string, field: EntityField, column: EntityColumn) {
    this.name = name;
    this.field = field;
    this.#column = column;
  }

  targetOf(source: Entity): Entity {
    return this.#column[source] ?? NO_ENTITY;
  }

  sourcesOf(target: Entity): ReadonlySet<Entity> {
    return this.#sources.get(target) ?? NONE;
  }

  point(source: Entity, target: Entity): void {
    const old = this.#column[source];
    if (old === target) return;
    const siblings = this.#sources.get(old);
    siblings?.delete(source);
    if (siblings?.size === 0) this.#sources.delete(old);
    this.#column[source] = target;
    if (target !== NO_ENTITY) this.#sources.set(target, (this.#sources.get(target) ?? new Set<Entity>()).add(source));
  }

  wouldLoop(source: Entity, target: Entity): boolean {
    if (!this.#sources.has(source)) return source === target;
    for (let link = target; link !== NO_ENTITY; link = this.#column[link]) if (link === source) return true;
    return false;
  }
}
