import type { Node } from 'jsonc-parser';
import type { Values } from '../../../engine/ecs/schema.ts';
import { TransomError } from '../../../engine/error.ts';
import { type Entry, type EntryId, entryOf, type ListedNode } from './entry.ts';
import { endOf, type JsonPath, lineOf, newlineOf, nodeAt, treeOf, valueAt, withKey, withLines, withValue } from './json-text.ts';
import { amendmentTo, nodeEntryOf } from './node-entry.ts';

interface Parts {
  /** The file with nothing between the brackets of `entities`. */
  readonly frame: string;
  readonly entries: readonly Entry[];
  /** The white space before the closing bracket. */
  readonly closing: string;
  readonly nextId: EntryId;
  readonly nodes?: readonly ListedNode[];
}

/** Made on first use, and shared by the versions that have the same entries under the same names. */
interface Index {
  places?: Map<EntryId, number>;
  keyed?: Map<string, EntryId>;
}

/**
 * One version of a level's file. An edit gives another, which shares all that it leaves alone, so undoing is going back to an older one.
 * It keeps text and not values: what is saved differs from what was opened only where it was edited.
 */
export class LevelDocument {
  readonly #parts: Parts;
  readonly #index: Index;
  #text: string | undefined;
  #header: Values | undefined;
  #nodes: Map<EntryId, Entry> | undefined;
  #nodesByName: Map<string | undefined, Entry> | undefined;

  private constructor(parts: Parts, index: Index = {}) {
    this.#parts = parts;
    this.#index = index;
  }

  /** The text must be JSON with a list of `entities`. Those that `former` has too, by name or else word for word, keep their ids. */
  static parse(text: string, former?: LevelDocument): LevelDocument {
    const list = nodeAt(treeOf(text), ['entities']) as Node;
    const nodes = list.children ?? [];
    const firstId = former ? former.#parts.nextId : 1;
    const entries = nodes.map((node, place) => {
      const before = text.slice(place === 0 ? list.offset + 1 : endOf(nodes[place - 1]), node.offset);
      const trail = text.slice(endOf(node), nodes[place + 1]?.offset ?? endOf(node)).split(',')[0];
      return entryOf(firstId + place, text.slice(node.offset, endOf(node)), { lead: before.slice(before.indexOf(',') + 1), trail });
    });
    const closing = text.slice(nodes.length > 0 ? endOf(nodes.at(-1) as Node) : list.offset + 1, endOf(list) - 1);
    const frame = text.slice(0, list.offset + 1) + text.slice(endOf(list) - 1);
    return new LevelDocument({ frame, entries: withIdsOf(former?.entries ?? [], entries), closing, nextId: firstId + nodes.length });
  }

  /** In the order of the file. */
  get entries(): readonly Entry[] {
    return this.#parts.entries;
  }

