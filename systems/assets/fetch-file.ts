import { TransomError } from '../../engine/error.ts';
import { reasonIn } from './file-error.ts';
import type { OpenFile } from './host.ts';

export async function fetchFile(url: string, signal: AbortSignal): Promise<OpenFile> {
  return readResponse(await fetch(url, { signal }).catch(explainBreak));
}

export async function readResponse(response: Response): Promise<OpenFile> {
  // A development server answers a path that it does not have with its front page.
  const isPage = response.headers.get('Content-Type')?.startsWith('text/html');
  if (response.ok && !isPage) return { size: Number(response.headers.get('Content-Length')), chunks: chunksOf(response) };
  await response.body?.cancel();
  const isMissing = response.ok || response.status === 404;
  throw new TransomError({
    code: isMissing ? 'missing-file' : 'unreadable-file',
    message: `The server answered with ${response.ok ? 'a web page' : `status ${response.status}`}.`,
    fix: isMissing ? 'Correct the path, minding its case, or publish the file with the game.' : 'Check the server, and try again.',
  });
}

/** Safari cannot iterate over a stream. */
async function* chunksOf({ body }: Response): AsyncGenerator<Uint8Array> {
  const reader = body?.getReader();
  while (reader) {
    const { done, value } = await reader.read().catch(explainBreak);
    if (done) return;
    yield value;
  }
}

function explainBreak(cause: unknown): never {
  const fix = 'Check the address and the connection. A server of another origin must allow this one, by CORS.';
  throw new TransomError({ code: 'unreadable-file', message: `It could not be fetched (${reasonIn(cause)}).`, fix }, { cause });
}
