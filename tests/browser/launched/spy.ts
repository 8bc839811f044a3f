// Runs in a page or a worker. It watches what is asked of the browser, and takes no one's word for it.

const TEXEL_BYTES = { rgba16float: 8, rgba32float: 16, 'depth32float-stencil8': 5, r16float: 2, r8unorm: 1 };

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
  const texels = Array.from({ length: mipLevelCount }, (_, level) => Math.max(width >> level, 1) * Math.max(height >> level, 1));
  return texels.reduce((a, b) => a + b) * depthOrArrayLayers * sampleCount * (TEXEL_BYTES[format] ?? 4);
}

function watchGpu(spy) {
  wrap(GPUAdapter.prototype, 'requestDevice', async (opening) => {
    const device = await opening;
    spy.devices.add(device);
    device.addEventListener('uncapturederror', ({ error }) => console.error(`GPU error: ${error.message}`));
    spy.onDevice?.(device);
  });
  wrap(GPUDevice.prototype, 'destroy', (_, device) => spy.devices.delete(device));
  wrap(GPUCanvasContext.prototype, 'configure', (_, { canvas }, [{ device }]) => Object.assign(spy, { canvas, device }));
  for (const name of ['createBuffer', 'createTexture']) wrap(GPUDevice.prototype, name, (made, device) => spy.made.set(made, device));
  for (const type of [GPUBuffer, GPUTexture]) wrap(type.prototype, 'destroy', (_, made) => spy.made.delete(made));
  for (const kind of ['Render', 'Compute']) {
    for (const manner of ['', 'Async']) wrap(GPUDevice.prototype, `create${kind}Pipeline${manner}`, () => spy.pipelines++);
  }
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
  const spy = { devices: new Set(), made: new Map(), pipelines: 0, timers: new Set(), observers: new Set() };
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
