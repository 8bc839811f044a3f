import type { App } from '../../../engine/app/app.ts';
import { AfterStep, PreUpdate, Render } from '../../../engine/app/frame.ts';
import { Time, Timing } from '../../../engine/app/time.ts';
import { Warn } from '../../../engine/app/warnings.ts';
import { type Entity, NO_ENTITY } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { untilLoaded } from '../../assets/until-loaded.ts';
import { LevelError, type LevelFault } from '../../levels/level-fault.ts';
import { editionOf, type LoadedLevel, reclaimEntities } from '../../levels/load-level.ts';
import { openSource } from '../../levels/open-level.ts';
import { restoreWorld } from '../../saves/restore-world.ts';
import { stageRevision } from '../../staging/stage-revision.ts';
import { actionNames } from '../commands.ts';
import { Obey, sharedPlay } from '../plugin.ts';
import { DEFAULT_HOPS, PROTOCOL, STEPS_PER_UPDATE } from '../protocol.ts';
import { sharedTypes, signatureOf } from '../shared-types.ts';
import { Checkpoints, type Keep } from './checkpoints.ts';
import { Journal } from './journal.ts';
import { Ledger } from './ledger.ts';
import { withoutLostNodes } from './lost-nodes.ts';
import { publish } from './publish.ts';
import { agreeHops } from './read-message.ts';
import { Roster } from './roster.ts';
import { joinRows, type Revision, type SavedWorld } from './saved-world.ts';
import { type Identity, type Line, Seat } from './seat.ts';

export interface SharedWorldOptions {
  /** What faults call the level. Its paths are relative to the App's own folder. */
  readonly file: string;
  /** The level's text for a new world, or else all that was kept of one. */
  readonly from: string | SavedWorld;
  /** The most that a client may have. */
  readonly hops?: number;
  readonly keep: Keep;
}

/** An App that players share, and that has the last word. It knows no socket and no database: a host gives it those, and runs the App. */
export class SharedWorld {
  readonly app: App;
  readonly #level: LoadedLevel;
  readonly #hops: number;
  readonly #run = crypto.randomUUID();
  readonly #ledger: Ledger;
  readonly #roster: Roster;
  readonly #checkpoints: Checkpoints;
  #revision: Revision;
  #revising: Promise<unknown> = Promise.resolve();
  #tick = 0;
  #nextUpdate = 0;

  /** The App needs `corePlugins`, a way to read files, `sharedPlay` and then the game's plugin. Resolves once the start is kept. */
  static async start(app: App, options: SharedWorldOptions): Promise<SharedWorld> {
    const { file, from } = options;
    await app.addPlugins(sharedPlay);
    const revision = typeof from === 'string' ? { number: 1, text: from } : from.revision;
    const level = await openSource(app, revision.text, { file, from: '' }, app.disposed);
    if (typeof from !== 'string') await resume(app, level, from);
    const shared = new SharedWorld(app, level, revision, options);
    await shared.#checkpoints.write([], typeof from === 'string' ? revision : undefined);
    return shared;
  }

  private constructor(app: App, level: LoadedLevel, revision: Revision, { from, hops = DEFAULT_HOPS, keep }: SharedWorldOptions) {
    const { world } = app;
    const edition = editionOf(world, level, 'SharedWorld');
    const journal = new Journal(world, edition, typeof from === 'string' ? undefined : from.rows);
    this.app = app;
    this.#level = level;
    this.#revision = revision;
    this.#hops = hops;
    this.#ledger = new Ledger(world);
    this.#roster = new Roster(world, edition, journal);
    this.#checkpoints = new Checkpoints(world, journal, this.#roster, keep);
    this.#roster.embody();
    this.#addSystems();
  }

  /** The version of the level that is being played. */
  get revision(): Revision {
    return this.#revision;
  }

  get warnings(): readonly LevelFault[] {
    return this.#level.warnings;
  }

  /** By the id of the player, with those whose connections have dropped. */
  get seats(): ReadonlyMap<string, Seat> {
    return this.#roster.seats;
  }

