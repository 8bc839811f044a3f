import { App, corePlugins, DeviceLost, DeviceRestored, Render, renderPlugin, Screen, Stats, Warn } from 'transom-engine';
import { ImageSurface } from 'transom-engine/node';
import { expect, onTestFinished } from 'vitest';
import { deviceFor } from '../render/fixture.ts';

const TEXEL_BYTES = {
  r8unorm: 1,
  r16float: 2,
  r32float: 4,
  rgba8unorm: 4,
  'rgba8unorm-srgb': 4,
  rgba16float: 8,
  depth32float: 4,
  'depth24plus-stencil8': 4,
  'depth32float-stencil8': 5,
};

function bytesOf({ size: [width, height, layers = 1], format, mipLevelCount = 1, sampleCount = 1 }) {
  const texels = Array.from({ length: mipLevelCount }, (_, level) => Math.max(width >> level, 1) * Math.max(height >> level, 1));
  expect(TEXEL_BYTES).toHaveProperty(format);
  return texels.reduce((sum, count) => sum + count) * layers * sampleCount * TEXEL_BYTES[format];
}

/** A real device, whose compiled pipelines other tests share, behind a face that counts what is made on it and can be lost. */
function lend(real) {
  const live = new Map();
  const count = (create, size) => (descriptor) => {
    const made = real[create](descriptor);
    const destroy = made.destroy.bind(made);
    live.set(made, size(descriptor));
    return Object.assign(made, { destroy: () => live.delete(made) && destroy() });
  };
  let lose: () => void;
  const own = {
    lost: new Promise((resolve) => (lose = () => resolve({ reason: 'unknown', message: 'The driver was reset.' }))),
    createBuffer: count('createBuffer', ({ size }) => size),
    createTexture: count('createTexture', bytesOf),
  };
  const device = new Proxy(real, { get: (_, key) => own[key] ?? (typeof real[key] === 'function' ? real[key].bind(real) : real[key]) });
  return { real, device, live, lose };
}

/**
 * An App whose device can be lost. It goes back and forth between two real ones, so anything that is kept from before is an error.
 * `opening` is told of each device as it is opened.
 */
export async function losable({ plugins = [], opening = () => {}, canReopen = true } = {}) {
  const app = new App({ maxEntities: 1024 });
  const { world } = app;
  const [loans, log, warnings] = [[], [], []];
  async function open() {
    const loan = lend(await deviceFor({ optionalFeatures: loans.length % 2 === 1 }));
    await opening(loan, loans.length);
    const surface = new ImageSurface(loan.real, () => world.resource(Screen));
    onTestFinished(() => surface.destroy());
    loans.push({ ...loan, surface });
    return { device: loan.device, surface };
  }
  onTestFinished(() => app.dispose());
  world.insertResource(Warn, (fault) => warnings.push(fault));
  world.configure(Screen, { width: 96, height: 64 });
  await app.addPlugins(corePlugins, renderPlugin({ ...(await open()), precompile: false, reopen: canReopen ? open : undefined }), plugins);
  app.addSystems(
    Render,
    () => void log.push(...world.read(DeviceLost).map(() => 'lost'), ...world.read(DeviceRestored).map(() => 'restored')),
  );

  async function frame(seconds = 0) {
    const { real } = loans.at(-1);
    real.pushErrorScope('validation');
    try {
      app.update(seconds);
    } finally {
      expect((await real.popErrorScope())?.message).toBeUndefined();
    }
  }
  const counted = () => loans.flatMap(({ live }) => [...live.values()]);
  return {
    app,
    world,
    loans,
    log,
    warnings,
    frame,
    picture: () => frame().then(() => loans.at(-1).surface.read()),
    async lose() {
      loans.at(-1).lose();
      await loans.at(-1).device.lost;
    },
    allocated: () => ({ gpuHandles: counted().length, gpuBytes: counted().reduce((sum, bytes) => sum + bytes, 0) }),
    reported: () => ({ gpuHandles: world.resource(Stats).gpuHandles, gpuBytes: world.resource(Stats).gpuBytes }),
  };
}
