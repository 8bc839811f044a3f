import { readFileSync } from 'node:fs';
import { decoderPath } from '../../hosts/node/node-files.ts';
import { useChromium } from '../browser/chromium.ts';
import { bundle, useServer } from '../browser/site.ts';

const PAGE = '<!doctype html><link rel="icon" href="data:,"><canvas></canvas><script type="module" src="in-page.js"></script>';

export const DECODERS = Object.fromEntries(
  ['basis_transcoder.js', 'basis_transcoder.wasm'].map((name) => [`decoders/${name}`, readFileSync(decoderPath(name))]),
);

/**
 * Serves a game from a sub-path, split into chunks as a bundler would. Returns a function that opens it with these files beside it.
 * A file is its bytes, or a function that answers for it. If the page `isShared`, it is opened once for all the tests.
 */
export function useSite({ isShared = false } = {}) {
  const newPage = useChromium({ viewport: { width: 64, height: 64 } });
  const site = useServer(async () => ({ ...(await bundle([new URL('in-page.ts', import.meta.url)])), 'index.html': PAGE }));

  async function open() {
    const page = await newPage({ isShared });
    await page.goto(site.url);
    await page.waitForFunction(() => globalThis.decode);
    return page;
  }

  let page: Awaited<ReturnType<typeof open>>;
  return async (files) => {
    site.files = files;
    if (!(isShared && page)) page = await open();
    site.asked = [];
    return { page, asked: site.asked, decode: (...args) => page.evaluate((args) => globalThis.decode(...args), args).then(JSON.parse) };
  };
}
