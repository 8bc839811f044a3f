import { mat4d } from 'wgpu-matrix';
import { LightBudget } from '../../components/light.ts';
import { Time } from '../../engine/app/time.ts';
import type { World } from '../../engine/ecs/world.ts';
import { deviceResource } from '../../engine/gpu/device-resource.ts';
import type { MirroredBuffer } from '../../engine/gpu/mirrored-buffer.ts';
import { ORIGIN } from '../../engine/math/matrix.ts';
import { OFFSET } from '../../engine/math/plane.ts';
import { Similarity } from '../../engine/math/similarity.ts';
import { Gpu, VIEW_WORDS } from './gpu.ts';
import type { Beam } from './lights/beam.ts';
import type { Tile } from './shadows/tile.ts';

/** Where each member of view.wgsl's `View` starts, in words. */
export const VIEW = {
  eyeFromRoom: 0,
  eyeHigh: 12,
  fade: 15,
  eyeLow: 16,
  skyDistance: 19,
  depthRow: 20,
  clipPlane: 24,
  stretch: 28,
  outerStretch: 36,
  ambient: 44,
  focalLength: 47,
  background: 48,
  exposure: 51,
  lensScale: 52,
  centre: 54,
  gridOrigin: 56,
  gridStart: 59,
  cellsPerMetre: 60,
  isToneMapped: 63,
  gridSize: 64,
  time: 67,
  skyFromRoom: 68,
  viewport: 80,
  skyShown: 84,
  skyLight: 85,
  occlusion: 86,
  occlusionRadius: 87,
  bloom: 88,
  isOrthographic: 89,
  beam: 90,
  bulbs: 91,
  walls: 92,
  beamCount: 94,
} as const;

/** The frame's views as the shaders have them: the cameras' first, each at its own index, and then those of shadow tiles. */
export class ViewUniformList {
  count = 0;
  readonly buffer: MirroredBuffer;
  readonly #world: World;
  readonly #inverse = new Similarity();
  readonly #matrix = mat4d.identity();
  readonly #axes = this.#matrix.subarray(0, ORIGIN);

  constructor(world: World) {
    this.#world = world;
    this.buffer = world.resource(Gpu).views;
  }

  /** Starts a view that is zero but for its eye and the time, and returns the word at which it begins. */
  add(eye: Similarity): number {
    const at = this.count++ * VIEW_WORDS;
    this.buffer.reserve(at + VIEW_WORDS);
    const { floats } = this.buffer;
    floats.fill(0, at, at + VIEW_WORDS);
    eye.inverse(this.#inverse).matrix(this.#matrix);
    floats.set(this.#axes, at + VIEW.eyeFromRoom);
    // The position goes in two halves, so that a walk far from the origin does not judder.
    floats.set(eye.position, at + VIEW.eyeHigh);
    for (let lane = 0; lane < 3; lane++) floats[at + VIEW.eyeLow + lane] = eye.position[lane] - floats[at + VIEW.eyeHigh + lane];
    floats[at + VIEW.time] = this.#world.resource(Time).elapsed;
    return at;
  }

  /** Returns its index. */
  addLightView(eye: Similarity, { halfWidth, depthScale }: Tile, { source, index, pose }: Beam): number {
    const at = this.add(eye);
    const { floats, words } = this.buffer;
    floats.fill(1 / halfWidth, at + VIEW.lensScale, at + VIEW.lensScale + 2);
    floats[at + VIEW.focalLength] = this.#world.resource(LightBudget).shadowSize / 2 / halfWidth;
    floats[at + VIEW.depthRow + 2] = source.isSun ? depthScale : 0;
    floats[at + VIEW.depthRow + OFFSET] = source.isSun ? 0.5 : depthScale;
    floats[at + VIEW.clipPlane + OFFSET] = 1;
    floats[at + VIEW.isOrthographic] = Number(source.isSun);
    for (let lane = 0; lane < 3; lane++) floats[at + VIEW.gridOrigin + lane] = pose.position[lane] - eye.position[lane];
    words[at + VIEW.beam] = index;
    return this.count - 1;
  }

  /** Sends the list, and starts the next frame's. */
  upload(): void {
    this.buffer.upload(0, this.count * VIEW_WORDS);
    this.count = 0;
  }
}

export const ViewUniforms = deviceResource('ViewUniforms', (world) => new ViewUniformList(world));
