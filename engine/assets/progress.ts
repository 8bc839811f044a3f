/** Counts from the moment that loading last started, and keeps its last figures once that is over. */
export interface LoadProgress {
  /** From 0 to 1. It never goes back while loading lasts, though more files are found, and is 1 only when nothing is left. */
  readonly fraction: number;
  readonly filesLoaded: number;
  /** Those known of so far. */
  readonly files: number;
  readonly bytesLoaded: number;
  /** Those known of so far. */
  readonly bytes: number;
}

/** One file on its way. */
export interface Transfer {
  expect(bytes: number): void;
  receive(bytes: number): void;
  end(): void;
}

/** What a task weighs besides its bytes. It stands for decoding, and for files whose size is not known yet. */
const TASK_BYTES = 2 ** 18;

export class ProgressMeter implements LoadProgress {
  fraction = 1;
  filesLoaded = 0;
  files = 0;
  bytesLoaded = 0;
  bytes = 0;
  readonly listeners = new Set<(progress: LoadProgress) => void>();
  #tasks = 0;

  /** Loading lasts as long as any task does. Returns the function that ends this one. */
  beginTask(): () => void {
    if (this.#tasks++ === 0) Object.assign(this, { fraction: 0, filesLoaded: 0, files: 0, bytesLoaded: 0, bytes: 0 });
    return () => {
      this.#tasks--;
      this.#advance(TASK_BYTES);
    };
  }

  /** Call it during a task. */
  beginFile(): Transfer {
    let unread = 0;
    const expect = (bytes: number): void => {
      this.bytes += bytes - unread;
      unread = bytes;
    };
    const receive = (bytes: number): void => {
      // A server that compresses a file states a smaller size than arrives.
      expect(Math.max(unread, bytes));
      unread -= bytes;
      this.bytesLoaded += bytes;
      this.#advance(bytes);
    };
    const end = (): void => {
      expect(0);
      this.filesLoaded++;
      this.#advance(0);
    };
    this.files++;
    return { expect, receive, end };
  }

  /** Work that is done takes its share of what is left of the bar, so work that is found later slows the bar and never turns it back. */
  #advance(work: number): void {
    const left = this.bytes - this.bytesLoaded + this.#tasks * TASK_BYTES;
    this.fraction = this.#tasks === 0 ? 1 : this.fraction + ((1 - this.fraction) * work) / (work + left);
    const { fraction, filesLoaded, files, bytesLoaded, bytes } = this;
    for (const listener of this.listeners) listener({ fraction, filesLoaded, files, bytesLoaded, bytes });
  }
}
