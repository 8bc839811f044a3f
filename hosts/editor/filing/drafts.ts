import { isRecord } from '../../../engine/ecs/schema.ts';

/** Work that has not been saved. */
export interface Draft {
  /** The version of the file that the work began from. */
  readonly base: string;
  readonly text: string;
}

/** The parts of a browser that drafts need. Merely asking for a storage throws where it is blocked, so each is asked for as it is used. */
export interface DraftHost {
  /** Shared by all tabs, and lasts. */
  readonly localStorage: Storage;
  /** This tab's own, and outlives a reload. */
  readonly sessionStorage: Storage;
  /** Takes a lock until the tab closes, unless another tab has it. */
  claim(name: string): Promise<boolean>;
}

/** Keeps one tab's unsaved work on one level. Each tab has a slot of its own, and takes over one that a closed tab has left. */
export class Drafts {
  readonly #host: DraftHost;
  #slot: string | undefined;

  constructor(host: DraftHost) {
    this.#host = host;
  }

  /** Claims a slot, and gives what was left in it. It throws if storage is blocked. */
  async open(identity: string): Promise<Draft | undefined> {
    const { localStorage, sessionStorage } = this.#host;
    const prefix = `transom-draft ${identity} `;
    const own = sessionStorage.getItem(prefix);
    const keys = Array.from({ length: localStorage.length }, (_, place) => localStorage.key(place) ?? '');
    const left = keys.filter((key) => key.startsWith(prefix)).sort((a, b) => Number(b === own) - Number(a === own));
    for (const slot of [...left, prefix + crypto.randomUUID()]) {
      if (!(await this.#host.claim(slot))) continue;
      this.#slot = slot;
      sessionStorage.setItem(prefix, slot);
      return draftIn(localStorage.getItem(slot));
    }
    return undefined;
  }

  /** Nothing clears the slot. Says whether the work is now safe from a reload. */
  keep(draft: Draft | undefined): 'kept' | 'blocked' | 'full' {
    if (this.#slot === undefined) return draft ? 'blocked' : 'kept';
    try {
      if (draft) this.#host.localStorage.setItem(this.#slot, JSON.stringify(draft));
      else this.#host.localStorage.removeItem(this.#slot);
      return 'kept';
    } catch (error) {
      return (error as Error).name === 'QuotaExceededError' ? 'full' : 'blocked';
    }
  }
}

function draftIn(json: string | null): Draft | undefined {
  try {
    const draft: unknown = JSON.parse(json ?? 'null');
    const { base, text } = isRecord(draft) ? draft : { base: null, text: null };
    return typeof base === 'string' && typeof text === 'string' ? { base, text } : undefined;
  } catch {
    return undefined;
  }
}
