/** A list whose entries outlive its emptying, so that filling it again makes no garbage. Only the first `count` are in it. */
export class Pool<Entry> {
  count = 0;
  readonly entries: Entry[] = [];
  readonly #create: () => Entry;

  constructor(create: () => Entry) {
    this.#create = create;
  }

  at(index: number): Entry {
    return this.entries[index];
  }

  /** One more entry, which holds whatever it last did. */
  add(): Entry {
    this.entries[this.count] ??= this.#create();
    return this.entries[this.count++];
  }
}

/** Setting `length` to 0 would free the list's storage, and the next `push` would allocate it again. */
export function empty(list: unknown[]): void {
  while (list.length > 0) list.pop();
}
