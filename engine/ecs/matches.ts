import { empty } from '../pool.ts';
import type { ChangeLog } from './change-log.ts';
import { type Entity, NO_ENTITY } from './entity.ts';
import type { MemberSet } from './membership.ts';

/**
 * The entities that matched a query when it was asked. The world may change during a loop over them:
 * an entity that has since lost a component or been despawned is skipped, and a newcomer waits for the next asking.
 */
export class Matches implements Iterable<Entity> {
  /** The same entities with no skipping, for a tight loop that removes nothing. */
  readonly entities: readonly Entity[];
  readonly #members: MemberSet;
  readonly #version: number;

  constructor(entities: readonly Entity[], members: MemberSet) {
    this.entities = entities;
    this.#members = members;
    this.#version = members.version;
  }

  get length(): number {
    return this.entities.length;
  }

  get first(): Entity | undefined {
    return this.entities[0];
  }

  [Symbol.iterator](): Iterator<Entity> {
    // A literal, since the optimiser can keep one in registers, and cannot an instance of a class with fields.
    return { entities: this.entities, members: this.#members, version: this.#version, index: 0, next } as MatchIterator;
  }
}

interface MatchIterator extends Iterator<Entity> {
  readonly entities: readonly Entity[];
  readonly members: MemberSet;
  readonly version: number;
  index: number;
}

function next(this: MatchIterator): IteratorResult<Entity> {
  const { entities } = this;
  let { index } = this;
  if (this.members.version !== this.version) index = skipDeparted(entities, this.members, index);
  // With nothing to overflow, the optimiser keeps the index a bare integer, which is worth a tenth of a light loop.
  this.index = (index + 1) | 0;
  // One shape of result from one place, so that the optimiser need not allocate it.
  // The 0 is written out, since to the optimiser an imported constant may hold anything.
  const result = { done: true, value: 0 };
  if (index < entities.length) {
    result.done = false;
    result.value = entities[index];
  }
  return result as IteratorResult<Entity>;
}

function skipDeparted(entities: readonly Entity[], members: MemberSet, from: number): number {
  let index = from;
  while (index < entities.length && !members.has(entities[index])) index++;
  return index;
}

/** One query's state in one world. */
export class Matcher {
  readonly #members: MemberSet;
  /** An entity must be recent in at least one log of each group. */
  readonly #groups: readonly (readonly ChangeLog[])[];
  readonly #nothing: Matches;
  readonly #recent: Entity[] = [];
  /** An answer never changes, so the last one serves again when the same entities match, as they do from frame to frame. */
  #last: Matches;
  #lastVersion = -1;

  constructor(members: MemberSet, groups: readonly (readonly ChangeLog[])[]) {
    this.#members = members;
    this.#groups = groups;
    this.#nothing = this.#last = new Matches([], members);
  }

  match(since: number): Matches {
    const isCurrent = this.#lastVersion === this.#members.version;
    if (this.#groups.length === 0) return isCurrent ? this.#last : this.#answer(this.#members.entities);
    if (this.#members.entities.length === 0) return this.#nothing;
    const recent = this.#findRecent(since);
    if (recent.length === 0) return this.#nothing;
    return isCurrent && isSameList(recent, this.#last.entities) ? this.#last : this.#answer(recent);
  }

  #answer(entities: readonly Entity[]): Matches {
    this.#last = new Matches(entities.slice(), this.#members);
    this.#lastVersion = this.#members.version;
    return this.#last;
  }

  /** Walks the logs rather than the members, so entities that stay still cost nothing. */
  #findRecent(since: number): readonly Entity[] {
    const logs = this.#groups[0];
    empty(this.#recent);
    for (let i = 0; i < logs.length; i++) {
      for (let entity = logs[i].firstAfter(since); entity !== NO_ENTITY; entity = logs[i].next(entity)) {
        const alreadySeen = isRecent(entity, logs, i, since);
        if (!alreadySeen && this.#members.has(entity) && this.#passesOtherGroups(entity, since)) this.#recent.push(entity);
      }
    }
    return this.#recent;
  }

  #passesOtherGroups(entity: Entity, since: number): boolean {
    for (let i = 1; i < this.#groups.length; i++) {
      if (!isRecent(entity, this.#groups[i], this.#groups[i].length, since)) return false;
    }
    return true;
  }
}

function isSameList(a: readonly Entity[], b: readonly Entity[]): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

function isRecent(entity: Entity, logs: readonly ChangeLog[], logCount: number, since: number): boolean {
  for (let i = 0; i < logCount; i++) if (logs[i].isAfter(entity, since)) return true;
  return false;
}
