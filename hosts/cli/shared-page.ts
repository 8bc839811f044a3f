import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { type Answerer, targetOf } from '../node/http/reply.ts';
import type { LevelFiles } from '../server/level-files.ts';
import { bundleForBrowser, bundleRapier } from './bundle-game.ts';
import { answerPage, isRead, type Page } from './page-site.ts';
import { report } from './report.ts';

interface Script {
  readonly text: string;
  readonly zipped: Uint8Array;
}

export interface SharedPage {
  readonly answer: Answerer;
  /** Never rejects. A process that exits before this has esbuild print its own stack. */
  readonly bundled: Promise<unknown>;
}

/** The page of `transom serve`, for anyone by any name. Its script is bundled now, so that it is of the game that the server runs. */
export function sharedPage(title: string, game: string | undefined, files: LevelFiles): SharedPage {
  const player = zip(bundleForBrowser('serve-page', title, game, { minify: true, sourcemap: false }));
  const bundled = player.catch(({ message }: Error) => report('warning', message));
  let rapier: Promise<Script> | undefined;
  const page: Page = { script: async () => (await player).text, open: (path, signal) => files.openForPlayer(path, signal) };

  function scriptAt(path: string): Promise<Script> | undefined {
    if (path !== '/rapier.js') return path === '/player.js' ? player : undefined;
    rapier ??= zip(bundleRapier());
    return rapier;
  }

  const answer: Answerer = async (request, signal) => {
    const script = isRead(request) && (await scriptAt(targetOf(request).path));
    if (!script) return answerPage(page, request, signal);
    const vary = { Vary: 'Accept-Encoding' };
    if (!/\bgzip\b/.test(String(request.headers['accept-encoding']))) return [200, 'text/javascript', script.text, vary];
    return [200, 'text/javascript', script.zipped, { ...vary, 'Content-Encoding': 'gzip' }];
  };
  return { answer, bundled };
}

async function zip(bundling: Promise<string>): Promise<Script> {
  const text = await bundling;
  return { text, zipped: await promisify(gzip)(text) };
}
