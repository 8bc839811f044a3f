import type { IncomingMessage } from 'node:http';
import { TransomError } from '../../engine/error.ts';
import { NET_LIMITS } from '../../systems/net/handshake.ts';

const WORLD_NAME = /^[\p{L}\p{M}\p{N}_. -]+$/u;

/** A proxy may send a body with no stated length, so it is counted as it comes. The rest of one that is too long is not kept. */
export async function readText(request: IncomingMessage, limit: number): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  if (Number(request.headers['content-length']) > limit) throw tooLarge(limit);
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > limit) throw tooLarge(limit);
    chunks.push(chunk);
  }
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(chunks));
  } catch (cause) {
    throw new TransomError({ code: 'not-utf8', message: 'The body is not UTF-8 text.', fix: 'Save it as UTF-8.' }, { cause });
  }
}

function tooLarge(limit: number): TransomError {
  return new TransomError({ code: 'request-too-large', message: `The body is over the limit of ${limit} bytes.`, fix: 'Send less.' });
}

export function readWorldName(given: unknown): string {
  const name = typeof given === 'string' ? given.normalize() : '';
  if (WORLD_NAME.test(name) && name.length <= NET_LIMITS.nameLength) return name;
  const fix = `Give it 1 to ${NET_LIMITS.nameLength} letters, digits, spaces, dots, hyphens and underscores.`;
  throw new TransomError({ code: 'bad-name', field: 'world', message: 'No world can have that name.', fix });
}

/** The nearest name that a world can have. */
export function toWorldName(text: string): string {
  const letters = Array.from(text.normalize(), (letter) => (WORLD_NAME.test(letter) ? letter : '-'));
  return (
    letters
      .join('')
      .slice(0, NET_LIMITS.nameLength)
      .replace(/\p{Surrogate}$/u, '') || 'world'
  );
}
