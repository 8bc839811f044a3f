declare const payloadType: unique symbol;

/** What `event` declares, for `world.send` and `world.read`. It holds no events: a `World` does. */
export interface EventType<Payload = void> {
  readonly kind: 'event';
  readonly name: string;
  readonly [payloadType]?: (payload: Payload) => Payload;
}

/** Declares an event. Each system that reads it sees each one that is sent exactly once. */
export function event<Payload = void>(name: string): EventType<Payload> {
  return Object.freeze({ kind: 'event', name });
}

/** Not frozen, since a loop over a frozen array allocates. */
const NONE: readonly never[] = [];

/** The recent events of one type in one world. Each has a serial number, and a reader remembers the next it wants. */
export class EventQueue<Payload = unknown> {
  readonly #payloads: Payload[] = [];
  #firstSerial = 0;
  #expiring = 0;

  get nextSerial(): number {
    return this.#firstSerial + this.#payloads.length;
  }

  send(payload: Payload): void {
    this.#payloads.push(payload);
  }

  from(serial: number): readonly Payload[] {
    const start = Math.max(serial - this.#firstSerial, 0);
    return start < this.#payloads.length ? this.#payloads.slice(start) : NONE;
  }

  /** Drops what was already here at the last call. By now every system has had a turn since it was sent. */
  age(): void {
    if (this.#expiring > 0) this.#payloads.splice(0, this.#expiring);
    this.#firstSerial += this.#expiring;
    this.#expiring = this.#payloads.length;
  }
}
