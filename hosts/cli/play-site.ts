import type { RequestListener } from 'node:http';
import { isAddressedHere } from '../node/http/guards.ts';
import { answering, targetOf } from '../node/http/reply.ts';
import { bundleForBrowser } from './bundle-game.ts';
import { answerPage, isRead, type Page } from './page-site.ts';
import { readLevel } from './read-level.ts';
import { SharedFiles } from './shared-files.ts';

export interface Site {
  readonly file: string;
  readonly game?: string;
  /** The name or address that the server was told to listen on. */
  readonly host: string;
}

/** The level, the game and their files are read afresh each time. */
export function serveSite({ file, game, host }: Site): RequestListener {
  const files = new SharedFiles(file, game);
  const page: Page = { script: () => bundleForBrowser('player', file, game), open: (path, signal) => files.open(path, signal) };
  return answering(async (request, signal) => {
    if (!isAddressedHere(request, host)) return [403, 'text/plain', 'Use the address that transom play printed.'];
    if (targetOf(request).path !== '/level' || !isRead(request)) return answerPage(page, request, signal);
    files.refresh();
    const { source } = await readLevel(file);
    return [200, 'application/json', source instanceof Uint8Array ? source : JSON.stringify(source)];
  });
}
