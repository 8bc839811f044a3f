import { App, Camera, corePlugins, InRoom, Material, Mesh, Room, renderPlugin, Screen, Stats, Transform, ViewTree } from 'transom-engine';
import { ImageSurface, openDevice } from 'transom-engine/node';
import { expect, onTestFinished } from 'vitest';
import { napUntil } from '../../hosts/node/nap-until.ts';
import { Draws } from '../../systems/render/view-draws.ts';

export const SETUPS = [true, false].flatMap((optionalFeatures) =>
  [1, 4].map((samples) => ({ optionalFeatures, samples, name: `${optionalFeatures ? 'full' : 'plain'} device, ${samples}x` })),
);
export const PLAIN = SETUPS[3];

export const MAGENTA = '#ff00ff';
export const SKY = '#102030';

const devices = new Map();
/** A device keeps a compiled pipeline only while something holds it. */
const held = [];

function holdPipelines(device) {
  for (const name of ['createRenderPipeline', 'createRenderPipelineAsync', 'createComputePipeline', 'createComputePipelineAsync']) {
    const create = device[name].bind(device);
    device[name] = (descriptor) => {
      const made = create(descriptor);
      held.push(made);
      return made instanceof Promise ? napUntil(made) : made;
    };
  }
  return device;
}

export function deviceFor({ optionalFeatures }) {
  if (!devices.has(optionalFeatures)) devices.set(optionalFeatures, openDevice({ optionalFeatures }).then(holdPipelines));
  return devices.get(optionalFeatures);
}

/** An App that draws into an image, and lasts until the test ends. */
export async function stage(setup, size = { width: 96, height: 64 }) {
  const device = await deviceFor(setup);
  const app = new App({ maxEntities: 8192 });
  const { world } = app;
  const surface = new ImageSurface(device, () => world.resource(Screen));
  await app.addPlugins(
    corePlugins,
    renderPlugin({ device, surface, samples: setup.samples, precompile: setup.precompile ?? false }),
    setup.plugins ?? [],
  );
  world.configure(Screen, size);
  onTestFinished(() => {
    app.dispose();
    surface.destroy();
  });

  /** Runs a frame, which must raise no WebGPU error. */
  async function frame(seconds = 0) {
    device.pushErrorScope('validation');
    try {
      app.update(seconds);
    } finally {
      expect((await device.popErrorScope())?.message).toBeUndefined();
    }
  }

  return {
    app,
    world,
    device,
    surface,
    frame,
    stats: world.resource(Stats),
    picture: (seconds = 0) => frame(seconds).then(async () => ({ ...(await surface.read()), samples: setup.samples })),
    room: (settings = {}) => world.spawn(Room({ background: SKY, ...settings })),
    eye: (room, pose = {}, lens = {}) => world.spawn(InRoom(room), Transform(pose), Camera({ toneMapping: 'none', ...lens })),
    /** How each view of the last frame kept out what lay behind its exit. */
    clippings: () => world.resource(ViewTree).views.map((view) => world.resource(Draws).of(view).clipping),
  };
}

export const paint = (color, more = {}) => Material({ color, unlit: true, ...more });
export const box = (position, size, color, more?) => [Transform({ position }), Mesh({ size }), paint(color, more)];
export const ball = (position, radius, color, more?) => [Transform({ position }), Mesh({ shape: 'sphere', radius }), paint(color, more)];
