import { Rim } from '../../components/rim.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { deviceResource } from '../../engine/gpu/device-resource.ts';
import { MirroredBuffer } from '../../engine/gpu/mirrored-buffer.ts';
import { writeLinear } from '../../engine/math/color.ts';
import { ORIGIN, X_AXIS, Y_AXIS } from '../../engine/math/matrix.ts';
import { length3 } from '../../engine/math/vector.ts';
import { ByRoom } from '../portals/by-room.ts';
import type { Opening } from '../portals/opening.ts';
import { Gpu } from '../render/gpu.ts';

/** Where each member of rim.wgsl's `Rim` starts, in words, and in the order of their locations. */
const RIM = { originHigh: 0, originLow: 3, xAxis: 6, yAxis: 9, halfSize: 12, span: 14, color: 16, softness: 19, sides: 20 } as const;
const RIM_WORDS = 21;
const WORD_BYTES = 4;

const ELLIPSE_SIDES = 256;

export function rimLayout(): GPUVertexBufferLayout {
  const attributes = Object.values(RIM).map((start, shaderLocation, starts): GPUVertexAttribute => {
    const lanes = (starts[shaderLocation + 1] ?? RIM_WORDS) - start;
    return { shaderLocation, offset: start * WORD_BYTES, format: (lanes > 1 ? `float32x${lanes}` : 'float32') as GPUVertexFormat };
  });
  return { arrayStride: RIM_WORDS * WORD_BYTES, stepMode: 'instance', attributes };
}

export interface PlacedRim {
  readonly slot: number;
  opening: Opening;
  sides: number;
  /** Of a sphere about the aperture's centre that holds it, in the room's metres. */
  radius: number;
}

/** The rims that the GPU has, by room. */
export class RimTable {
  readonly byRoom = new ByRoom<PlacedRim>();
  readonly bySlot: PlacedRim[] = [];
  readonly instances: MirroredBuffer;
  readonly #rims;
  readonly #byEntity = new Map<Entity, PlacedRim>();
  readonly #free: PlacedRim[] = [];
  readonly #matrix = new Float64Array(16);
  #firstDirty = Infinity;
  #lastDirty = -1;

  constructor(world: World) {
    this.#rims = world.columns(Rim);
    this.instances = new MirroredBuffer(world.resource(Gpu).device, 'rims', GPUBufferUsage.VERTEX);
  }

  put(opening: Opening): void {
    const { entity, halfWidth, halfHeight, drawn } = opening;
    const rim = this.#byEntity.get(entity) ?? this.#free.pop() ?? { slot: this.bySlot.length, opening, sides: 0, radius: 0 };
    const width = this.#rims.width[entity];
    rim.opening = opening;
    rim.sides = opening.isEllipse ? ELLIPSE_SIDES : 4;
    rim.radius = length3(halfWidth + width, halfHeight + width, 0) * drawn.pose.scale;
    this.bySlot[rim.slot] = rim;
    this.#byEntity.set(entity, rim);
    this.byRoom.put(rim, drawn.room);
    this.#write(rim);
    this.#firstDirty = Math.min(this.#firstDirty, rim.slot);
    this.#lastDirty = Math.max(this.#lastDirty, rim.slot);
  }

  delete(entity: Entity): void {
    const rim = this.#byEntity.get(entity);
    if (!rim) return;
    this.#byEntity.delete(entity);
    this.byRoom.delete(rim);
    this.#free.push(rim);
  }

  /** Sends what has been written, and returns how many bytes that took. */
  upload(): number {
    if (this.#lastDirty < 0) return 0;
    const bytes = this.instances.upload(this.#firstDirty * RIM_WORDS, (this.#lastDirty + 1) * RIM_WORDS);
    this.#firstDirty = Infinity;
    this.#lastDirty = -1;
    return bytes;
  }

  #write({ slot, sides, opening: { entity, halfWidth, halfHeight, drawn } }: PlacedRim): void {
    const { color, glow, width, inset, softness } = this.#rims;
    const at = slot * RIM_WORDS;
    this.instances.reserve(at + RIM_WORDS);
    const { floats } = this.instances;
    const matrix = drawn.pose.matrix(this.#matrix);
    for (let lane = 0; lane < 3; lane++) {
      floats[at + RIM.originHigh + lane] = matrix[ORIGIN + lane];
      floats[at + RIM.originLow + lane] = matrix[ORIGIN + lane] - Math.fround(matrix[ORIGIN + lane]);
      floats[at + RIM.xAxis + lane] = matrix[X_AXIS + lane];
      floats[at + RIM.yAxis + lane] = matrix[Y_AXIS + lane];
    }
    floats[at + RIM.halfSize] = halfWidth;
    floats[at + RIM.halfSize + 1] = halfHeight;
    floats[at + RIM.span] = -width[entity] * inset[entity];
    floats[at + RIM.span + 1] = width[entity] * (1 - inset[entity]);
    writeLinear(color[entity], 1 + glow[entity], floats, at + RIM.color);
    floats[at + RIM.softness] = softness[entity];
    floats[at + RIM.sides] = sides;
  }
}

export const Rims = deviceResource('Rims', (world) => new RimTable(world));
