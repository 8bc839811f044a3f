import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { gzipSync } from 'node:zlib';

const HASHED = /-[A-Z0-9]{8}\.js$/;
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.txt': 'text/plain', '.webp': 'image/webp' };

/** Serves a flat folder as it is now, compressed as a host would, on a free port of this machine. */
export async function serveFolder(folder, path = '/') {
  const files = new Map(readdirSync(folder).map((name) => [path + name, gzipSync(readFileSync(join(folder, name)))]));
  let sent = 0;
  const server = createServer(({ url }, response) => {
    const file = url.replace(/\?.*/, '').replace(/\/$/, '/index.html');
    if (!files.has(file)) return void response.writeHead(404).end('Not found.');
    sent += files.get(file).length;
    const type = `${TYPES[extname(file)] ?? 'application/octet-stream'}; charset=utf-8`;
    const caching = HASHED.test(file) ? 'max-age=31536000, immutable' : 'no-cache';
    response.writeHead(200, { 'Content-Type': type, 'Content-Encoding': 'gzip', 'Cache-Control': caching }).end(files.get(file));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}${path}`,
    bytesSent: () => sent,
    close: () => server.close().closeAllConnections(),
  };
}
