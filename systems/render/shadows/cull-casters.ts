import type { World } from '../../../engine/ecs/world.ts';
import { deviceResource } from '../../../engine/gpu/device-resource.ts';
import { touches } from '../../../engine/math/plane.ts';
import { Pool } from '../../../engine/pool.ts';
import type { Beam } from '../lights/beam.ts';
import { type Batch, Batches, EVERY_ROOM } from '../meshes/batches.ts';
import { RADIUS, SPHERE_LANES } from '../meshes/bunch.ts';
import { Survivors } from '../survivors.ts';
import { DrawList } from '../view-draws.ts';
import { ViewUniforms } from '../view-uniforms.ts';
import { Shadows } from './plan-shadows.ts';
import { Maps } from './shadow-maps.ts';
import { type Tile, TileView } from './tile.ts';

/** What one beam's room adds to one tile. */
export class Casting {
  tile!: Tile;
  beam!: Beam;
  /** Its place among the frame's view uniforms. */
  view = 0;
  readonly casters = new DrawList();
}

/** For the tiles that must be drawn in this frame. Those of one tile are in a row. */
export const Castings = deviceResource('Castings', () => new Pool(() => new Casting()));

const Sight = deviceResource('TileView', () => new TileView());

/** Lists the casters of each tile that is new, or in which something has moved. The others are left as they were drawn. */
export function cullCasters(world: World): void {
  const { generation } = world.resource(Maps);
  world.resource(Castings).count = 0;
  for (const { root, tiles } of world.resource(Shadows).shadows) {
    for (const tile of tiles) {
      if (tile.drawnIn === generation && !isStirred(world, tile, root.family)) continue;
      for (const beam of root.family) addCasting(world, tile, beam);
      tile.drawnIn = 0;
    }
  }
  for (const spheres of world.resource(Batches).stirred.values()) spheres.length = 0;
}

function isStirred(world: World, tile: Tile, beams: readonly Beam[]): boolean {
  const { stirred } = world.resource(Batches);
  for (const beam of beams) {
    const sight = world.resource(Sight).aim(tile, beam);
    if (seesAny(sight, beam, stirred.get(beam.room)) || seesAny(sight, beam, stirred.get(EVERY_ROOM))) return true;
  }
  return false;
}

function seesAny(sight: TileView, beam: Beam, spheres: readonly number[] | undefined): boolean {
  for (let at = 0; spheres && at < spheres.length; at += SPHERE_LANES) if (sees(sight, beam, spheres, at)) return true;
  return false;
}

function sees({ sides }: TileView, beam: Beam, spheres: readonly number[], at: number): boolean {
  const x = spheres[at];
  const y = spheres[at + 1];
  const z = spheres[at + 2];
  return touches(sides, x, y, z, spheres[at + RADIUS]) && beam.touches(x, y, z, spheres[at + RADIUS]);
}

function addCasting(world: World, tile: Tile, beam: Beam): void {
  const casting = world.resource(Castings).add();
  const sight = world.resource(Sight).aim(tile, beam);
  casting.tile = tile;
  casting.beam = beam;
  casting.casters.count = 0;
  for (const batch of world.resource(Batches).in(beam.room)) cull(world, batch, sight, casting);
  for (const batch of world.resource(Batches).in(EVERY_ROOM)) cull(world, batch, sight, casting);
  if (casting.casters.count > 0) casting.view = world.resource(ViewUniforms).addLightView(sight.eye, tile, beam);
}

function cull(world: World, batch: Batch, sight: TileView, { beam, casters }: Casting): void {
  if (!batch.outfit.castsShadows) return;
  const { slots, spheres } = batch;
  const survivors = world.resource(Survivors);
  const first = survivors.makeRoom(slots.length);
  for (let i = 0; i < slots.length; i++) if (sees(sight, beam, spheres, i * SPHERE_LANES)) survivors.add(slots[i]);
  casters.addRun(batch, first, survivors.count - first);
}
