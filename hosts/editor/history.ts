import { computed, signal } from '@preact/signals';
import type { EntryId } from './document/entry.ts';
import type { LevelDocument } from './document/level-document.ts';

export interface Version {
  readonly document: LevelDocument;
  readonly selection: readonly EntryId[];
}

interface Step {
  /** Worded to follow "Undo": "move crate". */
  readonly label: string;
  readonly before: Version;
  readonly after: Version;
}

const MOST_STEPS = 1000;

/** The edits that can be undone, and those that can be done again. */
export class History {
  readonly #done = signal<readonly Step[]>([]);
  readonly #undone = signal<readonly Step[]>([]);
  /** Nothing when there is no such step. */
  readonly undoLabel = computed(() => this.#done.value.at(-1)?.label);
  readonly redoLabel = computed(() => this.#undone.value.at(-1)?.label);

  record(step: Step): void {
    this.#done.value = [...this.#done.value.slice(1 - MOST_STEPS), step];
    this.#undone.value = [];
  }

  undo(): Version | undefined {
    return shift(this.#done, this.#undone)?.before;
  }

  redo(): Version | undefined {
    return shift(this.#undone, this.#done)?.after;
  }

  clear(): void {
    this.#done.value = this.#undone.value = [];
  }
}

function shift(from: { value: readonly Step[] }, to: { value: readonly Step[] }): Step | undefined {
  const step = from.value.at(-1);
  if (step) [from.value, to.value] = [from.value.slice(0, -1), [...to.value, step]];
  return step;
}
