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
    return new MatchIterator(this.entities, this.#members, this.#version);
  }
}

class MatchIterator implements Iterator<Entity> {
  readonly #entities: readonly Entity[];
  readonly #members: MemberSet;
  readonly #version: number;
  #index = 0;

  constructor(entities: readonly Entity[], members: MemberSet, version: number) {
    this.#entities = entities;
    this.#members = members;
    this.#version = version;
  }

  next(): IteratorResult<Entity> {
    const entities = this.#entities;
    if (this.#members.version !== this.#version) {
      while (this.#index < entities.length && !this.#members.has(entities[this.#index])) this.#index++;
    }
    const done = this.#index >= entities.length;
    // One shape of result from one place, so that the optimiser need not allocate it.
    return { done, value: done ? NO_ENTITY : entities[this.#index++] } as IteratorResult<Entity>;
  }
}

/** One query's state in one world. */
export class Matcher {
  readonly #members: MemberSet;
  /** An entity must be recent in at least one log of each group. */
  readonly #groups: readonly (readonly ChangeLog[])[];
  readonly #nothing: Matches;
  #everything: Matches;
  #everythingVersion = -1;

  constructor(members: MemberSet, groups: readonly (readonly ChangeLog[])[]) {
    this.#members = members;
    this.#groups = groups;
    this.#nothing = this.#everything = new Matches([], members);
  }

  match(since: number): Matches {
    if (this.#groups.length > 0) return this.#matchRecent(since);
    if (this.#everythingVersion !== this.#members.version) {
      this.#everything = new Matches(this.#members.entities.slice(), this.#members);
      this.#everythingVersion = this.#members.version;
    }
    return this.#everything;
  }

  /** Walks the logs rather than the members, so entities that stay still cost nothing. */
  #matchRecent(since: number): Matches {
    const logs = this.#groups[0];
    let found: Entity[] | undefined;
    for (let i = 0; i < logs.length; i++) {
      for (let entity = logs[i].firstAfter(since); entity !== NO_ENTITY; entity = logs[i].next(entity)) {
        const alreadySeen = isRecent(entity, logs, i, since);
        if (alreadySeen || !this.#members.has(entity) || !this.#passesOtherGroups(entity, since)) continue;
        if (found) found.push(entity);
        else found = [entity];
      }
    }
    return found ? new Matches(found, this.#members) : this.#nothing;
  }

  #passesOtherGroups(entity: Entity, since: number): boolean {
    for (let i = 1; i < this.#groups.length; i++) {
      if (!isRecent(entity, this.#groups[i], this.#groups[i].length, since)) return false;
    }
    return true;
  }
}

function isRecent(entity: Entity, logs: readonly ChangeLog[], logCount: number, since: number): boolean {
  for (let i = 0; i < logCount; i++) if (logs[i].isAfter(entity, since)) return true;
  return false;
}
