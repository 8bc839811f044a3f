import { NAMESPACED } from '../../../engine/app/registry.ts';
import { TransomError } from '../../../engine/error.ts';
import { quote } from '../../../engine/suggest.ts';
import { LEVEL_LIMITS } from '../../../systems/levels/limits.ts';
import type { Entry, EntryId } from '../document/entry.ts';
import { valueAt } from '../document/json-text.ts';
import type { LevelDocument } from '../document/level-document.ts';

/** The first of these components that an entity writes says what it is. */
const KINDS = {
  Room: 'room',
  Trigger: 'trigger',
  Switch: 'switch',
  ArrivalPoint: 'arrival',
  Gateway: 'aperture',
  Aperture: 'aperture',
  PortalLink: 'aperture',
  FirstPerson: 'player',
  ThirdPerson: 'player',
  Camera: 'camera',
  PointLight: 'light',
  SpotLight: 'light',
  DirectionalLight: 'light',
  Model: 'model',
  Text: 'text',
  Mesh: 'box',
  Interior: 'interior',
  Sound: 'sound',
  ParticleEmitter: 'particles',
  Joint: 'joint',
  Collider: 'collider',
  Wire: 'wire',
} as const;

export type Kind = (typeof KINDS)[keyof typeof KINDS] | 'sphere' | 'entity';

/** Room for a space and a number. */
const LONGEST_STEM = LEVEL_LIMITS.nameLength - 8;

export function kindOf({ json }: Pick<Entry, 'json'>): Kind {
  const kind = Object.entries(KINDS).find(([name]) => json[name] !== undefined)?.[1] ?? 'entity';
  return kind === 'box' && valueAt(json, ['Mesh', 'shape']) === 'sphere' ? 'sphere' : kind;
}

/** What to call it in front of the author: its name, or else its first component that is the game's own, or else its kind. */
export function labelOf(entry: Entry): string {
  if (typeof entry.json.name === 'string') return entry.json.name;
  return entry.key ?? Object.keys(entry.json).find((key) => NAMESPACED.test(key)) ?? kindOf(entry);
}

/** Gives names that neither the document has nor it has given before: "crate", and then "crate 2". */
export function namer(document: LevelDocument): (wanted: string) => string {
  const given = new Set<string>();
  const counts = new Map<string, number>();
  return (wanted) => {
    const stem = wanted.replace(/ \d+$/, '').slice(0, LONGEST_STEM);
    let name = wanted.slice(0, LEVEL_LIMITS.nameLength);
    while (document.named(name) || given.has(name.normalize())) {
      counts.set(stem, (counts.get(stem) ?? 1) + 1);
      name = `${stem} ${counts.get(stem)}`;
    }
    given.add(name.normalize());
    return name;
  };
}

/** What a reference to the entry must say. One that has no name is given one. */
export function referTo(document: LevelDocument, id: EntryId): [LevelDocument, string] {
  const entry = document.require(id);
  if (entry.key !== undefined) return [document, entry.key];
  const name = namer(document)(kindOf(entry));
  return [document.with(id, ['name'], name), name];
}

export function requireOwnEntity(entry: Entry, verb: string): void {
  if (!entry.node) return;
  const message = `${quote(labelOf(entry))} is a node of a model, which a level cannot ${verb}.`;
  throw new TransomError({ code: 'node-of-model', message, fix: "Do that in the model's file." });
}
