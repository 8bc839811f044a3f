import { vec3d } from 'wgpu-matrix';
import type { World } from '../../../engine/ecs/world.ts';
import { vector3 } from '../../../engine/math/vector.ts';
import { levelled } from '../../characters/stance.ts';
import { overlap } from '../../physics/queries/overlap.ts';
import { type Bearing, bearingsAt, type Foothold, footholdsAt, groundUnder, isOverDoor, LANES, poseFacing } from './footholds.ts';
import { type Build, type Door, FACES_UP, type Launch } from './launch.ts';

/** Metres, at a scale of 1. */
export const BALL_RADIUS = 0.15;
const RUN_UP = 0.8;
/** Keeps what is launched off the ground, so that it does not count as in the way. */
const LIFT = 0.002;

/** Ways to walk into a door, or to drop into one that is in the floor, from places that are clear. */
export function planWalks(world: World, door: Door, build: Build): Launch[] {
  for (const bearing of bearingsAt(world, door)) {
    const walks = footholdsAt(world, door, bearing, build).flatMap((foothold) => {
      const starts = [backFrom(world, door, foothold) ?? foothold.feet, foothold.feet];
      return clearOf(
        world,
        door,
        starts.map((feet) => walkFrom({ ...foothold, feet }, build)),
      ).slice(0, 1);
    });
    const launches = [...walks, ...clearOf(world, door, dropsInto(door, bearing, build))];
    if (launches.length > 0) return launches;
  }
  return [];
}

/** A ball is rolled where the ground runs level into the opening. Anywhere else it is thrown straight in, weightless. */
export function planBalls(world: World, door: Door, build: Build): Launch[] {
  for (const bearing of bearingsAt(world, door)) {
    const rolls = clearOf(
      world,
      door,
      footholdsAt(world, door, bearing, build).flatMap((foothold) => rollFrom(world, door, foothold)),
    );
    if (rolls.length > 0) return rolls;
  }
  return clearOf(world, door, throwsInto(door));
}

function clearOf(world: World, { room }: Door, launches: readonly Launch[]): Launch[] {
  return launches.filter(({ shape, centre }) => overlap(world, { room, position: centre, shape }).length === 0);
}

/** The ground a run-up behind a foothold, if there is any. */
function backFrom(world: World, door: Door, { feet, ahead, up, scale }: Foothold): Float64Array | undefined {
  const above = vec3d.addScaled(vec3d.addScaled(feet, ahead, -RUN_UP * scale), up, RUN_UP * scale);
  return groundUnder(world, door, above, up, 2 * RUN_UP * scale);
}

function walkFrom({ feet, ahead, up, scale, gravity }: Foothold, { height, radius, stepHeight }: Build): Launch {
  const pose = poseFacing(feet, ahead, up, scale);
  const shape = { shape: 'capsule', radius: radius * scale, height: (height - stepHeight) * scale, rotation: pose.rotation } as const;
  return { pose, direction: ahead, gravity, shape, centre: pose.point([0, (height + stepHeight) / 2, 0]), manner: 'walk' };
}

function dropsInto({ entry, normal }: Door, bearing: Bearing, build: Build): Launch[] {
  const { pose } = entry.simulated;
  const { up, scale } = bearing;
  if (vec3d.dot(normal, up) < FACES_UP || Math.min(entry.halfWidth, entry.halfHeight) * pose.scale <= build.radius * scale) return [];
  const ahead = vec3d.normalize(levelled(pose.direction([0, 1, 0]), up));
  const feet = vec3d.addScaled(pose.position, up, build.radius * scale);
  return [{ ...walkFrom({ ...bearing, feet, ahead }, build), direction: vec3d.negate(up), manner: 'drop' }];
}

function rollFrom(world: World, door: Door, foothold: Foothold): Launch[] {
  const { feet, ahead, up, scale, gravity } = foothold;
  const start = backFrom(world, door, foothold);
  const isLevel = start && Math.abs(vec3d.dot(vec3d.subtract(start, feet), up)) < LIFT * scale;
  if (!isLevel || !isOverDoor(door, vec3d.addScaled(feet, up, LIFT * scale))) return [];
  const centre = vec3d.addScaled(start, up, (BALL_RADIUS + LIFT) * scale);
  return [{ ...ballAt(centre, ahead, up, scale), gravity, manner: 'roll' }];
}

function throwsInto({ entry, normal }: Door): Launch[] {
  const { pose } = entry.simulated;
  const { halfWidth, halfHeight } = entry;
  const scale = Math.min((Math.min(halfWidth, halfHeight) * pose.scale) / (4 * BALL_RADIUS), 1);
  const spots = LANES.flatMap((y) => LANES.map((x) => pose.point([x * halfWidth, y * halfHeight, (2 * BALL_RADIUS * scale) / pose.scale])));
  const [ahead, up] = [vec3d.negate(normal), pose.direction([0, 1, 0])];
  return spots.map((centre) => ({ ...ballAt(centre, ahead, up, scale), gravity: vector3(), manner: 'throw' }));
}

function ballAt(centre: Float64Array, direction: Float64Array, up: Float64Array, scale: number): Omit<Launch, 'gravity' | 'manner'> {
  return { pose: poseFacing(centre, direction, up, scale), direction, centre, shape: { shape: 'sphere', radius: BALL_RADIUS * scale } };
}
