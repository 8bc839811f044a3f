import { BoundGroup, fragmentLayout } from '../../engine/gpu/bound-group.ts';
import { deviceResource } from '../../engine/gpu/device-resource.ts';
import { Ledger, type Totals } from '../../engine/gpu/ledger.ts';
import { MirroredBuffer } from '../../engine/gpu/mirrored-buffer.ts';
import { SingleSampledPipelines } from './single-sampled.ts';
import type { Surface } from './surface.ts';

export const COLOR_FORMAT: GPUTextureFormat = 'rgba16float';

/** One `View` of view.wgsl, padded to the alignment that a dynamic offset needs. */
export const VIEW_WORDS = 128;
export const VIEW_BYTES = VIEW_WORDS * 4;

/** The device, what it can do, and the buffers that every pipeline finds in bind group 0. */
export class RenderDevice {
  /** What is made on this is counted, and freed with the App. */
  readonly device: GPUDevice;
  readonly ledger: Ledger;
  /** As the host gave it, for a game to draw with. */
  readonly bareDevice: GPUDevice;
  isLost = false;
  readonly surface: Surface;
  readonly samples: 1 | 4;
  readonly precompiles: boolean;
  readonly singleSampled: SingleSampledPipelines;
  readonly hasClipDistances: boolean;
  readonly hasFloatDepth: boolean;
  readonly depthFormat: GPUTextureFormat;
  readonly sceneLayout: GPUBindGroupLayout;
  /** Filters between texels and between levels, and clamps at the edges. */
  readonly smooth: GPUSampler;

  readonly views: MirroredBuffer;
  readonly beams: MirroredBuffer;
  readonly instances: MirroredBuffer;
  readonly survivors: MirroredBuffer;
  readonly masks: MirroredBuffer;
  readonly gates: MirroredBuffer;
  readonly lightCells: MirroredBuffer;
  readonly shadowTiles: MirroredBuffer;
  /** In the order of their bindings. */
  readonly #buffers: MirroredBuffer[] = [];
  readonly #scene: BoundGroup;

  constructor(bareDevice: GPUDevice, surface: Surface, samples: 1 | 4, precompiles: boolean, totals: Totals) {
    this.ledger = new Ledger(bareDevice, totals);
    const { device } = this.ledger;
    this.device = device;
    this.bareDevice = bareDevice;
    this.surface = surface;
    this.samples = samples;
    this.precompiles = precompiles;
    this.singleSampled = new SingleSampledPipelines(device, precompiles);
    this.hasClipDistances = device.features.has('clip-distances');
    this.hasFloatDepth = device.features.has('depth32float-stencil8');
    this.depthFormat = this.hasFloatDepth ? 'depth32float-stencil8' : 'depth24plus-stencil8';
    this.smooth = device.createSampler({ label: 'smooth', minFilter: 'linear', magFilter: 'linear', mipmapFilter: 'linear' });

    const { VERTEX, FRAGMENT } = GPUShaderStage;
    const kinds: Partial<GPUBindGroupLayoutEntry>[] = [];
    const next = (label: string, visibility: number, isUniform = false): MirroredBuffer => {
      kinds.push({ visibility, buffer: isUniform ? { hasDynamicOffset: true } : { type: 'read-only-storage' } });
      const buffer = new MirroredBuffer(device, label, isUniform ? GPUBufferUsage.UNIFORM : GPUBufferUsage.STORAGE);
      this.#buffers.push(buffer);
      return buffer;
    };
    this.views = next('views', VERTEX | FRAGMENT, true);
    this.beams = next('beams of light', FRAGMENT);
    this.instances = next('instances', VERTEX | FRAGMENT);
    this.survivors = next('visible instances', VERTEX);
    this.masks = next('aperture masks', VERTEX);
    this.gates = next('gates of light', FRAGMENT);
    this.lightCells = next('light grids', FRAGMENT);
    this.shadowTiles = next('shadow tiles', FRAGMENT);
    this.sceneLayout = fragmentLayout(device, 'scene', kinds);
    this.#scene = new BoundGroup(device, this.sceneLayout);
  }

  /** Ask after the frame's uploads, any of which may have replaced a buffer. */
  sceneGroup(): GPUBindGroup {
    for (let binding = 0; binding < this.#buffers.length; binding++) {
      this.#scene.setBuffer(binding, this.#buffers[binding].buffer, binding === 0 ? VIEW_BYTES : undefined);
    }
    return this.#scene.group;
  }
}

export const Gpu = deviceResource<RenderDevice>('Gpu');
