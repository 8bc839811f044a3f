import type { App } from '../../../engine/app/app.ts';
import { isUrl } from '../../../engine/assets/paths.ts';
import { type Fault, TransomError } from '../../../engine/error.ts';
import { fetchFile, readResponse } from '../../../systems/assets/fetch-file.ts';
import { Host, type OpenFile } from '../../../systems/assets/host.ts';

/** Reads files from the command's server. A path goes in the query, because in a URL's own path `..` cannot lead above the page. */
export function servedFiles({ world }: App): void {
  world.insertResource(Host, { ...world.resource(Host), open, decoderPath: (name) => new URL(`decoders/${name}`, location.href).href });
}

async function open(path: string, signal: AbortSignal): Promise<OpenFile> {
  if (isUrl(path) && !/^file:/i.test(path)) return fetchFile(path, signal);
  const response = await fetch(`file?${new URLSearchParams({ path })}`, { signal });
  // The server can see the disk, so it knows the cause.
  if (response.status === 404) throw new TransomError((await response.json()) as Fault);
  return readResponse(response);
}
