import { type Fault, TransomError } from '../../../engine/error.ts';
import type { LevelStore, ModelFiles, Stored } from './level-store.ts';
import { HEADERS, ROUTES } from './protocol.ts';

/** Milliseconds. Saves wait their turn behind reads, so a server that hangs must not hold one for good. */
const PATIENCE = 30_000;

/** A level that `editorServer` keeps. It holds to the first file that it reads, though another may come to be served by that name. */
export class ServerStore implements LevelStore {
  readonly #page: string | URL;
  readonly #level: string;
  #identity: string | undefined;

  constructor(page: string | URL, level: string) {
    this.#page = page;
    this.#level = level;
  }

  async read(knownVersion = ''): Promise<Stored | 'unchanged' | 'unserved'> {
    const { status, headers, bytes } = await this.#ask(ROUTES.level, { headers: { [HEADERS.version]: knownVersion } });
    const [identity, version] = [headers.get(HEADERS.identity), headers.get(HEADERS.version)];
    if (identity === null) return 'unserved';
    this.#identity = identity;
    if (version === null) throw refusalIn(status, bytes);
    return version === knownVersion ? 'unchanged' : { identity, version, bytes };
  }

  async write(text: string, replacedVersion: string): Promise<string | undefined> {
    const request = { method: 'PUT', headers: { [HEADERS.version]: replacedVersion }, body: text };
    const { status, headers, bytes } = await this.#ask(ROUTES.level, request);
    const version = headers.get(HEADERS.version) ?? undefined;
    if (version === undefined && status !== 409) throw refusalIn(status, bytes);
    return version;
  }

  async addFiles(files: ModelFiles): Promise<string> {
    const body = new FormData();
    // A form mangles the quotes and line breaks in a name.
    for (const [path, blob] of files) body.append(encodeURIComponent(path), blob);
    const { status, bytes } = await this.#ask(ROUTES.files, { method: 'POST', body });
    if (status !== 201) throw refusalIn(status, bytes);
    return new TextDecoder().decode(bytes);
  }

  async stampsOf(paths: readonly string[]): Promise<(string | null)[]> {
    const { status, bytes } = await this.#ask(ROUTES.stamps, { method: 'POST', body: paths.join('\0') });
    if (status !== 200) throw refusalIn(status, bytes);
    return JSON.parse(new TextDecoder().decode(bytes));
  }

  async #ask(route: string, request: RequestInit): Promise<{ status: number; headers: Headers; bytes: Uint8Array }> {
    const url = new URL(`${route}?${new URLSearchParams({ level: this.#level, identity: this.#identity ?? '' })}`, this.#page);
    try {
      const response = await fetch(url, { ...request, signal: AbortSignal.timeout(PATIENCE) });
      return { status: response.status, headers: response.headers, bytes: new Uint8Array(await response.arrayBuffer()) };
    } catch (cause) {
      throw serverGone(cause);
    }
  }
}

export function serverGone(cause?: unknown): TransomError {
  const fix = 'Start it again on the same level and port, or download the level.';
  return new TransomError({ code: 'server-gone', message: "The editor's server does not answer.", fix }, { cause });
}

function refusalIn(status: number, bytes: Uint8Array): TransomError {
  try {
    return new TransomError(JSON.parse(new TextDecoder().decode(bytes)) as Fault);
  } catch {
    return serverGone(`It answered with status ${status}.`);
  }
}
