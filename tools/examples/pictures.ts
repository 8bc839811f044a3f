// Draws the picture of each small example. Run it from the top of a checkout.
import { format } from 'node:util';
import sharp, { type Sharp } from 'sharp';
import { App, corePlugins, type Plugin, renderPlugin, Screen, untilLoaded } from 'transom-engine';
import { ImageSurface, nodeFiles, openDevice } from 'transom-engine/node';
import blenderLevel from '../../examples/small/blender-level.ts';
import customComponent from '../../examples/small/custom-component.ts';
import customMaterial from '../../examples/small/custom-material.ts';
import recursion from '../../examples/small/recursion.ts';
import splitScreen from '../../examples/small/split-screen.ts';
import twoRooms from '../../examples/small/two-rooms.ts';
import fallingBox from '../../examples/small/worker/game.ts';

const SIZE = { width: 560, height: 350 };
const GAMES = {
  'two-rooms': twoRooms,
  recursion,
  'custom-component': customComponent,
  'custom-material': customMaterial,
  'blender-level': blenderLevel,
  worker: fallingBox,
  'split-screen': splitScreen,
};

/** At twice the size and then shrunk, which needs no multisampling. */
async function draw(device: GPUDevice, game: Plugin): Promise<Sharp> {
  const app = new App();
  const surface = new ImageSurface(device, () => app.world.resource(Screen));
  app.world.configure(Screen, { width: 0, height: 0 });
  await app.addPlugins(
    corePlugins,
    nodeFiles({ base: 'examples/blender' }),
    renderPlugin({ device, surface, samples: 1, precompile: false }),
    game,
  );
  await untilLoaded(app);
  app.world.configure(Screen, { width: 2 * SIZE.width, height: 2 * SIZE.height });
  app.update(0);
  const { width, height, data } = await surface.read();
  app.dispose();
  return sharp(data, { raw: { width, height, channels: 4 } }).resize(SIZE);
}

async function printout(): Promise<Sharp> {
  const [lines, { log }] = [[] as string[], console];
  console.log = (...words: unknown[]): void => void lines.push(format(...words));
  await import('../../examples/small/headless.ts');
  console.log = log;
  const rows = lines.map(
    (line, i) => `<text x="36" y="${64 + 38 * i}" fill="#b8e0b0" font-family="monospace" font-size="20">${line}</text>`,
  );
  return sharp(
    Buffer.from(
      `<svg width="${SIZE.width}" height="${SIZE.height}"><rect width="100%" height="100%" fill="#06080c"/>${rows.join('')}</svg>`,
    ),
  );
}

const keep = (name: string, picture: Sharp): Promise<unknown> =>
  picture.webp({ quality: 82 }).toFile(`examples/small/pictures/${name}.webp`);
const device = await openDevice();
for (const [name, game] of Object.entries(GAMES)) await keep(name, await draw(device, game));
await keep('headless', await printout());
device.destroy();
