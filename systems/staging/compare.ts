import type { ComponentType } from '../../engine/ecs/component.ts';
import { isSame } from '../../engine/ecs/differences.ts';
import type { Values } from '../../engine/ecs/schema.ts';
import type { Edit } from './rewrite.ts';

type Components = ReadonlyMap<ComponentType, Values>;

/** What must be written and removed to get from one set of components to the other. Both must stand for entities by their keys. */
export function compare(before: Components, after: Components): Pick<Edit, 'writes' | 'removals'> {
  const writes = new Map<ComponentType, Values>();
  for (const [type, values] of after) {
    const former = before.get(type);
    // Systems write those, and a level has only their defaults.
    if (type.kind === 'derived' && values === type.defaults) continue;
    const differing = Object.entries(values).filter(([key, value]) => !former || !isSame(type.fields[key], former[key], value));
    if (!former || differing.length > 0) writes.set(type, Object.fromEntries(differing));
  }
  return { writes, removals: [...before.keys()].filter((type) => !after.has(type)) };
}
