// Builds examples/diagnostics against dist/ and serves it on this machine. With --out FOLDER it writes the site there instead.
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { build, context } from 'esbuild';
import open from 'open';

const { values } = parseArgs({ options: { open: { type: 'boolean' }, out: { type: 'string' } } });
const source = (name) => fileURLToPath(new URL(`../examples/diagnostics/${name}`, import.meta.url));
const options = {
  entryPoints: ['index.html', 'style.css', 'page.ts', 'worker.ts'].map(source),
  loader: { '.html': 'copy' },
  bundle: true,
  splitting: true,
  format: 'esm',
  // The checkout's own tsconfig.json would lead "transom-engine" to the source.
  tsconfigRaw: {},
};

if (values.out) {
  await build({ ...options, outdir: values.out, minify: true });
} else {
  const site = await context({ ...options, outdir: 'site', write: false });
  const { port } = await site.serve({ host: '127.0.0.1', port: 0 });
  const url = `http://127.0.0.1:${port}/`;
  console.log(url);
  if (values.open) await open(url);
}
