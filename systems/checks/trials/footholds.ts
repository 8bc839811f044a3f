// Where a character could stand in front of a door, and at what size and which way up.
import { mat3d, quatd, vec3d } from 'wgpu-matrix';
import { Room } from '../../../components/room.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { Similarity } from '../../../engine/math/similarity.ts';
import { levelled } from '../../characters/stance.ts';
import { bodyEntityOf } from '../../physics/ownership.ts';
import { castRay } from '../../physics/queries/cast-ray.ts';
import { reachOf } from '../../portals/outline.ts';
import { type Build, type Door, FACES_UP } from './launch.ts';

/** Ways across an aperture, as shares of the way to its edge, in case something stands before its middle. */
export const LANES = [0, -0.5, 0.5];

/** A character's size and gravity as it comes to a door. */
export interface Bearing {
  readonly scale: number;
  readonly gravity: Float64Array;
  readonly up: Float64Array;
}

/** Ground at a door's sill, from which a character fits through. */
export interface Foothold extends Bearing {
  readonly feet: Float64Array;
  readonly ahead: Float64Array;
}

/** At full size by the room's gravity, and as one that has come the other way would be: scaled, or upright to the door. */
export function bearingsAt(world: World, { entry, room, through }: Door): Bearing[] {
  const own = Float64Array.from(room && world.has(room, Room) ? world.get(room, Room).gravity : Room.defaults.gravity);
  const carried = entry.simulated.pose.direction([0, -vec3d.length([...Room.defaults.gravity]), 0]);
  const gravities = (entry.passage?.carriesGravity ? [carried, own] : [own]).filter((gravity) => vec3d.length(gravity) > 0);
  return [1, 1 / through.scale].flatMap((scale) =>
    gravities.map((gravity) => ({ scale, gravity: vec3d.mulScalar(gravity, scale), up: vec3d.negate(vec3d.normalize(gravity)) })),
  );
}

export function footholdsAt(world: World, door: Door, bearing: Bearing, build: Build): Foothold[] {
  const { entry, normal } = door;
  const { pose } = entry.simulated;
  const { up, scale } = bearing;
  if (Math.abs(vec3d.dot(normal, up)) >= FACES_UP) return [];
  const ahead = vec3d.normalize(levelled(vec3d.negate(normal), up));
  const [across, tall] = [vec3d.cross(ahead, up), up].map((way) => reachAlong(door, way));
  const legs = (build.height / 2) * scale;
  return LANES.flatMap((lane) => {
    const middle = vec3d.addScaled(pose.position, vec3d.cross(ahead, up), lane * across);
    const inFront = vec3d.addScaled(middle, ahead, -build.radius * scale);
    // From just above the sill first. An aperture may also reach below the floor.
    const grounds = [legs - tall, 0, tall - legs].map((rise) =>
      groundUnder(world, door, vec3d.addScaled(inFront, up, rise), up, tall + legs),
    );
    const feet = grounds.find((ground) => ground && admits(door, { ...bearing, feet: ground, ahead }, build));
    return feet ? { ...bearing, feet, ahead } : [];
  });
}

/** Scenery that faces up, in the same room. */
export function groundUnder(world: World, { room }: Door, origin: Float64Array, up: Float64Array, depth: number): Float64Array | undefined {
  const where = (entity: Entity): boolean => bodyEntityOf(world, entity) === null;
  const { hit, distance } = castRay(world, { room, origin, direction: vec3d.negate(up), maxDistance: depth, maxHops: 0, where });
  return hit && distance > 0 && vec3d.dot(hit.normal, up) > FACES_UP ? hit.point : undefined;
}

/** Whether a point lies over the opening. */
export function isOverDoor({ entry }: Door, point: Float64Array): boolean {
  const [x, y] = entry.simulated.pose.localPoint(point);
  return entry.contains(x, y);
}

/** The pose of one that stands upright and looks ahead. */
export function poseFacing(position: Float64Array, ahead: Float64Array, up: Float64Array, scale: number): Similarity {
  const pose = new Similarity();
  quatd.fromMat(mat3d.create(...vec3d.cross(ahead, up), ...up, ...vec3d.negate(ahead)), pose.rotation);
  pose.position.set(position);
  pose.scale = scale;
  return pose;
}

/** Whether the outline holds that of the character's capsule. */
function admits(door: Door, { feet, ahead, up, scale }: Foothold, { height, radius, stepHeight }: Build): boolean {
  const pose = poseFacing(feet, ahead, up, scale);
  const sides = [stepHeight + radius, height - radius].flatMap((y) => [-radius, radius].map((x) => [x, y]));
  return [[0, stepHeight], [0, height], ...sides].every(([x, y]) => isOverDoor(door, pose.point([x, y, -radius])));
}

function reachAlong({ entry }: Door, direction: Float64Array): number {
  const { pose } = entry.simulated;
  return pose.scale * reachOf(entry, vec3d.dot(direction, pose.direction([1, 0, 0])), vec3d.dot(direction, pose.direction([0, 1, 0])));
}
