import type { IncomingMessage } from 'node:http';
import type { OpenFile } from '../../systems/assets/host.ts';
import { fileReply, type Reply, targetOf } from '../node/http/reply.ts';
import { decoderPath } from '../node/node-files.ts';
import { openFile } from '../node/open-file.ts';
import { bundleRapier } from './bundle-game.ts';
import { PAGE } from './player/page.ts';

/** What sets one command's page apart from another's. */
export interface Page {
  script(): Promise<string>;
  /** For `servedFiles`. It throws a `TransomError` to refuse. */
  open(path: string, signal: AbortSignal): Promise<OpenFile>;
}

export function isRead({ method }: IncomingMessage): boolean {
  return method === 'GET' || method === 'HEAD';
}

/** Gives out a page, its scripts, the decoders and its files. The caller has checked who is asking. */
export async function answerPage(page: Page, request: IncomingMessage, signal: AbortSignal): Promise<Reply> {
  if (!isRead(request)) return [405, 'text/plain', 'Only GET and HEAD are served.', { Allow: 'GET, HEAD' }];
  const { path, query } = targetOf(request);
  switch (path) {
    case '/':
      return [200, 'text/html', PAGE];
    case '/player.js':
      return [200, 'text/javascript', await page.script()];
    case '/rapier.js':
      return [200, 'text/javascript', await bundleRapier()];
    case '/file':
      return fileReply(page.open(query.get('path') ?? '', signal));
    default: {
      const decoder = /^\/decoders\/(\w+\.(?:js|wasm))$/.exec(path);
      return decoder ? fileReply(openFile('.', decoderPath(decoder[1]), signal)) : [404, 'text/plain', 'Not found.'];
    }
  }
}
