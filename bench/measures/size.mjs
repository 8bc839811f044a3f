// What a page must fetch to start the smallest portal game.
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { row } from '../row.mjs';

const GAME = `
  import { Aperture, App, defaultPlugins, FirstPerson, InRoom, Interior, PortalLink, Room, Transform, Traveler, yaw } from 'transom-engine';

  const app = await new App().addPlugins(defaultPlugins({ canvas: document.querySelector('canvas') }));
  const { world } = app;
  const closet = world.spawn(Room, Interior({ size: [3, 3, 3] }));
  const hall = world.spawn(Room, Interior({ size: [20, 8, 40] }));
  const door = Aperture({ width: 1, height: 2 });
  const far = world.spawn(InRoom(hall), door, Transform({ position: [0, 1, 20], rotation: yaw(Math.PI) }));
  world.spawn(InRoom(closet), door, Transform({ position: [0, 1, -1.5] }), PortalLink({ to: far }));
  world.spawn(InRoom(closet), FirstPerson, Traveler);
  app.run();`;

export async function* size() {
  const stdin = { contents: GAME, resolveDir: fileURLToPath(new URL('.', import.meta.url)) };
  const options = { bundle: true, format: 'esm', outdir: 'game', write: false, metafile: true, splitting: true, minify: true };
  // The project's own tsconfig.json would lead to the source rather than to the built package.
  const { metafile, outputFiles } = await build({ stdin, tsconfigRaw: {}, ...options });
  const first = new Set(['game/stdin.js']);
  for (const file of first) for (const { path, kind } of metafile.outputs[file].imports) if (kind === 'import-statement') first.add(path);
  const atStart = outputFiles.filter(({ path }) => first.has(`game/${basename(path)}`));
  const bytes = atStart.reduce((sum, { contents }) => sum + gzipSync(contents).length, 0);
  yield row('The smallest portal game, gzipped', bytes / 1000, ' KB', { atMost: 100 }, `${bytes} bytes in ${atStart.length} files`);
}
