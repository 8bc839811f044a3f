import type { Entity } from '../../engine/ecs/entity.ts';

/** Things that wait for a pass, one for a traveler at most, in the order in which they came. A `Set` would allocate as they come and go. */
export class Worklist<T extends { readonly traveler: Entity }> {
  readonly #waiting: T[] = [];
  readonly #isWaiting: Uint8Array;

  constructor(maxEntities: number) {
    this.#isWaiting = new Uint8Array(maxEntities + 1);
  }

  get items(): readonly T[] {
    return this.#waiting;
  }

  add(item: T): void {
    if (this.#isWaiting[item.traveler]) return;
    this.#isWaiting[item.traveler] = 1;
    this.#waiting.push(item);
  }

  /** Drops those that `keeps` does not, or all. */
  sift(keeps?: (item: T) => boolean): void {
    let kept = 0;
    for (const item of this.#waiting) {
      if (keeps?.(item)) this.#waiting[kept++] = item;
      else this.#isWaiting[item.traveler] = 0;
    }
    while (this.#waiting.length > kept) this.#waiting.pop();
  }
}
