// Builds the small examples, serves them on this machine and opens their index page.
import { fileURLToPath } from 'node:url';
import open from 'open';
import { serveFolder } from '../gallery/serve.mjs';
import { buildExamples } from './build.mjs';

const site = fileURLToPath(new URL('../../test-output/examples', import.meta.url));
await buildExamples(site);
const { url } = await serveFolder(site);
console.log(`The examples are at ${url} until you press Ctrl+C.`);
await open(url);
