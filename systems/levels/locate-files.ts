import { holdsAssets, mapPaths } from '../../engine/assets/field-paths.ts';
import { resolvePath } from '../../engine/assets/paths.ts';
import type { ComponentType } from '../../engine/ecs/component.ts';
import type { Values } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';
import { Library } from '../assets/library.ts';
import type { Findings } from './findings.ts';
import { levelComponents } from './format.ts';

export interface FileUse {
  readonly kind: string;
  readonly path: string;
}

/** A draft, or the changes to a node. */
interface Holder {
  readonly index?: number;
  readonly components: Map<ComponentType, Values | null>;
}

/**
 * Rewrites the drafts' paths to lead where they do from the file `from`, and lists the files.
 * The faults of one that the world has loaded already are reported, at the first field that names it.
 */
export function locateFiles(world: World, drafts: readonly Holder[], from: string, findings: Findings): FileUse[] {
  const files = new Map<string, FileUse>();
  const types = levelComponents(world).filter(({ fields }) => Object.values(fields).some(holdsAssets));
  for (const draft of drafts) {
    const locate = (written: string, kind: string, field: string): string => {
      const path = resolvePath(from, written);
      if (files.has(`${kind} ${path}`)) return path;
      files.set(`${kind} ${path}`, { kind, path });
      const file = world.resource(Library).find(kind, path);
      for (const warning of file?.warnings ?? []) findings.warn({ ...warning, index: draft.index, field });
      if (file?.error) findings.error({ ...file.error.fault, index: draft.index, field });
      return path;
    };
    for (const type of types) {
      const values = draft.components.get(type);
      if (values) draft.components.set(type, mapPaths(type.fields, values, type.name, locate));
    }
  }
  return [...files.values()];
}
