// What the engine's declarations do not say, and an author is glad of. A game's components do without.
import type { ComponentType } from '../../../../engine/ecs/component.ts';
import type { Values } from '../../../../engine/ecs/schema.ts';
import type { Entry } from '../../document/entry.ts';
import { componentsOf, type Declarations } from '../../edits/declarations.ts';

/** By field, the components of which its target must have one. */
const TARGETS: Readonly<Record<string, readonly string[]>> = {
  'InRoom target': ['Room'],
  'Portal to': ['Aperture'],
  'Gateway to': ['ArrivalPoint'],
  'Wire source': ['Trigger', 'Switch', 'Gateway'],
  'Wire target': ['Aperture', 'ArrivalPoint'],
  'Wire to': ['Aperture'],
  'Wire orTo': ['Aperture'],
  'Joint a': ['RigidBody'],
};

/** By field, the choice that decides whether it is used, and the words for which it is. */
const USES: Readonly<Record<string, readonly [choice: string, ...words: string[]]>> = {
  'Mesh size': ['shape', 'box'],
  'Mesh radius': ['shape', 'sphere'],
  'Collider size': ['shape', 'box'],
  'Collider radius': ['shape', 'sphere', 'capsule'],
  'Collider height': ['shape', 'capsule'],
  'Collider points': ['shape', 'hull', 'mesh'],
  'Collider triangles': ['shape', 'mesh'],
  'Material alphaCutoff': ['alphaMode', 'mask'],
  'Wire to': ['action', 'link'],
  'Wire orTo': ['action', 'link'],
};

/** What no target means. */
const BLANKS: Readonly<Record<string, string>> = {
  'InRoom target': 'Default room',
  'Portal to': 'Nowhere',
  'Wire source': 'This entity',
};

export function suitsAsTarget(declared: Declarations, label: string, { json }: Entry): boolean {
  return TARGETS[label]?.some((name) => componentsOf(declared, json).has(declared.get(name) as ComponentType)) ?? true;
}

export function isUsed(type: ComponentType, values: Values, key: string): boolean {
  const [choice, ...words] = USES[`${type.name} ${key}`] ?? [];
  const field = type.fields[key];
  const isForCodeAlone = field.kind === 'asset' && !JSON.stringify(field.jsonSchema.anyOf).includes('["string"');
  return !isForCodeAlone && (choice === undefined || words.includes(values[choice] as string));
}

export function describeBlank(label: string): string {
  return BLANKS[label] ?? 'None';
}
