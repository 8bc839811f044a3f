/** Something on the GPU that is made once for all who want the same. */
export interface Shareable {
  readonly key: string;
  readonly bytes: number;
  destroy(): void;
}

/** Keeps one of each thing by its key, counts its users, and frees it when the last has gone. */
export class CountedStore<Thing extends Shareable> {
  bytes = 0;
  readonly #entries = new Map<string, { readonly thing: Thing; users: number }>();
  readonly #unused: string[] = [];

  claim(key: string, create: () => Thing): Thing {
    let entry = this.#entries.get(key);
    if (!entry) {
      entry = { thing: create(), users: 0 };
      this.#entries.set(key, entry);
      this.bytes += entry.thing.bytes;
    }
    entry.users++;
    return entry.thing;
  }

  release({ key }: Thing): void {
    const entry = this.#entries.get(key);
    if (entry && --entry.users === 0) this.#unused.push(key);
  }

  /** Freeing waits for this, so that a thing which only changes hands within a frame is not sent again. */
  sweep(): void {
    for (let key = this.#unused.pop(); key !== undefined; key = this.#unused.pop()) {
      const entry = this.#entries.get(key);
      if (entry?.users !== 0) continue;
      this.#entries.delete(key);
      this.bytes -= entry.thing.bytes;
      entry.thing.destroy();
    }
  }
}
