import { computed, effect, type ReadonlySignal, signal } from '@preact/signals';
import { Unsaved } from '../../../components/level.ts';
import type { Fault } from '../../../engine/error.ts';
import { sleep } from '../../../engine/sleep.ts';
import { searchForFlaws } from '../../../systems/checks/find-flaws.ts';
import type { Flaw, Search } from '../../../systems/checks/flaw.ts';
import type { LevelFault } from '../../../systems/levels/level-fault.ts';
import { rootOf } from '../../../systems/transform/hierarchy.ts';
import type { EntryId } from '../document/entry.ts';
import type { LevelDocument } from '../document/level-document.ts';
import type { Editor } from '../editor.ts';
import { modelsOf } from '../edits/models.ts';
import { listedAs } from '../edits/references.ts';

export type Severity = 'error' | 'warning';

export interface Problem {
  readonly severity: Severity;
  readonly fault: Fault;
  /** Nothing for a fault in the level as a whole, or in what the game spawned. */
  readonly entry: EntryId | undefined;
}

/** Milliseconds. The world is looked over once the editing has paused, a slice at a time so that the page stays live. */
const PAUSE = 300;
const SLICE = 10;
const UNLINKED = 'unlinked-aperture';

/** What `transom check` would say of the level as it stands. */
export class Problems {
  /** Errors first. */
  readonly all: ReadonlySignal<readonly Problem[]>;
  /** The worst that each entry has. */
  readonly marks: ReadonlySignal<ReadonlyMap<EntryId | undefined, Severity>>;
  readonly #flaws = signal<readonly Problem[]>([]);
  readonly #editor: Editor;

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
      const outdated = new AbortController();
      if (editor.mode.value === 'editing') void sleep(PAUSE, outdated.signal).then(() => this.lookOver(outdated.signal));
      return () => outdated.abort();
    });
    editor.app.onDispose(stop);
  }

  /** Once it is `outdated`, it stops and leaves the list as it was. */
  async lookOver(outdated: AbortSignal = this.#editor.app.disposed): Promise<void> {
    const { world, live } = this.#editor;
    const flaws = await inSlices(searchForFlaws(world), outdated);
    if (outdated.aborted) return;
    this.#flaws.value = flaws
      .filter(({ subject }) => world.isAlive(subject) && !world.has(rootOf(world, subject), Unsaved))
      .map((fault) => ({ severity: 'warning', fault, entry: live.entryOf(fault.subject) }));
  }
}

async function inSlices(search: Search, outdated: AbortSignal): Promise<Flaw[]> {
  while (!outdated.aborted) {
    for (const end = performance.now() + SLICE; performance.now() < end; ) {
      const { done, value } = search.next();
      if (done) return value;
    }
    await sleep(0, outdated);
  }
  return [];
}

function entryOf(document: LevelDocument, levelFile: string, { file, entity, field }: LevelFault): EntryId | undefined {
  const [model] = file === levelFile ? [] : modelsOf(document, levelFile, file);
  if (model) return (document.meant(`${model.key}/${entity}`) ?? document.meant(entity) ?? model).id;
  if (typeof entity === 'number') return document.entries[entity]?.id;
  if (entity === undefined) return document.listed.find(({ node, key }) => node && field?.startsWith(`nodes.${key}.`))?.id;
  return (listedAs(document, entity) ?? document.entries.find(({ json }) => json.name === entity))?.id;
}
