import { inspect } from 'node:util';
import pLimit from 'p-limit';
import { App } from '../../engine/app/app.ts';
import { Warn } from '../../engine/app/warnings.ts';
import { describeFault, type Fault, TransomError } from '../../engine/error.ts';
import { LevelError } from '../../systems/levels/level-fault.ts';
import type { Revised } from '../../systems/net/handshake.ts';
import type { Hello } from '../../systems/net/protocol.ts';
import { CHECKPOINT_SECONDS } from '../../systems/net/server/checkpoints.ts';
import type { SavedWorld } from '../../systems/net/server/saved-world.ts';
import type { Line, Seat } from '../../systems/net/server/seat.ts';
import { SharedWorld } from '../../systems/net/server/shared-world.ts';
import { Lease } from './database/lease.ts';
import { keepPlayer, type PlayerRecord } from './database/players.ts';
import type { Hosting } from './hosting.ts';
import { BUSY } from './refusal.ts';

const NOT_REVISED = 'The revision was not kept. Joining again starts the world from its last checkpoint.';

/** A shared world and its place in the database. It knows no socket. */
export class HostedWorld {
  readonly name: string;
  readonly shared: SharedWorld;
  readonly lease: Lease;
  /** Why it cannot go on. It may be half-way through a step, so it is never saved again. */
  failure: Fault | undefined;
  readonly #hosting: Hosting;
  readonly #inTurn = pLimit(1);
  /** By player, the last seats of those whose places the database may not have had when it was asked. */
  readonly #departed = new Map<string, { readonly seat: Seat; isKept: boolean }>();
  #arriving = 0;

  /** Throws `BUSY` if another room has it. */
  static async open(hosting: Hosting, name: string, room: string): Promise<HostedWorld> {
    const lease = await Lease.take(hosting.database, name, room);
    if (!lease) throw new TransomError(BUSY);
    const renewing = setInterval(() => lease.renew().catch(() => {}), CHECKPOINT_SECONDS * 1000);
    const app = new App();
    app.world.insertResource(Warn, (fault) => hosting.log('warning', `${name}: ${describeFault(fault)}`));
    let from: string | SavedWorld | undefined;
    try {
      from = await lease.load();
      await hosting.equip(app);
      const shared = await SharedWorld.start(app, { file: hosting.file, from, hops: hosting.hops, keep: (all) => lease.keep(all) });
      return new HostedWorld(hosting, name, shared, lease);
    } catch (error) {
      app.dispose();
      await lease.release().catch(() => {});
      if (error instanceof LevelError && typeof from === 'object') throw cannotResume(name, error);
      throw error instanceof TransomError ? error : new TransomError(blameGame(hosting, name, error));
    } finally {
      clearInterval(renewing);
    }
  }

  private constructor(hosting: Hosting, name: string, shared: SharedWorld, lease: Lease) {
    this.#hosting = hosting;
    this.name = name;
    this.shared = shared;
    this.lease = lease;
  }

  get isBusy(): boolean {
    return this.shared.seats.size + this.#arriving + this.#inTurn.activeCount > 0;
  }

  /** Runs what may call the game's code. If that throws, the world has failed. */
  guard(work: () => void): void {
    try {
      if (!this.failure) work();
    } catch (error) {
      this.#fail(error);
    }
  }

  requireRoomFor(player: string): void {
    const { maxPlayers } = this.#hosting;
    if (this.shared.seats.has(player) || this.shared.seats.size < maxPlayers) return;
    const message = `The world is full: it takes ${maxPlayers} at a time.`;
    throw new TransomError({ code: 'world-full', message, fix: 'Try again when someone has left.' });
  }

  async join(player: PlayerRecord, hello: Hello, line: Line): Promise<Seat> {
    const { id, name } = player;
    this.#arriving++;
    try {
      await keepPlayer(this.#hosting.database, player);
      const kept = await this.lease.placeOf(id);
      this.requireRoomFor(id);
      return this.shared.join({ id, name, place: this.#departed.get(id)?.seat.place ?? kept }, hello, line);
    } finally {
      this.#arriving--;
      this.#forgetDeparted();
    }
  }

  leave(seat: Seat): void {
    const departure = { seat, isKept: false };
    this.#departed.set(seat.identity.id, departure);
    const noteKept = (): void => {
      departure.isKept = true;
      this.#forgetDeparted();
    };
    // After a failure the place goes with the next checkpoint, which also reports it.
    this.guard(() => void this.shared.leave(seat).then(noteKept, () => {}));
  }

  revise(text: string, expected: number | null): Promise<Revised> {
    return this.#inTurn(async () => {
      const { number } = this.shared.revision;
      if (expected !== null && expected !== number) {
        const message = `The world is at revision ${number}, not ${expected}.`;
        throw new TransomError({ code: 'stale-revision', message, fix: 'Look at what has changed, and send it again.' });
      }
      try {
        return { world: this.name, ...(await this.shared.revise(text, () => this.#tryStep())) };
      } catch (error) {
        if (!(error instanceof TransomError)) this.#fail(error);
        if (this.failure) throw new TransomError({ ...this.failure, fix: NOT_REVISED });
        throw this.shared.revision.number === number || this.lease.isLost ? error : notKept(number + 1, error as TransomError);
      }
    });
  }

  /** Saves it if it is sound, and lets it go. Says whether nothing was lost that could have been saved. */
  async close(): Promise<boolean> {
    // Revisions that have been asked for end first.
    await this.#inTurn(() => {});
    let isSaved = true;
    try {
      if (!this.failure && !this.lease.isLost) await this.shared.flush();
    } catch (error) {
      isSaved = false;
      this.#hosting.log('error', `${this.name}: The last checkpoint was not kept. ${(error as Error).message}`);
    }
    await this.lease.release().catch(() => {});
    this.guard(() => this.shared.app.dispose());
    return isSaved;
  }

  /** A revision that the game cannot run must not be kept, for the world would then never load to be put right. */
  #tryStep(): void {
    this.guard(() => this.shared.app.update());
    if (this.failure) throw new TransomError(this.failure);
  }

  #fail(error: unknown): void {
    this.failure ??= blameGame(this.#hosting, this.name, error);
    try {
      this.shared.app.dispose();
    } catch (another) {
      this.#hosting.log('error', inspect(another));
    }
  }

  #forgetDeparted(): void {
    if (this.#arriving > 0) return;
    for (const [id, { isKept }] of this.#departed) if (isKept) this.#departed.delete(id);
  }
}

/** The trace is for the author alone. */
function blameGame({ log }: Hosting, name: string, error: unknown): Fault {
  log('error', `${name}: ${inspect(error)}`);
  const message = `The world has stopped, because the game threw ${String(error).split('\n')[0]}.`;
  return { code: 'world-failed', message, fix: 'Tell its author. Joining again starts it from its last checkpoint.' };
}

function cannotResume(name: string, { errors }: LevelError): TransomError {
  const message = `The world "${name}" does not load as it was saved: ${describeFault(errors[0])}`;
  const fix = 'Put back the file or the component that it needs until a revision has done away with that, or start on new data.';
  return new TransomError({ code: 'cannot-resume', message, fix });
}

function notKept(revision: number, { fault }: TransomError): TransomError {
  const message = `Revision ${revision} is being played, but has not been kept. ${fault.message}`;
  return new TransomError({
    code: 'revision-not-kept',
    message,
    fix: 'It will be once the database is back. Until then a crash undoes it.',
  });
}
