import { mat4d, quatd } from 'wgpu-matrix';
import { Counters } from '../../../components/stats.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { deviceResource } from '../../../engine/gpu/device-resource.ts';
import { ORIGIN } from '../../../engine/math/matrix.ts';
import { identityRotation } from '../../../engine/math/vector.ts';
import { Gpu, type RenderDevice } from '../gpu.ts';
import { type ShadowPlan, Shadows } from '../shadows/plan-shadows.ts';
import type { Beam } from './beam.ts';
import { GateWriter } from './gate-writer.ts';
import { LightGrid } from './light-grid.ts';
import { type BeamPlan, Beams } from './plan-beams.ts';

/** Where each member of beam.wgsl's `Beam` starts, in words. */
const BEAM = {
  position: 0,
  inverseRange: 3,
  color: 4,
  kind: 7,
  backward: 8,
  cosOuter: 11,
  lightFromRoom: 12,
  gates: 24,
  tiles: 28,
  coneSharpness: 30,
  softness: 31,
} as const;
const BEAM_WORDS = 32;
const [SUN, SPOT, SHADOWED] = [1, 2, 4];

const NARROWEST_PENUMBRA = 1e-4;

/** One for each room in sight. */
export const LightGrids = deviceResource('LightGrids', () => new Map<Entity, LightGrid>());

/** Sends the beams, their gates and the grids, whenever they have been planned anew. */
export function uploadLights(world: World): void {
  const plan = world.resource(Beams);
  const shadows = world.resource(Shadows);
  const stats = world.resource(Counters);
  if (plan.isNew) stats.uploadedBytes += uploadGrids(world, plan);
  if (plan.isNew || shadows.isNew) stats.uploadedBytes += world.resource(Writer).upload(plan, shadows, world.resource(LightGrids));
}

function uploadGrids(world: World, { beams, rooms }: BeamPlan): number {
  const grids = world.resource(LightGrids);
  const { lightCells } = world.resource(Gpu);
  for (const room of rooms.inSight) if (!grids.has(room)) grids.set(room, new LightGrid());
  for (const [room, grid] of grids) {
    grid.beams.length = 0;
    if (rooms.hopsToSight.get(room) !== 0) grids.delete(room);
  }
  for (let i = 0; i < beams.count; i++) grids.get(beams.at(i).room)?.beams.push(beams.at(i));
  let end = 0;
  for (const grid of grids.values()) end = grid.build(lightCells, end);
  return lightCells.upload(0, end);
}

class BeamWriter {
  readonly #gpu: RenderDevice;
  readonly #matrix = mat4d.identity();
  readonly #axes = this.#matrix.subarray(0, ORIGIN);
  readonly #rotation = identityRotation();
  readonly #gates: GateWriter;

  constructor(gpu: RenderDevice) {
    this.#gpu = gpu;
    this.#gates = new GateWriter(gpu.gates);
  }

  upload({ beams }: BeamPlan, shadows: ShadowPlan, grids: ReadonlyMap<Entity, LightGrid>): number {
    this.#gates.count = 0;
    this.#gpu.beams.reserve(beams.count * BEAM_WORDS);
    for (let i = 0, at = 0; i < beams.count; i++, at += BEAM_WORDS) {
      const beam = beams.at(i);
      const shadow = shadows.of(beam);
      const { words } = this.#gpu.beams;
      this.#writeBeam(beam, grids.get(beam.room), at);
      words[at + BEAM.tiles] = shadow?.firstTile ?? 0;
      words[at + BEAM.tiles + 1] = shadow ? shadow.firstTile + shadow.tiles.length : 0;
      words[at + BEAM.kind] |= this.#gates.addLists(beam, grids.get(beam.room), words, at + BEAM.gates);
    }
    for (const grid of grids.values()) this.#gates.addWalls(grid);
    return this.#gpu.beams.upload(0, beams.count * BEAM_WORDS) + this.#gates.upload();
  }

  /** One in a room that is out of sight has no grid, and serves only to cast shadows. */
  #writeBeam(beam: Beam, grid: LightGrid | undefined, at: number): void {
    const { source, pose, backward, range } = beam;
    const { floats, words } = this.#gpu.beams;
    mat4d.uniformScale(mat4d.fromQuat(quatd.conjugate(pose.rotation, this.#rotation), this.#matrix), 1 / pose.scale, this.#matrix);
    floats.set(this.#axes, at + BEAM.lightFromRoom);
    floats.set(backward, at + BEAM.backward);
    for (let lane = 0; lane < 3; lane++) {
      floats[at + BEAM.position + lane] = pose.position[lane] - (grid?.origin[lane] ?? 0);
      floats[at + BEAM.color + lane] = source.color[lane] * (source.isSun ? 1 : pose.scale ** 2);
    }
    const cosOuter = Math.cos(source.outerAngle);
    floats[at + BEAM.cosOuter] = cosOuter;
    floats[at + BEAM.coneSharpness] = 1 / Math.max(Math.cos(source.innerAngle) - cosOuter, NARROWEST_PENUMBRA);
    floats[at + BEAM.inverseRange] = 1 / range;
    floats[at + BEAM.softness] = source.softness;
    words[at + BEAM.kind] = (source.isSun ? SUN : 0) | (source.outerAngle < Math.PI ? SPOT : 0) | (source.hasShadows ? SHADOWED : 0);
  }
}

const Writer = deviceResource('BeamWriter', (world) => new BeamWriter(world.resource(Gpu)));
