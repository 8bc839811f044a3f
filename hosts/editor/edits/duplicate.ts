import type { World } from '../../../engine/ecs/world.ts';
import type { Entry, EntryId } from '../document/entry.ts';
import { lineOf, valueAt, withValue } from '../document/json-text.ts';
import type { LevelDocument } from '../document/level-document.ts';
import type { Version } from '../history.ts';
import { declarationsOf } from './declarations.ts';
import { familiesOf, outermost } from './family.ts';
import { namer, requireOwnEntity } from './names.ts';
import { nodeChangesOf, redirectedSlots, redirectedText, targetOf } from './references.ts';

/** Copies them with all that they hold, and selects the copies. References among them lead to the copies, and others stay as they are. */
export function duplicate(world: World, document: LevelDocument, ids: readonly EntryId[]): Version {
  const declared = declarationsOf(world);
  for (const id of outermost(document, ids)) requireOwnEntity(document.require(id), 'copy');
  const originals = familiesOf(document, ids);
  if (originals.length === 0) return { document, selection: ids };
  const fresh = namer(document);
  const keys = new Map(originals.flatMap((entry) => (entry.key === undefined ? [] : [[entry, fresh(entry.key)] as const])));
  const redirect = (name: string): string => {
    const target = targetOf(document, name);
    return target && keys.has(target.entry) ? keys.get(target.entry) + target.node : name;
  };
  const copyOf = (entry: Entry): string => {
    const text = redirectedText(declared, entry, redirect);
    const named = keys.has(entry) ? withValue(text, [entry.json.id === undefined ? 'name' : 'id'], keys.get(entry)) : text;
    return wouldShareWayBack(entry, redirect) ? withoutLink(entry, named) : named;
  };
  let [copied, copies] = document.addingAll(originals.map(copyOf), originals.at(-1)?.id);
  for (const [node, json] of nodeChangesOf(document).filter(([node]) => redirect(node) !== node)) {
    const text = redirectedSlots(declared, json, redirect).reduce((copy, { path, value }) => withValue(copy, path, value), lineOf(json));
    copied = copied.withHeader(['nodes', redirect(node)], JSON.parse(text));
  }
  const chosen = new Set(ids);
  return { document: copied, selection: copies.filter((_, place) => chosen.has(originals[place].id)) };
}

/** The exit of a two-way link can lead back to only one aperture. */
function wouldShareWayBack({ json }: Entry, redirect: (name: string) => string): boolean {
  const exit = valueAt(json, ['PortalLink', 'to']);
  return typeof exit === 'string' && redirect(exit) === exit && valueAt(json, ['PortalLink', 'oneWay']) !== true;
}

function withoutLink({ json }: Entry, text: string): string {
  return withValue(json.Aperture === undefined ? withValue(text, ['Aperture'], {}) : text, ['PortalLink'], undefined);
}
