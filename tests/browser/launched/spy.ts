// Runs in a page or a worker. It watches what is asked of the browser, and takes no one's word for it.

/** The side of a block, and its bytes. */
const BLOCKS = {
  r8unorm: [1, 1],
  rgba8unorm: [1, 4],
  'rgba8unorm-srgb': [1, 4],
  rgba16float: [1, 8],
  depth32float: [1, 4],
  'depth32float-stencil8': [1, 5],
  'astc-4x4-unorm': [4, 16],
  'astc-4x4-unorm-srgb': [4, 16],
};

/** Calls `after` with the result, the object and the arguments of each call of a method. */
function wrap(owner, name, after) {
  const original = owner[name];
  owner[name] = function (...args) {
    const result = original.apply(this ?? globalThis, args);
    after(result, this, args);
    return result;
  };
}

function bytesOf({ size, width, height, depthOrArrayLayers, mipLevelCount, sampleCount, format }) {
  if (size !== undefined) return size;
  if (!BLOCKS[format]) throw new Error(`The spy cannot count ${format}.`);
  const [side, bytes] = BLOCKS[format];
  const blocksIn = (length, level) => Math.ceil(Math.max(length >> level, 1) / side);
  const blocks = Array.from({ length: mipLevelCount }, (_, level) => blocksIn(width, level) * blocksIn(height, level));
  return blocks.reduce((a, b) => a + b) * depthOrArrayLayers * sampleCount * bytes;
}

function watchGpu(spy) {
  wrap(GPUAdapter.prototype, 'requestDevice', async (opening) => {
    const device = await opening.catch(() => null);
    if (!device) return;
    spy.devices.add(device);
    device.addEventListener('uncapturederror', ({ error }) => console.error(`GPU error: ${error.message}`));
    spy.onDevice?.(device);
  });
  wrap(GPUDevice.prototype, 'destroy', (_, device) => spy.devices.delete(device));
  wrap(GPUCanvasContext.prototype, 'configure', (_, { canvas }, [{ device }]) => Object.assign(spy, { canvas, device }));
  for (const name of ['createBuffer', 'createTexture']) wrap(GPUDevice.prototype, name, (made, device) => spy.made.set(made, device));
  for (const type of [GPUBuffer, GPUTexture]) wrap(type.prototype, 'destroy', (_, made) => spy.made.delete(made));
}

/** Keeps the ids of the calls that are still to come. */
function watchTimers(spy, start, cancel, repeats) {
  const original = globalThis[start].bind(globalThis);
  globalThis[start] = (callback, ...rest) => {
    const id = original(
      (...args) => {
        if (!repeats) spy.timers.delete(`${cancel} ${id}`);
        callback(...args);
      },
      ...rest,
    );
    spy.timers.add(`${cancel} ${id}`);
    return id;
  };
  wrap(globalThis, cancel, (_, __, [id]) => spy.timers.delete(`${cancel} ${id}`));
}

export function installSpy() {
  const spy = { devices: new Set(), made: new Map(), timers: new Set(), observers: new Set() };
  if (navigator.gpu) watchGpu(spy);
  watchTimers(spy, 'setTimeout', 'clearTimeout', false);
  watchTimers(spy, 'setInterval', 'clearInterval', true);
  watchTimers(spy, 'requestAnimationFrame', 'cancelAnimationFrame', false);
  if (globalThis.ResizeObserver) {
    wrap(ResizeObserver.prototype, 'observe', (_, observer) => spy.observers.add(observer));
    wrap(ResizeObserver.prototype, 'disconnect', (_, observer) => spy.observers.delete(observer));
  }
  /** The buffers and textures of the device that draws. */
  spy.allocations = () => {
    const held = [...spy.made].filter(([, device]) => device === spy.device).map(([made]) => made);
    return { handles: held.length, bytes: held.reduce((sum, made) => sum + bytesOf(made), 0) };
  };
  spy.remains = () => ({ devices: spy.devices.size, ...spy.allocations(), timers: spy.timers.size, observers: spy.observers.size });
  globalThis.spy = spy;
}
