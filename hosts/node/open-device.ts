import { TransomError } from '../../engine/error.ts';
import { requestDevice } from '../../engine/gpu/device.ts';
import { offerSwiftShader } from './swiftshader.ts';

/** Dawn crashes if its instance is collected while a device lives, so the process keeps one for good. */
const INSTANCE = Symbol.for('transom.dawn');

/**
 * A WebGPU device from Dawn, which the `webgpu` package supplies. It also defines WebGPU's globals, such as `GPUBufferUsage`.
 * With no GPU driver it draws on the CPU, by Chromium's SwiftShader; for that, make the first call on the main thread.
 */
export async function openDevice(options: { readonly optionalFeatures?: boolean } = {}): Promise<GPUDevice> {
  const device = await requestDevice(await startDawn(), options).catch(explainMissingAdapter);
  device.addEventListener('uncapturederror', (event) => {
    // Left to itself, Dawn prints to standard output.
    event.preventDefault();
    console.error(`WebGPU: ${event.error.message}`);
  });
  return device;
}

async function startDawn(): Promise<GPU> {
  const dawn = await import('webgpu').catch(explainMissingDawn);
  const scope: typeof globalThis & { [INSTANCE]?: GPU } = globalThis;
  if (scope[INSTANCE]) return scope[INSTANCE];
  offerSwiftShader();
  Object.assign(scope, dawn.globals);
  scope[INSTANCE] = dawn.create([]);
  return scope[INSTANCE];
}

function explainMissingDawn(cause: NodeJS.ErrnoException): never {
  const message =
    cause.code === 'ERR_MODULE_NOT_FOUND'
      ? 'Drawing in Node needs the "webgpu" package, which is not installed.'
      : `The "webgpu" package did not load (${cause.message}).`;
  throw new TransomError({ code: 'no-webgpu', message, fix: 'Run: npm install webgpu' }, { cause });
}

function explainMissingAdapter(cause: unknown): never {
  if (!(cause instanceof TransomError) || cause.code !== 'no-adapter') throw cause;
  const message = 'Found neither a usable GPU driver nor the SwiftShader that ships with Chromium.';
  const fix = 'Install a driver or Chromium, or set TRANSOM_CHROMIUM to the path of a Chromium executable.';
  throw new TransomError({ code: cause.code, message, fix }, { cause });
}
