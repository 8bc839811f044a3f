import type { ComponentType } from '../../../engine/ecs/component.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { TransomError } from '../../../engine/error.ts';
import type { EntryId } from '../document/entry.ts';
import type { LevelDocument } from '../document/level-document.ts';
import { componentsOf, declarationsOf } from './declarations.ts';
import { unlink } from './links.ts';

/** With its defaults. What it requires comes with it, and need not be written. A relation is added by `setField`. */
export function addComponent(document: LevelDocument, id: EntryId, type: ComponentType): LevelDocument {
  return document.with(id, [type.name], document.require(id).json[type.name] ?? {});
}

/** It is refused while another of the entity's components requires it. The name need not be a declared one. */
export function removeComponent(world: World, document: LevelDocument, id: EntryId, name: string): LevelDocument {
  const freed = name === 'Aperture' || name === 'PortalLink' ? unlink(document, id) : document;
  const needers = needersOf(world, freed, id, name);
  if (needers.length === 0) return freed.with(id, [name], undefined);
  const message = `${name} is required by ${needers.join(' and ')}.`;
  throw new TransomError({ code: 'required-component', message, fix: `Remove ${needers.length > 1 ? 'those' : 'that'} first.` });
}

/** The names of the entry's written components that bring this one with them. */
export function needersOf(world: World, document: LevelDocument, id: EntryId, name: string): string[] {
  const declared = declarationsOf(world);
  const brings = (other: string): boolean => componentsOf(declared, { [other]: {} }).has(declared.get(name) as ComponentType);
  return Object.keys(document.require(id).json).filter((other) => other !== name && brings(other));
}
