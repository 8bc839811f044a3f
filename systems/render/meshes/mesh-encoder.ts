import { Counters, type FrameStats } from '../../../components/stats.ts';
import { deviceResource } from '../../../engine/gpu/device-resource.ts';
import { Encoding } from '../drawing.ts';
import type { PassState } from '../pass-state.ts';
import type { Look } from './batches.ts';
import { VERTEX_WORDS } from './vertex-layout.ts';

/** Which of a mesh's triangles a draw takes: all, those that can face the eye, or all turned inside out. */
export type Faces = 'all' | 'fronts' | 'inside';

const MAPS_GROUP = 2;

export class MeshEncoder {
  readonly #stats: FrameStats;
  readonly #state: PassState;

  constructor(stats: FrameStats, state: PassState) {
    this.#stats = stats;
    this.#state = state;
  }

  draw(pipeline: GPURenderPipeline, { outfit, vertices, isMirrored }: Look, first: number, count: number, faces: Faces = 'fronts'): void {
    const { maps, geometry } = outfit;
    const isReversed = isMirrored !== (faces === 'inside');
    const indexCount = geometry.indexCount / (outfit.isFolded && faces === 'fronts' ? 2 : 1);
    const indices = geometry.indices(isReversed);
    const firstIndex = indices.start * VERTEX_WORDS + (isReversed ? geometry.indexCount - indexCount : 0);
    this.#state.setPipeline(pipeline);
    this.#state.setGroup(MAPS_GROUP, maps.group);
    this.#state.setBuffers(vertices, indices.buffer);
    this.#state.pass.drawIndexed(indexCount, count, firstIndex, geometry.vertices.start, first);
    this.#stats.drawCalls++;
    this.#stats.instances += count;
    this.#stats.triangles += (count * indexCount) / 3;
  }
}

export const MeshEncoding = deviceResource(
  'MeshEncoder',
  (world) => new MeshEncoder(world.resource(Counters), world.resource(Encoding).state),
);
