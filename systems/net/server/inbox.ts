import { type Command, NO_COMMAND } from '../commands.ts';

/** Two seconds' worth. A client that sends faster than time passes gains nothing: the surplus is folded away. */
const MOST_QUEUED = 120;
/** Commands kept in hand against a late message, and the most that may be before a moving player is hurried. */
const SPARE = 2;
const MOST_SPARE = 8;
/** Steps over which the fewest in hand is found. */
const WINDOW = 120;
/** Steps for which a silent client is taken to be doing what it was. */
const PATIENCE = 15;

interface Numbered {
  readonly number: number;
  readonly command: Command;
}

/**
 * Evens out one client's commands into one for each step. A step with none to obey, or with two, spoils the client's prediction unless
 * the player is standing still. So the queue's length is adjusted then, to just cover the lateness that has been seen.
 */
export class Inbox {
  /** The number of the latest command that has been obeyed. */
  ack = -1;
  readonly #queue: Numbered[] = [];
  #latest = NO_COMMAND;
  #silence = 0;
  #steps = 0;
  #fewest = Infinity;
  /** How many more commands are in hand than need be. */
  #surplus = -SPARE;

  put(first: number, commands: readonly Command[]): void {
    for (const [place, command] of commands.entries()) this.#queue.push({ number: first + place, command });
    while (this.#queue.length > MOST_QUEUED) this.#fold();
  }

  /** `isStill` says that the avatar is not moving. */
  take(isStill: boolean): Command {
    this.#measure();
    const [next] = this.#queue;
    if (!next) return this.#guess();
    const isResting = isStill && isIdle(this.#latest) && isIdle(next.command);
    if (this.#surplus < 0 && isResting) {
      this.#adjust(1);
      return { ...NO_COMMAND, pitch: this.#latest.pitch };
    }
    if (this.#queue.length > 1 && this.#surplus > (isResting ? 0 : MOST_SPARE)) {
      this.#adjust(-1);
      this.#fold();
    }
    ({ number: this.ack, command: this.#latest } = this.#queue.shift() as Numbered);
    this.#silence = 0;
    return this.#latest;
  }

  #measure(): void {
    this.#fewest = Math.min(this.#fewest, this.#queue.length);
    if (++this.#steps % WINDOW > 0) return;
    this.#surplus = this.#fewest - 1 - SPARE;
    this.#fewest = Infinity;
  }

  #adjust(commands: number): void {
    this.#surplus += commands;
    this.#fewest += commands;
  }

  #guess(): Command {
    if (++this.#silence > PATIENCE) this.#latest = { ...NO_COMMAND, pitch: this.#latest.pitch };
    return { ...this.#latest, turn: 0, struck: 0 };
  }

  /** Makes one of the first two. A step of walking is lost, but no turn and no press. */
  #fold(): void {
    const [{ command: first }, { number, command }] = this.#queue;
    this.#queue.splice(0, 2, { number, command: { ...command, turn: first.turn + command.turn, struck: first.struck | command.struck } });
  }
}

function isIdle({ right, back, held, struck }: Command): boolean {
  return right === 0 && back === 0 && held === 0 && struck === 0;
}