  /** The entries, and then the nodes of models that are edited like them. */
  get listed(): readonly Entry[] {
    return this.entries.concat([...this.#nodeEntries().values()]);
  }

  get text(): string {
    const { frame, entries, closing } = this.#parts;
    if (this.#text !== undefined) return this.#text;
    const inside = (nodeAt(treeOf(frame), ['entities']) as Node).offset + 1;
    const listed = entries.map(({ lead, text, trail }) => lead + text + trail).join(',');
    this.#text = frame.slice(0, inside) + listed + closing + frame.slice(inside);
    return this.#text;
  }

  /** Every key of the file but `entities`, such as `resources` and `nodes`. */
  get header(): Values {
    if (this.#header) return this.#header;
    const { entities: _, ...header } = JSON.parse(this.#parts.frame.trimStart());
    this.#header = header;
    return header;
  }

  /** What parsing the text would give. An entity that no edit has touched is the same object in every version. */
  get json(): Values {
    return { ...this.header, entities: this.entries.map(({ text, json }) => (text.startsWith('{') ? json : JSON.parse(text))) };
  }

  /** In `entries`. Nothing if this version lacks it. */
  placeOf(id: EntryId): number | undefined {
    this.#index.places ??= new Map(this.entries.map((entry, place) => [entry.id, place]));
    return this.#index.places.get(id);
  }

  entry(id: EntryId): Entry | undefined {
    return this.entries[this.placeOf(id) ?? -1] ?? this.#nodeEntries().get(id);
  }

  require(id: EntryId): Entry {
    const entry = this.entry(id);
    if (entry) return entry;
    throw new TransomError({ code: 'unknown-entity', message: 'That entity is no longer in the level.', fix: 'Select another.' });
  }

  /** The entry that a reference to this name means. */
  named(name: string): Entry | undefined {
    this.#index.keyed ??= new Map(this.entries.toReversed().flatMap(({ key, id }) => (key ? [[key.normalize(), id] as const] : [])));
    return this.entry(this.#index.keyed.get(name.normalize()) ?? -1);
  }

  /** Likewise, but it may be a listed node. */
  meant(name: unknown): Entry | undefined {
    this.#nodesByName ??= new Map(Array.from(this.#nodeEntries().values(), (entry) => [entry.key?.normalize(), entry]));
    return typeof name === 'string' ? (this.named(name) ?? this.#nodesByName.get(name.normalize())) : undefined;
  }

  /** The same text, with these nodes listed. */
  withNodes(nodes: readonly ListedNode[] | undefined): LevelDocument {
    return nodes === this.#parts.nodes ? this : this.#with({ nodes }, this.#index);
  }

  /** With a component, or a field of one, written. `undefined` removes it. If that changes nothing, it gives this same version. */
  with(id: EntryId, path: JsonPath, value: unknown): LevelDocument {
    const entry = this.require(id);
    if (JSON.stringify(valueAt(entry.json, path)) === JSON.stringify(value)) return this;
    const written = entryOf(id, withValue(entry.text, path, value), entry);
    if (entry.node) return this.#amended(entry.key as string, path[0], amendmentTo(entry.node, path[0], written.json[path[0]]));
    const entries = this.entries.with(this.placeOf(id) as number, written);
    return this.#with({ entries }, written.key === entry.key ? this.#index : {});
  }

  /** Likewise, for the header. */
  withHeader(path: JsonPath, value: unknown): LevelDocument {
    if (JSON.stringify(valueAt(this.header, path)) === JSON.stringify(value)) return this;
    return this.#with({ frame: withValue(this.#parts.frame, path, value) });
  }

  withHeaderKey(path: JsonPath, key: string): LevelDocument {
    return this.#with({ frame: withKey(this.#parts.frame, path, key) });
  }

  /** With many entries' text replaced at once, which costs no more than one. */
  withTexts(texts: ReadonlyMap<EntryId, Entry['text']>): LevelDocument {
    const isKept = ({ id, text }: Entry): boolean => (texts.get(id) ?? text) === text;
    if (this.entries.every(isKept)) return this;
    const entries = this.entries.map((entry) => (isKept(entry) ? entry : entryOf(entry.id, texts.get(entry.id) as string, entry)));
    return this.#with({ entries });
  }

  /** With a new entry, or the copy of one, last or else after the one given. */
  adding(entity: Values | Entry['text'], after?: EntryId): [LevelDocument, EntryId] {
    const [document, [id]] = this.addingAll([entity], after);
    return [document, id];
  }

  addingAll(entities: readonly (Values | Entry['text'])[], after?: EntryId): [LevelDocument, EntryId[]] {
    const { entries, closing, nextId, frame } = this.#parts;
    const newline = newlineOf(frame);
    const lead = entries.findLast((entry) => entry.lead.includes('\n'))?.lead.replace(/^[\s\S]*\n/, newline) ?? `${newline}    `;
    const added = entities.map((entity, i) =>
      entryOf(nextId + i, typeof entity === 'string' ? entity : lineOf(entity), { lead, trail: '' }),
    );
    const place = after === undefined ? entries.length : (this.placeOf(this.require(after).id) as number) + 1;
    const listed = entries.slice(0, place).concat(added, entries.slice(place));
    return [this.#with({ entries: listed, nextId: nextId + added.length, closing: closing || `${newline}  ` }), added.map(({ id }) => id)];
  }

  /** References to them are left as they are. */
  without(ids: ReadonlySet<EntryId>): LevelDocument {
    const entries = this.entries.filter(({ id }) => !ids.has(id));
    return entries.length === this.entries.length ? this : this.#with({ entries });
  }

  #nodeEntries(): Map<EntryId, Entry> {
    this.#nodes ??= new Map(
      this.#parts.nodes?.flatMap((node) => {
        const model = this.entries[this.placeOf(node.model) ?? -1]?.key;
        const name = `${model}/${node.key}`;
        const amendment = valueAt(this.header, ['nodes', name]);
        return model === undefined || amendment === null ? [] : [[node.id, nodeEntryOf(node, name, amendment)] as const];
      }),
    );
    return this.#nodes;
  }

  /** What is left empty is taken out. */
  #amended(node: string, component: string, amendment: unknown): LevelDocument {
    const isEmpty = (document: LevelDocument, path: JsonPath): boolean => JSON.stringify(valueAt(document.header, path)) === '{}';
    const written = [['nodes', node], ['nodes']].reduce(
      (document, path) => (isEmpty(document, path) ? document.withHeader(path, undefined) : document),
      this.withHeader(['nodes', node, component], amendment),
    );
    return !this.header.nodes && written.header.nodes ? written.#with({ frame: withLines(written.#parts.frame, 'nodes') }) : written;
  }

  #with(parts: Partial<Parts>, index?: Index): LevelDocument {
    return new LevelDocument({ ...this.#parts, ...parts }, index);
  }
}

function withIdsOf(former: readonly Entry[], entries: readonly Entry[]): Entry[] {
  const identityOf = ({ key, json }: Entry): string => (key === undefined ? JSON.stringify(json) : `name ${key.normalize()}`);
  const unclaimed = new Map<string, EntryId[]>(former.map((entry) => [identityOf(entry), []]));
  for (const entry of former.toReversed()) unclaimed.get(identityOf(entry))?.push(entry.id);
  return entries.map((entry) => ({ ...entry, id: unclaimed.get(identityOf(entry))?.pop() ?? entry.id }));
}
