import { Warn } from '../../../engine/app/warnings.ts';
import type { World } from '../../../engine/ecs/world.ts';
import type { Journal } from './journal.ts';
import type { Roster } from './roster.ts';
import { type Checkpoint, overlay, type Revision } from './saved-world.ts';
import type { Seat } from './seat.ts';

/** Resolves once the checkpoint would survive a crash. Calls take turns, and what one fails to keep is given to the next. */
export type Keep = (checkpoint: Checkpoint) => Promise<void>;

/** Seconds between checkpoints of everything that moves, and so about the most motion that a crash can lose. */
export const CHECKPOINT_SECONDS = 2;

/** Seconds for which travels are gathered, so that a crowd in a doorway makes few writes. */
const TRAVEL_SECONDS = 0.1;

const NOTHING: Checkpoint = { rows: new Map(), places: new Map() };

/** Decides when a world is written down, and tells each player once their travel has been. */
export class Checkpoints {
  readonly #world: World;
  readonly #journal: Journal;
  readonly #roster: Roster;
  readonly #keep: Keep;
  readonly #travelers = new Set<Seat>();
  /** What has been noted and not yet kept. */
  #owed = NOTHING;
  #writing: Promise<unknown> = Promise.resolve();
  #underway = 0;
  #sinceAny = 0;
  #sinceWhole = 0;

  constructor(world: World, journal: Journal, roster: Roster, keep: Keep) {
    this.#world = world;
    this.#journal = journal;
    this.#roster = roster;
    this.#keep = keep;
  }

  /** Call it after each frame. */
  advance(seconds: number): void {
    for (const [seat, avatar] of this.#roster.seated()) if (seat.noteTravel(this.#world, avatar)) this.#travelers.add(seat);
    this.#sinceAny += seconds;
    this.#sinceWhole += seconds;
    const isWhole = this.#sinceWhole >= CHECKPOINT_SECONDS;
    if (this.#underway > 0 || !(isWhole || (this.#travelers.size > 0 && this.#sinceAny >= TRAVEL_SECONDS))) return;
    if (isWhole) this.#sinceWhole = 0;
    this.write(isWhole ? this.#roster.seats.values() : this.#travelers).catch((error: Error) => this.#warn(error));
  }

  /** Notes the world and these players' places now, and resolves when they have been kept. */
  write(seats: Iterable<Seat>, revision?: Revision): Promise<void> {
    const { keys } = this.#journal;
    const places = new Map<string, string>();
    const travels = new Map<Seat, number>();
    for (const seat of [...seats]) {
      this.#roster.notePlace(seat, keys);
      if (seat.place !== undefined) places.set(seat.identity.id, seat.place);
      if (this.#travelers.delete(seat)) travels.set(seat, seat.travels);
    }
    this.#owed = overlay(this.#owed, { revision, rows: this.#journal.take(), places });
    this.#sinceAny = 0;
    this.#underway++;
    const written = this.#writing.then(() => this.#pay(travels)).finally(() => this.#underway--);
    this.#writing = written.catch(() => {});
    return written;
  }

  async #pay(travels: ReadonlyMap<Seat, number>): Promise<void> {
    const checkpoint = this.#owed;
    this.#owed = NOTHING;
    try {
      if (checkpoint !== NOTHING) await this.#keep(checkpoint);
    } catch (error) {
      this.#owed = overlay(checkpoint, this.#owed);
      for (const seat of travels.keys()) this.#travelers.add(seat);
      this.#sinceAny = TRAVEL_SECONDS - CHECKPOINT_SECONDS;
      throw error;
    }
    for (const [seat, count] of travels) seat.line?.send({ type: 'saved', travels: count });
  }

  #warn({ message }: Error): void {
    const fix = 'Play goes on, and it will be tried again. Until it succeeds, a crash would lose all since the last checkpoint.';
    this.#world.resource(Warn)({ code: 'checkpoint-failed', message: `The world could not be saved: ${message}`, fix });
  }
}
