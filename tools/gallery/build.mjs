// Builds the gallery as a folder of static files, in which every address is relative.
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('../..', import.meta.url));
const page = join(root, 'examples/gallery/page');

const SHARED = { absWorkingDir: root, bundle: true, minify: true, format: 'esm', loader: { '.wgsl': 'text' }, external: ['node:*'] };

/** Replaces whatever is in `outdir`. A test may give its own `entry` for the page, and a benchmark a `banner` for every script. */
export async function buildSite(outdir, { entry = join(page, 'page.ts'), banner = '' } = {}) {
  rmSync(outdir, { recursive: true, force: true });
  const entryPoints = { page: entry, worker: join(page, '../game/worker.ts') };
  const split = { entryNames: '[name]-[hash]', splitting: true, metafile: true, banner: { js: banner } };
  const { outputs } = (await build({ ...SHARED, ...split, outdir, entryPoints })).metafile;
  const [main, worker, rapier] = ['page-', 'worker-', 'rapier-'].map((name) =>
    Object.keys(outputs).find((file) => basename(file).startsWith(name)),
  );

  // esbuild writes a chunk for every dynamic import in the engine, even one whose caller it has dropped.
  const reachable = withImports(outputs, [main, worker], () => true);
  for (const file of Object.keys(outputs)) if (!reachable.includes(file)) rmSync(join(root, file));

  const needed = withImports(outputs, [worker, rapier], (kind) => kind === 'import-statement').map((file) => [
    urlOf(file),
    outputs[file].bytes,
  ]);
  const define = { SCRIPTS: JSON.stringify({ page: urlOf(main), worker: urlOf(worker), needed: Object.fromEntries(needed) }) };
  await build({ ...SHARED, outdir, entryPoints: [join(page, 'boot.ts'), join(page, 'style.css')], define });
  copyFileSync(join(page, 'index.html'), join(outdir, 'index.html'));
  writeFileSync(join(outdir, 'third-party-notices.txt'), noticesFor(reachable.map((file) => outputs[file])));
}

function urlOf(file) {
  return `./${basename(file)}`;
}

function withImports(outputs, files, follows) {
  const found = new Set(files);
  for (const file of found) for (const { path, kind } of outputs[file].imports) if (path in outputs && follows(kind)) found.add(path);
  return [...found];
}

/** One for the engine, and one for each package that has code in the folder. */
function noticesFor(outputs) {
  const sources = outputs.flatMap(({ inputs }) => Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0));
  const packages = new Set(sources.flatMap((file) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  const notices = ['.', ...[...packages].sort()].map((folder) => noticeOf(join(root, folder)));
  return ["The gallery's pictures, models and sounds are made by its own code. It contains this software.", ...notices].join(
    `\n\n${'-'.repeat(80)}\n\n`,
  );
}

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const file = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  if (!file) throw new Error(`${name} has no licence file to put in the gallery's notices.`);
  const source = folder.includes('node_modules') ? `\nIt is unmodified. Source: https://www.npmjs.com/package/${name}/v/${version}` : '';
  return `${name} ${version} (${license})${source}\n\n${readFileSync(join(folder, file), 'utf8').trim()}\n`;
}
