// Vitest runs a module with each use of an import behind a getter, which slows physics by a quarter and takes seconds to set up.
// So the engine is compiled for each run, module for module, and tests are given that to import as Node itself would.
import { mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const FOLDERS = ['engine', 'components', 'systems', 'hosts/browser'];

/** For `server.deps.external`. */
export const COMPILED = /test-output[\\/]engine-/;

function compile(sources) {
  mkdirSync(join(root, 'test-output'), { recursive: true });
  const outdir = mkdtempSync(join(root, 'test-output/engine-'));
  process.on('exit', () => rmSync(outdir, { recursive: true }));
  const options = { bundle: true, splitting: true, format: 'esm', packages: 'external', loader: { '.wgsl': 'text' }, platform: 'node' };
  buildSync({ ...options, entryPoints: [...sources], outdir, outbase: root, ignoreAnnotations: true });
  return outdir;
}

export function nativeEngine() {
  const inFolders = FOLDERS.flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((file) => join(folder, file)));
  const files = ['index.ts', 'hosts/core-plugins.ts', ...inFolders].filter((file) => /(?<!\.d)\.ts$/.test(file));
  const sources = new Set(files.map((file) => join(root, file)));
  let outdir;
  return {
    name: 'native-engine',
    enforce: 'pre',
    async resolveId(source, importer) {
      const path = join((await this.resolve(source, importer, { skipSelf: true }))?.id ?? '');
      if (!sources.has(path)) return null;
      outdir ??= compile(sources);
      return join(outdir, relative(root, path)).replace(/ts$/, 'js');
    },
  };
}
