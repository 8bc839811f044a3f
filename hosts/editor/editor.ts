import { batch, computed, type ReadonlySignal, type Signal, signal } from '@preact/signals';
import type { App } from '../../engine/app/app.ts';
import { Clock } from '../../engine/app/time.ts';
import type { World } from '../../engine/ecs/world.ts';
import { TransomError } from '../../engine/error.ts';
import type { LoadedLevel } from '../../systems/levels/load-level.ts';
import type { EntryId } from './document/entry.ts';
import type { LevelDocument } from './document/level-document.ts';
import { History, type Version } from './history.ts';
import { LiveLevel } from './live-level.ts';

/** Gives the next version and, if it has made something to select, that. It throws a `TransomError` to refuse. */
export type Edit = (document: LevelDocument) => LevelDocument | Version;

/** The game's clock stands still except while `playing`. `switching` is the moment between, in which the world is saved or restored. */
export type Mode = 'editing' | 'switching' | 'playing';

export interface Notice {
  readonly kind: 'info' | 'error';
  readonly text: string;
}

/** What is being edited, with no page: every panel and tool reads these signals and calls these verbs. */
export class Editor {
  readonly app: App;
  readonly world: World;
  readonly live: LiveLevel;
  readonly history = new History();
  /** The latest version, which Save would write. */
  readonly document: ReadonlySignal<LevelDocument> = computed(() => this.#document.value.withNodes(this.live.nodes.listed.value));
  /** In the order of picking. */
  readonly selection: ReadonlySignal<readonly EntryId[]> = computed(() => {
    const [ids, document] = [this.#selection.value, this.document.value];
    // A node goes with no edit, when its model's file changes.
    return ids.every((id) => document.entry(id)) ? ids : ids.filter((id) => document.entry(id));
  });
  readonly mode: ReadonlySignal<Mode> = computed(() => this.#mode.value);
  /** The last thing that the author was told. */
  readonly notice = signal<Notice | null>(null);
  readonly #document: Signal<LevelDocument>;
  readonly #selection = signal<readonly EntryId[]>([]);
  readonly #mode = signal<Mode>('editing');
  #goBack: (() => Promise<void>) | undefined;

  constructor(app: App, level: LoadedLevel) {
    this.app = app;
    this.world = app.world;
    this.live = new LiveLevel(app, level);
    this.#document = signal(this.live.shown.peek());
    this.#enter('editing');
  }

  /** Makes one step that can be undone, and says whether it did. The label is worded to follow "Undo". It works during play too. */
  edit(label: string, edit: Edit): boolean {
    const before = { document: this.document.peek(), selection: this.selection.peek() };
    const result = this.#unlessRefused(() => edit(before.document)) ?? before.document;
    const after = 'document' in result ? result : { ...before, document: result };
    if (after.document === before.document) {
      this.live.previews.takeBack();
      return false;
    }
    batch(() => {
      this.history.record({ label, before, after });
      if (this.notice.peek()?.kind === 'error') this.notice.value = null;
      this.#goTo(after);
    });
    return true;
  }

  /** Starts afresh from this version, with nothing to undo. */
  open(document: LevelDocument): void {
    batch(() => {
      this.history.clear();
      this.#goTo({ document, selection: this.#selection.peek() });
    });
  }

  undo(): void {
    batch(() => this.#goTo(this.history.undo()));
  }

  redo(): void {
    batch(() => this.#goTo(this.history.redo()));
  }

  select(ids: readonly EntryId[]): void {
    const document = this.document.peek();
    this.#selection.value = [...new Set(ids)].filter((id) => document.entry(id));
  }

  /** `begin` is called once the world has been remembered, so whatever it does, such as placing the player, is taken back too. */
  async play(begin?: () => unknown): Promise<void> {
    if (this.#mode.peek() !== 'editing') return;
    this.#enter('switching');
    try {
      this.#goBack = await this.live.checkpoint();
      await begin?.();
      this.#enter('playing');
    } catch (error) {
      this.report(error);
      await this.#leavePlay();
    }
  }

  /** Goes back to the world as it was before play, with any edits that were made during it. */
  async stop(): Promise<void> {
    if (this.#mode.peek() === 'playing') await this.#leavePlay();
  }

  tell(text: string): void {
    this.notice.value = { kind: 'info', text };
  }

  report(error: unknown): void {
    if (!(error instanceof TransomError)) console.error(error);
    this.notice.value = { kind: 'error', text: error instanceof Error ? error.message : String(error) };
  }

  async #leavePlay(): Promise<void> {
    this.#enter('switching');
    await this.#goBack?.().catch((error: unknown) => this.report(error));
    this.#goBack = undefined;
    this.#enter('editing');
  }

  #enter(mode: Mode): void {
    this.world.resource(Clock).isHeld = mode !== 'playing';
    this.#mode.value = mode;
  }

  #goTo(version: Version | undefined): void {
    if (!version) return;
    this.#document.value = version.document;
    this.select(version.selection);
    this.live.show(version.document).catch((error: unknown) => this.report(error));
  }

  #unlessRefused<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      this.report(error);
      return undefined;
    }
  }
}
