import { computed, effect, type ReadonlySignal, signal } from '@preact/signals';
import { Unsaved } from '../../../components/level.ts';
import type { Fault } from '../../../engine/error.ts';
import { findFlaws } from '../../../systems/checks/find-flaws.ts';
import type { LevelFault } from '../../../systems/levels/level-fault.ts';
import { rootOf } from '../../../systems/transform/hierarchy.ts';
import type { EntryId } from '../document/entry.ts';
import type { LevelDocument } from '../document/level-document.ts';
import type { Editor } from '../editor.ts';
import { modelsOf } from '../edits/models.ts';
import { targetOf } from '../edits/references.ts';

export type Severity = 'error' | 'warning';

export interface Problem {
  readonly severity: Severity;
  readonly fault: Fault;
  /** Nothing for a fault in the level as a whole, or in what the game spawned. */
  readonly entry: EntryId | undefined;
}

/** Looking the world over holds up the page, so it waits for a pause in the editing: this long, or this many times as long as it took. */
const PAUSE = { milliseconds: 300, looks: 5 };
const UNLINKED = 'unlinked-aperture';

/** What `transom check` would say of the level as it stands. */
export class Problems {
  /** Errors first. */
  readonly all: ReadonlySignal<readonly Problem[]>;
  /** The worst that each entry has. */
  readonly marks: ReadonlySignal<ReadonlyMap<EntryId | undefined, Severity>>;
  readonly #flaws = signal<readonly Problem[]>([]);
  readonly #editor: Editor;
  #pause = PAUSE.milliseconds;

  constructor(editor: Editor) {
    this.#editor = editor;
    this.all = computed(() => {
      const { document, errors, warnings } = editor.live.verdict.value;
      const listing = document.withNodes(editor.live.nodes.listed.value);
      const as = (severity: Severity) => (fault: LevelFault) => ({ severity, fault, entry: entryOf(listing, editor.live.file, fault) });
      const read = [...errors.map(as('error')), ...warnings.map(as('warning'))];
      // Reading a level finds its unlinked apertures too, unless it has a model.
      const unlinked = new Set(read.flatMap(({ fault, entry }) => (fault.code === UNLINKED ? [entry] : [])));
      return [...read, ...this.#flaws.value.filter(({ fault, entry }) => fault.code !== UNLINKED || !unlinked.has(entry))];
    });
    this.marks = computed(() => new Map(this.all.value.toReversed().map(({ entry, severity }) => [entry, severity])));
    const stop = effect(() => {
      void editor.live.landings.value;
      const timer = editor.mode.value === 'editing' ? setTimeout(() => this.lookOver(), this.#pause) : undefined;
      return () => clearTimeout(timer);
    });
    editor.app.onDispose(stop);
  }

  lookOver(): void {
    const { world, live } = this.#editor;
    const began = performance.now();
    this.#flaws.value = findFlaws(world).flatMap((fault): Problem[] => {
      const entry = live.entryOf(fault.subject);
      return world.has(rootOf(world, fault.subject), Unsaved) ? [] : [{ severity: 'warning', fault, entry }];
    });
    this.#pause = Math.max(PAUSE.milliseconds, PAUSE.looks * (performance.now() - began));
  }
}

function entryOf(document: LevelDocument, levelFile: string, { file, entity, field }: LevelFault): EntryId | undefined {
  const [model] = file === levelFile ? [] : modelsOf(document, levelFile, file);
  if (model) return (document.meant(`${model.key}/${entity}`) ?? document.meant(entity) ?? model).id;
  if (typeof entity === 'number') return document.entries[entity]?.id;
  if (entity === undefined) return document.listed.find(({ node, key }) => node && field?.startsWith(`nodes.${key}.`))?.id;
  return (document.meant(entity) ?? targetOf(document, entity)?.entry ?? document.entries.find(({ json }) => json.name === entity))?.id;
}
