import { once } from 'node:events';
import { createServer } from 'node:http';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { afterAll, beforeAll } from 'vitest';

const FOLDER = '/games/mine/';
const TYPES = { js: 'text/javascript', css: 'text/css', html: 'text/html' };

/** These modules, split into chunks as a game's bundler would. Gives each file by its name, after `prefix`. */
export async function bundle(modules: URL[], prefix = '') {
  const entryPoints = modules.map((url) => fileURLToPath(url));
  const options = { bundle: true, splitting: true, format: 'esm', outdir: 'site', write: false, loader: { '.wgsl': 'text' } };
  const { outputFiles } = await build({ entryPoints, ...options, entryNames: '[name]', external: ['fs', 'path', 'node:*'] });
  return Object.fromEntries(outputFiles.map(({ path, contents }) => [prefix + basename(path), contents]));
}

/**
 * Serves files from a sub-path, for as long as the test file runs. A file is its bytes, or a function that answers for it.
 * Those in `files` may be changed at any time, and `asked` lists what has been asked for.
 */
export function useServer(makeFiles) {
  const site = { url: '', files: {}, asked: [] };
  let lasting: Record<string, Uint8Array>;
  const server = createServer((request, response) => {
    const path = decodeURIComponent(request.url.replace(/\?.*/, '')).replace(FOLDER, '') || 'index.html';
    const file = site.files[path] ?? lasting[path];
    site.asked.push(path);
    // A sandboxed frame has no origin.
    response.setHeader('access-control-allow-origin', '*');
    if (typeof file === 'function') file(response);
    else if (file === undefined) response.writeHead(404).end();
    else response.setHeader('content-type', TYPES[path.split('.').pop()] ?? 'application/octet-stream').end(file);
  });
  beforeAll(async () => {
    lasting = await makeFiles();
    await once(server.listen(0, '127.0.0.1'), 'listening');
    site.url = `http://127.0.0.1:${server.address().port}${FOLDER}`;
  });
  afterAll(() => void server.close().closeAllConnections());
  return site;
}

/** A file of which only the first byte is sent until `send` is called. `asked` resolves when it is wanted. */
export function heldFile(bytes) {
  const held = {};
  const sent = new Promise((resolve) => Object.assign(held, { send: resolve }));
  held.asked = new Promise((resolve) => {
    held.answer = (response) => {
      resolve();
      response.setHeader('content-type', 'application/octet-stream').write(bytes.slice(0, 1));
      sent.then(() => response.end(bytes.slice(1)));
    };
  });
  return held;
}
