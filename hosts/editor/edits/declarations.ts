import { type ComponentType, toValue } from '../../../engine/ecs/component.ts';
import { type Field, type Fields, isRecord, type Values, type ValuesOf } from '../../../engine/ecs/schema.ts';
import type { World } from '../../../engine/ecs/world.ts';
import type { Fault } from '../../../engine/error.ts';
import { levelComponents } from '../../../systems/levels/format.ts';

/** The components that a level may name, by name. */
export type Declarations = ReadonlyMap<string, ComponentType>;

/** With no world, only the engine's. */
export function declarationsOf(world?: World): Declarations {
  return new Map(levelComponents(world).map((type) => [type.name, type]));
}

/** The declared components that an entity writes, and then those that they bring with them. */
export function componentsOf(declared: Declarations, json: Values): Set<ComponentType> {
  const types = new Set(Object.keys(json).flatMap((name) => declared.get(name) ?? []));
  for (const { requires } of types) {
    for (const { type } of requires.map(toValue)) if (declared.has(type.name)) types.add(type);
  }
  return types;
}

/** With the default for any field that is left out or is not valid. A reference is not read. */
export function valuesOf<F extends Fields>(json: Values, type: ComponentType<F>): ValuesOf<F> {
  const written = json[type.name];
  if (!isRecord(written)) return type.defaults;
  return Object.fromEntries(Object.entries(type.fields).map(([key, field]) => [key, validOr(field, written[key])])) as ValuesOf<F>;
}

function validOr(field: Field, written: unknown): unknown {
  if (written === undefined) return field.default;
  const faults: Fault[] = [];
  const value = field.parse(written, '', faults);
  return faults.length > 0 ? field.default : value;
}
