import type { World } from '../ecs/world.ts';

/** Synchronous, because the world moves on while a promise waits. Its function name is its name in errors. */
// biome-ignore lint/suspicious/noConfusingVoidType: the union is what makes an async function a compile error
export type System = (world: World) => void | undefined;

/** Like a system, it sees the changes and events since it was last asked. */
export type Condition = (world: World) => boolean;

/** A name for a list of systems that run together. */
export interface Schedule {
  readonly kind: 'schedule';
  readonly name: string;
}

/** A name for a group of systems, to order others against. */
export interface SystemSet {
  readonly kind: 'set';
  readonly name: string;
}

export type OneOrMany<T> = T | readonly T[];

/** Where systems or sets go in their schedule, and when they run. With none, systems run in the order in which they were added. */
export interface SystemOptions {
  readonly inSet?: OneOrMany<SystemSet>;
  readonly before?: OneOrMany<System | SystemSet>;
  readonly after?: OneOrMany<System | SystemSet>;
  /** Asked at most once each time the schedule runs, for all the systems given together. */
  readonly runIf?: OneOrMany<Condition>;
  /** Run the list in the order written. */
  readonly chain?: boolean;
  /** Wait for every system that is not itself late or ordered after these. */
  readonly late?: boolean;
}

/** Declares a schedule of your own, for `runSchedule` to run. The name is for errors. */
export function schedule(name: string): Schedule {
  return Object.freeze({ kind: 'schedule', name });
}

/** Declares a set. Its order and conditions are given for each schedule, by `app.configureSets`. */
export function systemSet(name: string): SystemSet {
  return Object.freeze({ kind: 'set', name });
}

export function listOf<T>(items: OneOrMany<T> | undefined): readonly T[] {
  return items === undefined ? [] : Array.isArray(items) ? items : [items as T];
}
