/** Things that wait for a pass, each once, in the order in which they came. A `Set` would allocate as they come and go. */
export class Worklist<T extends object> {
  readonly #waiting: T[] = [];
  readonly #isWaiting = new WeakMap<T, boolean>();

  get items(): readonly T[] {
    return this.#waiting;
  }

  add(item: T): void {
    if (this.#isWaiting.get(item)) return;
    this.#isWaiting.set(item, true);
    this.#waiting.push(item);
  }

  /** Drops those that `keeps` does not, or all. */
  sift(keeps?: (item: T) => boolean): void {
    let kept = 0;
    for (const item of this.#waiting) {
      if (keeps?.(item)) this.#waiting[kept++] = item;
      else this.#isWaiting.set(item, false);
    }
    while (this.#waiting.length > kept) this.#waiting.pop();
  }
}
