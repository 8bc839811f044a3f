import { batch, type Signal, signal } from '@preact/signals';
import { Placement } from '../../components/model.ts';
import { PartOf } from '../../components/room.ts';
import type { App } from '../../engine/app/app.ts';
import { Update } from '../../engine/app/frame.ts';
import { type Entity, NO_ENTITY } from '../../engine/ecs/entity.ts';
import { changed, query } from '../../engine/ecs/query.ts';
import type { World } from '../../engine/ecs/world.ts';
import { TransomError } from '../../engine/error.ts';
import { LEVEL_FORMAT } from '../../systems/levels/format.ts';
import { LevelError, type LevelReport } from '../../systems/levels/level-fault.ts';
import { type Edition, editionOf, type LoadedLevel, reclaimEntities, survivorsOf } from '../../systems/levels/load-level.ts';
import { Keys } from '../../systems/saves/keys.ts';
import { levelText } from '../../systems/saves/level-text.ts';
import { restoreWorld } from '../../systems/saves/restore-world.ts';
import { saveWorld } from '../../systems/saves/save-world.ts';
import { type RevisionOptions, stageRevision } from '../../systems/staging/stage-revision.ts';
import type { EntryId } from './document/entry.ts';
import { LevelDocument } from './document/level-document.ts';
import { leaveOutFaults } from './edits/leave-out-faults.ts';
import { settingsRestorer } from './level-settings.ts';
import { ModelNodes } from './model-nodes.ts';
import { Previews } from './previews.ts';

/** What is wrong with one version. A fault's `entity` is a name, or a place in that version's entries. */
export interface Verdict extends LevelReport {
  readonly document: LevelDocument;
  /** Whether the world has it, or as much of it as is free of errors. */
  readonly isShown: boolean;
}

/** Leaving out one fault can bring another to light. */
const MOST_TRIES = 4;

const NewlyPlaced = query(changed(Placement));

/** Keeps a level in the running world equal to a document, by staged revisions, and says which entity each entry is. */
export class LiveLevel {
  /** The version that the world has. It trails the latest while that is staged, and lacks whatever no world could hold. */
  readonly shown: Signal<LevelDocument>;
  readonly verdict: Signal<Verdict>;
  readonly previews: Previews;
  readonly nodes: ModelNodes;
  /** Counts the changes that have landed, restorings too. Read it in whatever must follow the world's entities. */
  readonly landings = signal(0);
  readonly #app: App;
  readonly #level: LoadedLevel;
  readonly #edition: Edition;
  readonly #restoreSettings: ReturnType<typeof settingsRestorer>;
  #entryIds = new Map<Entity, EntryId>();
  #wanted: LevelDocument;
  #work: Promise<unknown> = Promise.resolve();

