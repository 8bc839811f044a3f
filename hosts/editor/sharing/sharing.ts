import { batch, signal } from '@preact/signals';
import { describeFault, TransomError } from '../../../engine/error.ts';
import { describeLevelFault, LevelError } from '../../../systems/levels/level-fault.ts';
import type { Revised, WorldStatus } from '../../../systems/net/handshake.ts';
import type { Editor } from '../editor.ts';
import type { Filing } from '../filing/filing.ts';
import { ask } from './ask.ts';
import { type OwnServer, SHARE_ROUTES } from './protocol.ts';
import { otherVenue, ownVenue, type Venue } from './venue.ts';

type Task = 'starting' | 'connecting' | 'applying' | 'stopping';

/** How the author's latest request went. */
export interface Outcome {
  readonly kind: 'tick' | 'warning' | 'error';
  readonly lines: readonly string[];
}

/** The author's hold on a shared world. No verb throws: each sets `outcome`. */
export class Sharing {
  /** Whether the page's server can run a world. Only that of `transom edit` can. It is not known until the first `refresh`. */
  readonly canStart = signal<boolean | undefined>(undefined);
  readonly venue = signal<Venue | undefined>(undefined);
  /** Or why it is not known. */
  readonly status = signal<WorldStatus | TransomError | undefined>(undefined);
  readonly task = signal<Task | undefined>(undefined);
  readonly outcome = signal<Outcome | undefined>(undefined);
  readonly #editor: Editor;
  readonly #filing: Filing;
  readonly #server: URL;
  /** Goes up as each task begins, so that a look which was under way then is not believed. */
  #tasks = 0;

  constructor(editor: Editor, filing: Filing, page: string | URL) {
    this.#editor = editor;
    this.#filing = filing;
    this.#server = new URL(SHARE_ROUTES.server, page);
  }

  /** The server is there, and has no world of that name, so `apply` would start one. */
  get isVacant(): boolean {
    const status = this.status.value;
    return status instanceof TransomError && status.code === 'no-such-world';
  }

  /** Looks at the world. It also finds one that was started before a reload, or from another tab. */
  async refresh(): Promise<void> {
    if (this.task.peek()) return;
    const tasks = this.#tasks;
    const venue = await this.#findVenue();
    const status = venue && (await statusOf(venue));
    if (tasks !== this.#tasks) return;
    if (!venue && this.venue.peek()) this.outcome.value = { kind: 'warning', lines: ['The shared world has stopped.'] };
    this.#show(venue, status);
  }

  /** Saves first. */
  start(): Promise<void> {
    return this.#do('starting', async () => {
      await this.#savedText();
      const { address } = await ask<OwnServer>(this.#server, { method: 'POST' });
      const venue = ownVenue(this.#server, address as string);
      this.#show(venue, await statusOf(venue));
    });
  }

  /** To a server that is running elsewhere. The secret is kept only until the page is left. */
  connect(address: string, secret: string): Promise<void> {
    return this.#do('connecting', async () => {
      const venue = otherVenue(address.trim(), secret.trim());
      const status = await statusOf(venue);
      if (status instanceof TransomError && status.code !== 'no-such-world') throw status;
      this.#show(venue, status);
    });
  }

  /** Saves first. */
  apply(): Promise<void> {
    return this.#do('applying', async () => {
      const venue = this.venue.peek();
      if (!venue) return;
      const request = { method: this.isVacant ? 'POST' : 'PUT', headers: venue.headers, body: await this.#savedText() };
      const { revision, warnings } = await ask<Revised>(venue.url, request);
      this.#show(venue, await statusOf(venue));
      const lines = [`Revision ${revision} has landed.`, ...warnings.map(describeLevelFault)];
      this.outcome.value = { kind: warnings.length > 0 ? 'warning' : 'tick', lines };
    });
  }

  /** A server that is elsewhere runs on. */
  stop(): Promise<void> {
    return this.#do('stopping', async () => {
      if (this.venue.peek()?.isOwn) await ask(this.#server, { method: 'DELETE' });
      this.#show(undefined, undefined);
    });
  }

  async #findVenue(): Promise<Venue | undefined> {
    const venue = this.venue.peek();
    if (venue && !venue.isOwn) return venue;
    const own = await ask<OwnServer>(this.#server).catch(() => undefined);
    this.canStart.value = own?.address !== undefined;
    return own?.address ? ownVenue(this.#server, own.address) : undefined;
  }

  /** A page with no server has no file to save to, so it gives what it has. */
  async #savedText(): Promise<string> {
    const filing = this.#filing;
    await filing.refresh();
    if (filing.server.peek() !== 'none') {
      if (filing.status.peek() !== 'saved') await filing.save();
      if (filing.status.peek() !== 'saved' || filing.broken.peek() !== undefined) {
        const message = `Nothing was shared, because ${filing.name} does not hold what the editor shows.`;
        throw new TransomError({ code: 'not-saved', message, fix: 'Save it first.' });
      }
    }
    return this.#editor.document.peek().text;
  }

  #show(venue: Venue | undefined, status: WorldStatus | TransomError | undefined): void {
    batch(() => {
      this.venue.value = venue;
      this.status.value = status;
    });
  }

  async #do(task: Task, work: () => Promise<void>): Promise<void> {
    if (this.task.peek()) return;
    this.#tasks++;
    this.task.value = task;
    this.outcome.value = undefined;
    try {
      await work();
    } catch (error) {
      this.outcome.value = { kind: 'error', lines: describeFailure(error) };
    } finally {
      this.task.value = undefined;
    }
  }
}

function statusOf({ url, headers }: Venue): Promise<WorldStatus | TransomError> {
  return ask<WorldStatus>(url, { headers }).catch((error: TransomError) => error);
}

function describeFailure(error: unknown): string[] {
  if (error instanceof LevelError) return ['The level was refused, and the world is as it was.', ...error.errors.map(describeLevelFault)];
  return [error instanceof TransomError ? describeFault(error.fault) : String(error)];
}
