import { vec3d } from 'wgpu-matrix';
import { Mesh } from '../../../components/mesh.ts';
import { ChildOf, GlobalTransform } from '../../../components/transform.ts';
import { Hidden } from '../../../components/visibility.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import { query } from '../../../engine/ecs/query.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { LEVEL_LIMITS } from '../../levels/limits.ts';
import { bodyEntityOf } from '../../physics/ownership.ts';
import { describe, describePlace, type Flaw, flawOf, type Search } from '../flaw.ts';
import { overlapAlong } from './extent-tree.ts';
import { overlapOf, type Point, SLIVER } from './face.ts';
import { Scenery } from './scenery.ts';
import { Surface } from './surface.ts';

/** The cosine of the angle within which faces are worth comparing. */
const PARALLEL = 0.9999;
const FIX = 'Move one of them by a millimetre or more, trim it, or give both the same plain material.';

interface Fight {
  readonly other: Surface;
  readonly point: Point;
  readonly area: number;
}

const Meshes = query(Mesh);

/** The smaller of two meshes is blamed, and no mesh twice. */
export function* searchForZFighting(world: World): Search {
  const flaws: Flaw[] = [];
  for (const [room, meshes] of fixedMeshesByRoom(world)) {
    const surfaces = meshes.flatMap((mesh) => (world.has(mesh, Mesh) ? new Surface(world, mesh) : []));
    const scenery = new Scenery(world, room, surfaces);
    for (const surface of surfaces) {
      const fight = firstFight(world, scenery, surface);
      if (fight && flaws.push(flawOfFight(world, room, surface, fight)) === LEVEL_LIMITS.listedFaults) return flaws;
      yield;
    }
  }
  return flaws;
}

function fixedMeshesByRoom(world: World): Map<Entity, Entity[]> {
  const rooms = new Map<Entity, Entity[]>();
  const { room } = world.columns(GlobalTransform);
  for (const entity of world.query(Meshes).entities.toSorted((a, b) => a - b)) {
    if (!hasFixedFaces(world, entity)) continue;
    if (!rooms.has(room[entity])) rooms.set(room[entity], []);
    rooms.get(room[entity])?.push(entity);
  }
  return rooms;
}

function flawOfFight(world: World, room: Entity, surface: Surface, fight: Fight): Flaw {
  const [own, other] = [surface, fight.other].map(({ entity }) => describe(world, entity));
  const place = describePlace(world, room || null, fight.point);
  const size = fight.area < 0.1 ? `${Number((fight.area * 1e4).toPrecision(2))} cm²` : `${Number(fight.area.toPrecision(2))} m²`;
  const message = `Faces of ${own} and ${other} share ${size} of one plane at ${place}, and will flicker.`;
  return flawOf(world, surface.entity, { code: 'z-fighting', message, fix: FIX });
}

function hasFixedFaces(world: World, entity: Entity): boolean {
  const { shape, geometry } = world.columns(Mesh);
  for (let at: Entity | null = entity; at; at = world.target(at, ChildOf)) if (world.has(at, Hidden)) return false;
  const triangles = geometry[entity];
  return triangles ? !triangles.joints && triangles.targets.length === 0 : shape[entity] === 'box';
}

function firstFight(world: World, scenery: Scenery, surface: Surface): Fight | undefined {
  for (const other of scenery.surfaces.meeting(surface.extent)) {
    const isToBlame = surface.size < other.size || (surface.size === other.size && surface.entity > other.entity);
    const fight = isToBlame && mayFight(world, surface, other) && fightBetween(scenery, surface, other);
    if (fight) return fight;
  }
  return undefined;
}

/** Blended surfaces write no depth, and a loose body will not stay where it is. */
function mayFight(world: World, a: Surface, b: Surface): boolean {
  // Either may have gone while the search was paused.
  if (!world.has(a.entity, Mesh) || !world.has(b.entity, Mesh)) return false;
  let sharedAxes = 0;
  for (let axis = 0; axis < 3; axis++) if (overlapAlong(a.extent, b.extent, axis) > SLIVER) sharedAxes++;
  if (sharedAxes < 2 || (a.isBlended && b.isBlended) || a.looksLike(b)) return false;
  return bodyEntityOf(world, a.entity) === bodyEntityOf(world, b.entity);
}

function fightBetween(scenery: Scenery, a: Surface, b: Surface): Fight | undefined {
  for (const face of a.faces.meeting(b.extent)) {
    for (const other of b.faces.meeting(face.extent)) {
      const agreement = vec3d.dot(face.normal, other.normal);
      if (Math.abs(agreement) < PARALLEL || (agreement < 0 && !a.isDoubleSided && !b.isDoubleSided)) continue;
      const facing = agreement > 0 || b.isDoubleSided ? face.normal : other.normal;
      const overlap = overlapOf(face, other);
      const point = overlap?.samples.find((sample) => !scenery.isHidden(sample, facing, [a, b]));
      if (overlap && point) return { other: b, point, area: overlap.area };
    }
  }
  return undefined;
}
