import { invalidValue } from '../../../engine/ecs/schema.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { TransomError } from '../../../engine/error.ts';
import { quote } from '../../../engine/suggest.ts';
import { LEVEL_LIMITS } from '../../../systems/levels/limits.ts';
import type { EntryId } from '../document/entry.ts';
import type { LevelDocument } from '../document/level-document.ts';
import { declarationsOf } from './declarations.ts';
import { requireOwnEntity } from './names.ts';
import { nodeChangesOf, redirectedSlots, redirectedText, targetOf } from './references.ts';

/** Every declared reference follows, to the entity or to a node of its model. */
export function rename(world: World, document: LevelDocument, id: EntryId, name: string): LevelDocument {
  const entry = document.require(id);
  requireOwnEntity(entry, 'rename');
  if (name === '' || name.length > LEVEL_LIMITS.nameLength) {
    throw new TransomError(invalidValue('name', name, `1 to ${LEVEL_LIMITS.nameLength} characters`));
  }
  // In a save, references go by `id`.
  if (entry.json.id !== undefined) return document.with(id, ['name'], name);
  if ((document.named(name) ?? entry) !== entry) {
    throw new TransomError({ code: 'duplicate-name', message: `Another entity is named ${quote(name)}.`, fix: 'Choose another name.' });
  }
  const declared = declarationsOf(world);
  const redirect = (written: string): string => {
    const target = targetOf(document, written);
    return target?.entry === entry ? name + target.node : written;
  };
  let renamed = document.withTexts(new Map(document.entries.map((other) => [other.id, redirectedText(declared, other, redirect)])));
  for (const [node, json] of nodeChangesOf(document)) {
    for (const { path, value } of redirectedSlots(declared, json, redirect)) renamed = renamed.withHeader(['nodes', node, ...path], value);
    if (redirect(node) !== node) renamed = renamed.withHeaderKey(['nodes', node], redirect(node));
  }
  return renamed.with(id, ['name'], name);
}
