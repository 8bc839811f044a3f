import { isRecord, type Values } from '../../../engine/ecs/schema.ts';

/** Tells an entry from the others through every edit, a change of name included. It is never written to the file. */
export type EntryId = number;

/** One entity of a level, as its file has it. */
export interface Entry {
  readonly id: EntryId;
  readonly json: Values;
  /** What references call it: its `id` in a save, and otherwise its `name`. */
  readonly key: string | undefined;
  readonly text: string;
  /** The white space on either side of it, as far as the commas. */
  readonly lead: string;
  readonly trail: string;
  /** If it stands for a node of a model, and is not in the file's `entities`. */
  readonly node?: ListedNode;
}

/** What only a world can tell of a node, once its model is placed. */
export interface ListedNode {
  readonly id: EntryId;
  readonly model: EntryId;
  /** The nearest listed node above it in the model's file, or else the model. */
  readonly holder: EntryId;
  /** What follows the slash in its name. */
  readonly key: string;
  /** The components that the model's file gives it, as a level would write them. */
  readonly given: Values;
}

export function entryOf(id: EntryId, text: string, { lead, trail }: Pick<Entry, 'lead' | 'trail'>): Entry {
  const parsed: unknown = JSON.parse(text);
  const json = isRecord(parsed) ? parsed : {};
  const key = json.id ?? json.name;
  return { id, json, key: typeof key === 'string' ? key : undefined, text, lead, trail };
}
