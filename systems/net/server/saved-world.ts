// What a shared world asks of whatever keeps it. It is a save cut into rows, so that a checkpoint writes only what has changed.
import type { Values } from '../../../engine/ecs/schema.ts';
import { LEVEL_FORMAT } from '../../levels/format.ts';

/** A version of the level. The first is 1. */
export interface Revision {
  readonly number: number;
  readonly text: string;
}

/** It must be written whole or not at all. Keys and rows are text that only this engine need understand. */
export interface Checkpoint {
  /** Given when it has changed. */
  readonly revision?: Revision;
  /** By key. `null` deletes the row. */
  readonly rows: ReadonlyMap<string, string | null>;
  /** By the id of the player. */
  readonly places: ReadonlyMap<string, string>;
}

/** All the checkpoints so far, laid over each other. */
export interface SavedWorld {
  readonly revision: Revision;
  readonly rows: ReadonlyMap<string, string>;
}

export interface EntityRow {
  readonly entity: Values;
  /** Of its model. */
  readonly nodes?: Values;
  /** Its place among the entities of the revision, if it is one of them. */
  readonly place?: number;
}

export const ROW = { entity: 'entity:', asset: 'asset:', resources: 'resources' } as const;

/** The save, and for each of its entities the `place`. */
export function joinRows(rows: SavedWorld['rows']): { save: object; places: (number | undefined)[] } {
  const under = (prefix: string): [string, unknown][] =>
    [...rows].filter(([key]) => key.startsWith(prefix)).map(([key, row]) => [key.slice(prefix.length), JSON.parse(row)]);
  const entities = under(ROW.entity).map(([, row]) => row as EntityRow);
  const save = {
    format: LEVEL_FORMAT,
    save: true,
    entities: entities.map(({ entity }) => entity),
    nodes: Object.fromEntries(entities.flatMap(({ nodes }) => Object.entries(nodes ?? {}))),
    resources: JSON.parse(rows.get(ROW.resources) ?? '{}'),
    assets: Object.fromEntries(under(ROW.asset)),
  };
  return { save, places: entities.map(({ place }) => place) };
}

export function overlay(earlier: Checkpoint, later: Checkpoint): Checkpoint {
  const [rows, places] = [new Map([...earlier.rows, ...later.rows]), new Map([...earlier.places, ...later.places])];
  return { revision: later.revision ?? earlier.revision, rows, places };
}
