// Builds the gallery into site/. With --open, it then serves that folder and opens it in the browser.
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import open from 'open';
import { buildSite } from './build.mjs';
import { serveFolder } from './serve.mjs';

const { values } = parseArgs({ options: { open: { type: 'boolean' } } });
const site = fileURLToPath(new URL('../../site', import.meta.url));
await buildSite(site);
console.error(`Built ${site}`);
if (values.open) {
  const { url } = await serveFolder(site);
  console.log(`The gallery is at ${url} until you press Ctrl+C.`);
  await open(url);
}
