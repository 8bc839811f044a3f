import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { afterAll, beforeAll } from 'vitest';
import { decoderPath } from '../../hosts/node/node-files.ts';
import { useChromium } from '../browser/chromium.ts';

const FOLDER = '/games/mine/';
const PAGE = '<!doctype html><link rel="icon" href="data:,"><canvas></canvas><script type="module" src="in-page.js"></script>';

export const DECODERS = Object.fromEntries(
  ['basis_transcoder.js', 'basis_transcoder.wasm'].map((name) => [`decoders/${name}`, readFileSync(decoderPath(name))]),
);

/**
 * Serves a game from a sub-path, split into chunks as a bundler would. Returns a function that opens it with these files beside it.
 * A file is its bytes, or a function that answers for it.
 */
export function useSite() {
  const newPage = useChromium({ viewport: { width: 64, height: 64 } });
  let scripts: Record<string, Uint8Array>;
  let files = {};
  let asked = [];
  const server = createServer((request, response) => {
    const path = decodeURIComponent(request.url).replace(FOLDER, '');
    const file = scripts[path] ?? files[path];
    asked.push(path);
    if (path === '') response.setHeader('content-type', 'text/html').end(PAGE);
    else if (typeof file === 'function') file(response);
    else if (file === undefined) response.writeHead(404).end();
    else response.setHeader('content-type', path.endsWith('.js') ? 'text/javascript' : 'application/octet-stream').end(file);
  });
  beforeAll(async () => {
    const entryPoints = [fileURLToPath(new URL('in-page.ts', import.meta.url))];
    const options = { bundle: true, splitting: true, format: 'esm', outdir: 'site', write: false, loader: { '.wgsl': 'text' } };
    const { outputFiles } = await build({ entryPoints, ...options, external: ['fs', 'path', 'node:*'] });
    scripts = Object.fromEntries(outputFiles.map(({ path, contents }) => [basename(path), contents]));
    await once(server.listen(0, '127.0.0.1'), 'listening');
  });
  afterAll(() => void server.close().closeAllConnections());

  return async (served) => {
    files = served;
    const page = await newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}${FOLDER}`);
    await page.waitForFunction(() => globalThis.decode);
    asked = [];
    return { page, asked, decode: (...args) => page.evaluate((args) => globalThis.decode(...args), args).then(JSON.parse) };
  };
}