  constructor(app: App, level: LoadedLevel) {
    this.#app = app;
    this.#level = level;
    this.#edition = editionOf(app.world, level, 'editorPlugin');
    const { origin, drafts } = this.#edition.reading;
    this.#wanted = LevelDocument.parse(origin.text ?? levelText({ format: LEVEL_FORMAT, entities: drafts.map(({ json }) => json) }));
    this.shown = signal(this.#wanted);
    this.verdict = signal({ document: this.#wanted, isShown: true, errors: [], warnings: level.warnings });
    this.previews = new Previews(app.world);
    this.nodes = new ModelNodes(app.world);
    this.#restoreSettings = settingsRestorer(app.world, this.#wanted);
    this.#land(this.#wanted);
    // A model is also placed when its file changes, and when its room streams in.
    const listNewNodes = (world: World): void => {
      if (world.query(NewlyPlaced).length > 0) this.#listNodes(this.shown.peek());
    };
    app.addSystems(Update, listNewNodes);
  }

  /** What faults call the level, and what its paths are relative to. */
  get file(): string {
    return this.#edition.reading.origin.file;
  }

  /** Nothing for an entry that the world does not have yet, or that the game has despawned. */
  entityOf(id: EntryId): Entity | undefined {
    const { world } = this.#app;
    const place = this.shown.peek().placeOf(id);
    if (place === undefined) return this.nodes.entityOf(id);
    const entity = this.#edition.entities[place];
    return entity && world.isAlive(entity) && world.handle(entity).generation === this.#edition.generations[place] ? entity : undefined;
  }

  /** The entry of an entity, or of what it is a part of: a slab's `Interior`, scenery's `Model`. Nothing for what the game spawned. */
  entryOf(entity: Entity): EntryId | undefined {
    const id = this.#entryIds.get(entity);
    if (id !== undefined && this.entityOf(id) === entity) return id;
    const owner = this.#app.world.target(entity, PartOf);
    const whole = owner ? this.entryOf(owner) : undefined;
    return whole === undefined ? undefined : (this.nodes.idOf(whole, entity) ?? whole);
  }

  /** Versions that a later one overtakes are never staged. */
  show(document: LevelDocument): Promise<void> {
    this.#wanted = document;
    return this.#inTurn(() => (this.#wanted === document ? this.#revise(document) : undefined));
  }

  /** For when a model's file has changed. Left to itself, the world would place it without the level's `nodes`, and unchecked. */
  placeAfresh(path: string): Promise<void> {
    return this.#inTurn(() => this.#revise(this.#wanted, path));
  }

  /** Resolves when all that has been asked for so far has landed or failed. */
  async settled(): Promise<void> {
    await this.#work;
  }

  /** Remembers the whole world. The result takes it back there, and then makes whatever edits have come since. */
  checkpoint(): Promise<() => Promise<void>> {
    const { world } = this.#app;
    return this.#inTurn(() => {
      this.previews.takeBack();
      const save = saveWorld(world);
      const placesInSave = new Map(Array.from(new Keys(world).byEntity.keys(), (entity, place) => [entity, place]));
      const places = survivorsOf(world, this.#edition).map((entity) => placesInSave.get(entity ?? NO_ENTITY) ?? -1);
      const [document, { reading }] = [this.shown.peek(), this.#edition];
      const goBack = async (): Promise<void> => {
        this.previews.takeBack();
        const restored = await restoreWorld(this.#app, save);
        // What the game had despawned has come back as other entities, which the level must be told are its own.
        const entities = places.map((place) => restored.entities[place] ?? NO_ENTITY);
        reclaimEntities(world, this.#edition, reading, entities);
        this.#land(document);
        await this.#revise(this.#wanted);
      };
      return () => this.#inTurn(goBack);
    });
  }

  #inTurn<Result>(task: () => Result | Promise<Result>): Promise<Result> {
    const result = this.#work.then(task);
    this.#work = result.catch(() => {});
    return result;
  }

  /** A level with errors is halfway to being right, so it is shown as well as it can be: with ends that differ, or without a lost model. */
  async #revise(document: LevelDocument, changedFile?: string): Promise<void> {
    const report = await this.#attempt(document, { changedFile });
    const isShown = report.errors.length === 0 || (await this.#showWhatCanBe(document, changedFile));
    this.previews.takeBack();
    this.verdict.value = { document, isShown, ...report };
  }

  async #showWhatCanBe(document: LevelDocument, changedFile: string | undefined, tries = MOST_TRIES): Promise<boolean> {
    const { errors } = await this.#attempt(document, { changedFile, isLenient: true });
    if (errors.length === 0) return true;
    const rest = leaveOutFaults(document, this.file, errors);
    return rest !== document && tries > 1 && this.#showWhatCanBe(rest, changedFile, tries - 1);
  }

  async #attempt(document: LevelDocument, options: RevisionOptions): Promise<LevelReport> {
    const former = this.shown.peek();
    const formerPlaces = document.entries.map(({ id }) => former.placeOf(id));
    try {
      const change = await stageRevision(this.#app, this.#level, document.json, { ...options, formerPlaces });
      this.previews.takeBack();
      const { warnings } = await change.commit();
      this.#restoreSettings(former, document);
      this.#land(document);
      return { errors: [], warnings };
    } catch (error) {
      if (error instanceof LevelError) return { errors: [...error.errors], warnings: [...error.warnings] };
      if (error instanceof TransomError) return { errors: [{ ...error.fault, file: this.file }], warnings: [] };
      throw error;
    }
  }

  #land(document: LevelDocument): void {
    this.#entryIds = new Map(document.entries.map(({ id }, place) => [this.#edition.entities[place], id]));
    batch(() => {
      this.shown.value = document;
      this.#listNodes(document);
      this.landings.value++;
    });
  }

  #listNodes({ entries }: LevelDocument): void {
    this.nodes.list(entries, (id) => this.entityOf(id));
  }
}
