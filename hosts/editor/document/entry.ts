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
}

export function entryOf(id: EntryId, text: string, { lead, trail }: Pick<Entry, 'lead' | 'trail'>): Entry {
  const parsed: unknown = JSON.parse(text);
  const json = isRecord(parsed) ? parsed : {};
  const key = json.id ?? json.name;
  return { id, json, key: typeof key === 'string' ? key : undefined, text, lead, trail };
}
