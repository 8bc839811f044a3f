import type { Stats } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };

/** The root of the copy of the engine that is running, be it a checkout or installed. */
export function packageFolder(): string {
  return dirname(createRequire(import.meta.url).resolve('transom-engine/package.json'));
}

/**
 * Writes the running engine as a file that npm can install. A `file:` link to its folder would break when either moved, and its version
 * may be in no registry. `npm pack` will not do, since it builds, and an installed copy has no source.
 */
export async function packEngine(file: string): Promise<void> {
  const { create } = await import('tar');
  const options = { file, cwd: packageFolder(), prefix: 'package', gzip: true, portable: true, noMtime: true, filter: asPlainFile };
  create({ ...options, sync: true }, ['package.json', 'README.md', 'LICENSE', ...manifest.files]);
}

/** pnpm makes equal files hard links of each other, and npm unpacks no link. */
function asPlainFile(_path: string, stats: object): boolean {
  (stats as Stats).nlink = 1;
  return true;
}
