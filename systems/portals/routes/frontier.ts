/** What a search has yet to look at, nearest first. It is a binary heap. */
export class Frontier<T> {
  readonly #heap: { readonly item: T; readonly distance: number }[] = [];

  add(item: T, distance: number): void {
    const heap = this.#heap;
    let at = heap.length;
    for (; at > 0 && heap[(at - 1) >> 1].distance > distance; at = (at - 1) >> 1) heap[at] = heap[(at - 1) >> 1];
    heap[at] = { item, distance };
  }

  take(): T | undefined {
    const heap = this.#heap;
    const [first] = heap;
    const last = heap.pop();
    if (!last || heap.length === 0) return last?.item;
    let at = 0;
    for (let child = 1; child < heap.length; child = 2 * at + 1) {
      if (child + 1 < heap.length && heap[child + 1].distance < heap[child].distance) child++;
      if (heap[child].distance >= last.distance) break;
      heap[at] = heap[child];
      at = child;
    }
    heap[at] = last;
    return first.item;
  }
}
