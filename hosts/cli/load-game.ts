import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Plugin } from '../../engine/app/app.ts';
import { bundleForNode } from './bundle-game.ts';
import { importGamePlugin } from './game-plugin.ts';

/** The plugins that `--game` adds: one, or none. */
export async function loadGame(game: string | undefined): Promise<Plugin[]> {
  if (game === undefined) return [];
  const folder = await mkdtemp(join(tmpdir(), 'transom-'));
  try {
    const bundle = join(folder, 'game.mjs');
    await writeFile(bundle, await bundleForNode(game, bundle));
    process.setSourceMapsEnabled(true);
    return [await importGamePlugin({ name: game, load: () => import(pathToFileURL(bundle).href) })];
  } finally {
    await rm(folder, { recursive: true });
  }
}
