import type { Geometry } from '../../../engine/assets/geometry.ts';
import { deviceResource } from '../../../engine/gpu/device-resource.ts';
import { filledBuffer } from '../../../engine/gpu/filled-buffer.ts';
import { CountedStore, type Shareable } from '../../render/counted-store.ts';
import { INFLUENCES, influencesOf } from '../influences.ts';

/** Where things are in `deformers` of deform.wgsl, in words. */
export interface DeformerLayout {
  readonly vertexCount: number;
  readonly firstShift: number;
  readonly shiftWords: number;
  readonly words: number;
}

export function layoutOf({ positions, normals, joints, weights, targets }: Geometry): DeformerLayout {
  const vertexCount = positions.length / 3;
  const firstShift = joints && weights ? vertexCount * 2 * INFLUENCES : 0;
  // A geometry with no normals stays flat, whatever its targets have.
  const shiftWords = normals && targets.some((target) => target.normals) ? 6 : 3;
  return { vertexCount, firstShift, shiftWords, words: firstShift + targets.length * vertexCount * shiftWords };
}

/** A geometry's joints, weights and morph targets, sent once for all the meshes that it shapes. */
export class GpuDeformers implements Shareable {
  readonly key: string;
  readonly bytes: number;
  readonly buffer: GPUBuffer;

  constructor(device: GPUDevice, geometry: Geometry) {
    this.key = geometry.key;
    this.buffer = filledBuffer(device, 'joints and morph targets', GPUBufferUsage.STORAGE, packDeformers(geometry));
    this.bytes = this.buffer.size;
  }

  destroy(): void {
    this.buffer.destroy();
  }
}

export const Deformers = deviceResource('Deformers', () => new CountedStore<GpuDeformers>());

function packDeformers(geometry: Geometry): Float32Array {
  const { vertexCount, firstShift, shiftWords, words } = layoutOf(geometry);
  const packed = new Float32Array(words);
  const influences = influencesOf(geometry);
  interleave(influences?.joints, INFLUENCES, 2 * INFLUENCES, packed);
  interleave(influences?.weights, INFLUENCES, 2 * INFLUENCES, packed.subarray(INFLUENCES));
  for (const [i, { positions, normals }] of geometry.targets.entries()) {
    const shifts = packed.subarray(firstShift + i * vertexCount * shiftWords);
    interleave(positions, 3, shiftWords, shifts);
    if (shiftWords > 3) interleave(normals, 3, shiftWords, shifts.subarray(3));
  }
  return packed;
}

function interleave(list: Float32Array | undefined, lanes: number, stride: number, out: Float32Array): void {
  if (list) for (let i = 0; i < list.length; i++) out[Math.floor(i / lanes) * stride + (i % lanes)] = list[i];
}