  /**
   * Welcomes a client, or throws a `TransomError` that says why it cannot be served. A player who has a seat already gets the same one,
   * and its former `line` is sent nothing more.
   */
  join(identity: Identity, hello: unknown, line: Line): Seat {
    const { world } = this.app;
    const hops = agreeHops(hello, this.#hops);
    const seat = this.#roster.seats.get(identity.id) ?? new Seat(identity, this.#ledger);
    this.#roster.seats.set(identity.id, seat);
    seat.disconnect();
    Object.assign(seat, { line, hops });
    const components = Object.fromEntries(sharedTypes(world).map((type) => [type.name, signatureOf(type)]));
    line.send({ type: 'welcome', protocol: PROTOCOL, hops, run: this.#run, components, actions: actionNames(world) });
    return seat;
  }

  /** Takes the avatar away at once, and resolves when its place has been kept. Until then only `seat.place` has that. */
  leave(seat: Seat): Promise<void> {
    if (this.seats.get(seat.identity.id) !== seat) return Promise.resolve();
    const written = this.#checkpoints.write([seat]);
    this.#roster.remove(seat);
    return written;
  }

  /** Resolves when everything, as it is now, has been kept. */
  flush(): Promise<void> {
    return this.#checkpoints.write(this.seats.values());
  }

  /**
   * Lands a new version of the level whole, between two steps, and resolves once that has been kept. If it throws a `LevelError` or
   * another `TransomError` before landing, nothing has changed. Calls take turns. `tryOut` is called between landing and keeping, and
   * if that throws the App must be given up unsaved.
   */
  revise(text: string, tryOut?: () => void): Promise<{ readonly revision: number; readonly warnings: readonly LevelFault[] }> {
    const revised = this.#revising.then(async () => {
      const { warnings } = await (await stageRevision(this.app, this.#level, new TextEncoder().encode(text))).commit();
      const revision = { number: this.#revision.number + 1, text };
      this.#revision = revision;
      this.#roster.embody();
      tryOut?.();
      await this.#checkpoints.write(this.seats.values(), revision);
      return { revision: revision.number, warnings };
    });
    this.#revising = revised.catch(() => {});
    return revised;
  }

  #addSystems(): void {
    const embodyPlayers = (): void => this.#roster.embody();
    const obeyCommands = (): void => this.#roster.obeyCommands();
    const barDeniedLinks = (): void => this.#roster.barDeniedLinks();
    const countStep = (): number => ++this.#tick;
    const sendAndSave = (world: World): void => this.#sendAndSave(world);
    this.app.addSystems(PreUpdate, [keepPace, embodyPlayers]);
    this.app.addSystems(Obey, [obeyCommands, barDeniedLinks], { chain: true });
    this.app.addSystems(AfterStep, [this.#ledger.noteCrossings, countStep]);
    this.app.addSystems(Render, sendAndSave, { late: true });
  }

  #sendAndSave(world: World): void {
    this.#roster.despawnFallen();
    // An avatar that this frame despawned comes back before its client can miss it.
    this.#roster.embody();
    this.#checkpoints.advance(world.resource(Time).delta);
    if (this.#tick < this.#nextUpdate) return;
    this.#nextUpdate = this.#tick - (this.#tick % STEPS_PER_UPDATE) + STEPS_PER_UPDATE;
    publish(world, this.#ledger, this.#roster, this.#tick);
  }
}

/** The level has been opened as it was revised, so the game has started as it did before. The save then replaces all that. */
async function resume(app: App, level: LoadedLevel, { rows }: SavedWorld): Promise<void> {
  const edition = editionOf(app.world, level, 'SharedWorld');
  const byPlace = await restore(app, rows).catch((error: unknown) => {
    if (!(error instanceof LevelError && error.errors.some(({ code }) => code === 'unknown-node'))) throw error;
    return restore(app, withoutLostNodes(app.world, level.entities, rows));
  });
  const entities = edition.reading.drafts.map(({ index }) => byPlace.get(index) ?? NO_ENTITY);
  reclaimEntities(app.world, edition, edition.reading, entities);
  await untilLoaded(app);
}

/** Gives the entities by their places in the revision. */
async function restore(app: App, rows: SavedWorld['rows']): Promise<Map<number | undefined, Entity>> {
  const { save, places } = joinRows(rows);
  const { entities } = await restoreWorld(app, save, { file: 'The saved world' });
  return new Map(places.map((place, index) => [place, entities[index]]));
}

/** Clients step as real time passes, and would run ahead of a world that was slowed or paused. */
function keepPace(world: World): void {
  if (world.resource(Timing).speed === 1) return;
  world.configure(Timing, { speed: 1 });
  world.resource(Warn)({ code: 'shared-speed', field: 'Timing.speed', message: 'A shared world runs only at 1.', fix: 'Leave it so.' });
}
