import { App, assetOf, corePlugins, Material, preload, Warn } from 'transom-engine';
import { encodePng, nodeFiles } from 'transom-engine/node';
import { onTestFinished } from 'vitest';
import { Host } from '../../systems/assets/host.ts';
import { folderWith } from '../cli/fixture.ts';

const dot = (...rgb) => Buffer.from(encodePng({ width: 1, height: 1, data: Uint8Array.of(...rgb, 255) }));
export const [RED, BLUE] = [dot(255, 0, 0), dot(0, 0, 255)];

export const painted = (image) => Material({ colorMap: { image } });
/** The same, as an entity of a level. */
export const wall = (image, name?) => ({ name, Material: { colorMap: { image } } });

/** Of the first pixel, as rrggbb, or `undefined` if the picture is not loaded. */
export function colourOf(world, path) {
  const picture = assetOf(world, path);
  return picture && Buffer.from(picture.texels[0]).toString('hex', 0, 3);
}

/** An App that reads these files from a folder. `opened` lists each read, and `hold` keeps one waiting until it is let go. */
export async function appWith(files = {}, options = {}) {
  const folder = folderWith(files);
  const app = await new App({ maxEntities: 1024 }).addPlugins(corePlugins, nodeFiles({ base: folder.path('.'), ...options }));
  onTestFinished(() => app.dispose());
  const { world } = app;
  const warnings = [];
  world.insertResource(Warn, (fault) => warnings.push(fault));

  const host = world.resource(Host);
  const opened = [];
  const gates = new Map();
  async function open(path, signal) {
    opened.push(path);
    await gates.get(path)?.(signal);
    return host.open(path, signal);
  }
  world.insertResource(Host, { ...host, open });

  /** `reached` gives the signal of the read, once that has begun. */
  function hold(path) {
    let letGo: () => void;
    const gate = new Promise((resolve) => {
      letGo = resolve;
    });
    const reached = new Promise((resolve) => gates.set(path, (signal) => resolve(signal) ?? gate));
    return { reached, letGo };
  }

  const load = async (path) => (await preload(world, 'picture', path)).asset;
  return { ...folder, app, world, warnings, opened, hold, load };
}
