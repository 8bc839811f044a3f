import type { App } from '../../engine/app/app.ts';
import type { Database } from './database/database.ts';

export type Log = (severity: 'error' | 'warning', text: string) => void;

/** The same for every world of a process. */
export interface WorldRules {
  readonly hops: number;
  readonly maxPlayers: number;
  /** For how long a player whose connection has dropped keeps their seat. */
  readonly reconnectSeconds: number;
  /** For how long a world runs with nobody in it. */
  readonly idleSeconds: number;
}

/** What a process gives each of its worlds. */
export interface Hosting extends WorldRules {
  readonly database: Database;
  /** What faults call the level. */
  readonly file: string;
  /** Whether other processes stand ready to take its worlds. */
  readonly isClustered: boolean;
  /** Adds every plugin, the game's last. */
  equip(app: App): Promise<unknown>;
  readonly log: Log;
}
