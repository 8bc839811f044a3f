import { TransomError } from '../error.ts';

export interface DeviceOptions {
  /** False asks the adapter for no optional feature, as on the plainest hardware. The pictures are the same. */
  readonly optionalFeatures?: boolean;
}

const USEFUL_FEATURES: readonly GPUFeatureName[] = [
  'clip-distances',
  'depth32float-stencil8',
  'texture-compression-astc',
  'texture-compression-bc',
  'texture-compression-etc2',
];

export async function requestDevice(gpu: GPU | undefined, { optionalFeatures = true }: DeviceOptions = {}): Promise<GPUDevice> {
  if (!gpu) {
    const fix = 'Use a current Chrome, Edge, Firefox or Safari.';
    throw new TransomError({ code: 'no-webgpu', message: 'This browser does not have WebGPU.', fix });
  }
  const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) {
    const fix = 'Turn on hardware acceleration, or update the graphics driver.';
    throw new TransomError({ code: 'no-adapter', message: 'WebGPU found no graphics adapter that it can use.', fix });
  }
  const requiredFeatures = USEFUL_FEATURES.filter((feature) => optionalFeatures && adapter.features.has(feature));
  try {
    return await adapter.requestDevice({ label: 'Transom', requiredFeatures });
  } catch (cause) {
    const message = `The graphics adapter refused to open a device (${(cause as Error).message}).`;
    throw new TransomError({ code: 'device-refused', message, fix: 'Close other programs that use it, and try again.' }, { cause });
  }
}
