import type { Channel } from '../../components/page.ts';

export interface Letter {
  readonly kind: 'letter';
  readonly name: string;
  readonly payload: unknown;
}

type Listener = (payload: never) => void;

/** One end of the channel. What arrives before it is opened waits, so that the other end can speak before this one listens. */
export class Mailbox {
  readonly channel: Channel;
  readonly #listeners = new Map<string, Set<Listener>>();
  #waiting: Letter[] | null = [];

  constructor(post: (letter: Letter, transfer: Transferable[]) => void) {
    this.channel = {
      send: ({ name }: { name: string }, payload?: unknown, transfer: Transferable[] = []) =>
        post({ kind: 'letter', name, payload }, transfer),
      on: ({ name }, listener) => this.#listen(name, listener),
    };
  }

  deliver(letter: Letter): void {
    if (this.#waiting) this.#waiting.push(letter);
    else for (const listener of [...(this.#listeners.get(letter.name) ?? [])]) listener(letter.payload as never);
  }

  open(): void {
    const waiting = this.#waiting ?? [];
    this.#waiting = null;
    for (const letter of waiting) this.deliver(letter);
  }

  #listen(name: string, listener: Listener): () => void {
    const listeners = this.#listeners.get(name) ?? new Set();
    this.#listeners.set(name, listeners.add(listener));
    return () => void listeners.delete(listener);
  }
}
