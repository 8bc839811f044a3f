import type { Values } from '../../../engine/ecs/schema.ts';
import type { EntryId } from '../document/entry.ts';
import type { LevelDocument } from '../document/level-document.ts';
import type { Version } from '../history.ts';
import { familiesOf, isRoom } from './family.ts';
import { kindOf, namer, referTo } from './names.ts';

/**
 * Adds an entity, and selects it. Its `name`, or else its kind, is made unique. It goes in `holder`, a room or a parent, in whose
 * coordinates its `Transform` is, and is written after what that already holds.
 */
export function addEntity(document: LevelDocument, json: Values, holder?: EntryId): Version {
  const [named, relation] = holder === undefined ? [document, {}] : relationTo(document, holder);
  const { name: wanted, ...components } = json;
  const name = namer(named)(typeof wanted === 'string' && wanted !== '' ? wanted : kindOf({ json }));
  const after = holder === undefined ? undefined : familiesOf(named, [holder]).at(-1)?.id;
  const [added, id] = named.adding({ name, ...relation, ...components }, after);
  return { document: added, selection: [id] };
}

function relationTo(document: LevelDocument, holder: EntryId): [LevelDocument, Values] {
  const [named, name] = referTo(document, holder);
  return [named, isRoom(document.require(holder)) ? { InRoom: name } : { ChildOf: name }];
}
