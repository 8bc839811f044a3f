import { vec3d } from 'wgpu-matrix';
import { Character, Steering } from '../../../components/character.ts';
import { Collider, RigidBody } from '../../../components/physics.ts';
import { Crossed, Traveler } from '../../../components/portal.ts';
import { InRoom } from '../../../components/room.ts';
import { GlobalTransform, Transform } from '../../../components/transform.ts';
import type { App } from '../../../engine/app/app.ts';
import { Timing } from '../../../engine/app/time.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { Similarity } from '../../../engine/math/similarity.ts';
import { gravityOf } from '../../portals/carry-across.ts';
import { roomOf } from '../../transform/hierarchy.ts';
import { type Build, type Door, FACES_UP, type Launch, PACE } from './launch.ts';
import { BALL_RADIUS } from './plan-launches.ts';

/** A runner has stopped once it has taken this many seconds over this many of its own metres. */
const PATIENCE = 0.25;
const HEADWAY = 0.05;

/** In its own metres. One that is this far behind the door has missed it. */
const FURTHEST = 2;

/** What came of one launch. */
export interface Run {
  /** `astray` is into another aperture first, past the door, or despawned by the game. */
  readonly end: 'clear' | 'stopped' | 'astray';
  /** The pivot after each step, in the coordinates of the room where it started. */
  readonly trail: readonly Float64Array[];
  /** The place in the trail of the first point beyond the door, or -1. */
  readonly crossing: number;
  /** Whether it came out as far upright as it went in. */
  readonly staysUpright: boolean;
}

export function run(app: App, door: Door, launch: Launch, build: Build): Run {
  const { world } = app;
  const readCrossings = (): readonly Crossed[] => world.read(Crossed);
  // An earlier runner may have had the same id.
  world.run(readCrossings);
  const isBall = launch.shape.shape === 'sphere';
  const runner = world.handle(spawnRunner(world, door, launch, isBall ? undefined : build));
  const trail: Float64Array[] = [];
  const up = launch.pose.direction([0, 1, 0]);
  let [back, crossing, staysUpright, clearance] = [new Similarity(), -1, false, 0];
  const ending = (end: Run['end']): Run => {
    if (runner.entity) world.despawn(runner.entity);
    return { end, trail, crossing, staysUpright };
  };
  let mark = Infinity;
  for (let idle = 0; idle < PATIENCE; idle += world.resource(Timing).step) {
    app.update();
    const { entity } = runner;
    if (!entity) return ending('astray');
    for (const { traveler, entry, through } of world.run(readCrossings)) {
      if (traveler !== entity) continue;
      if (crossing >= 0) return ending(entry === door.exit.entity ? 'stopped' : 'clear');
      if (entry !== door.entry.entity) return ending('astray');
      const upBeyond = vec3d.negate(vec3d.normalize([...gravityOf(world, entity, roomOf(world, entity))]));
      [back, crossing, staysUpright] = [through.inverse(), trail.length, vec3d.dot(through.direction(up), upBeyond) > 0.999];
      // Out of a floor it can only hop.
      const radii = vec3d.dot(through.direction(door.normal), upBeyond) < -FACES_UP ? 1 : 2;
      clearance = radii * (isBall ? BALL_RADIUS : build.radius) * launch.pose.scale;
    }
    const pivot = vec3d.transformMat4([...world.get(entity, Traveler).pivot], [...world.get(entity, GlobalTransform).matrix]);
    trail.push(back.point(pivot));
    const height = heightOverDoor(door, trail[trail.length - 1]);
    if (crossing >= 0 && height < -clearance) return ending('clear');
    if (height < -FURTHEST * launch.pose.scale) return ending('astray');
    if (height < mark - HEADWAY * launch.pose.scale) [mark, idle] = [height, 0];
  }
  return ending('stopped');
}

export function heightOverDoor({ entry }: Door, point: Float64Array): number {
  const { pose } = entry.simulated;
  return pose.localPoint(point)[2] * pose.scale;
}

function spawnRunner(world: World, { room }: Door, { pose, direction, gravity, manner }: Launch, build: Build | undefined): Entity {
  const { position, rotation, scale } = pose;
  const velocity = vec3d.mulScalar(direction, PACE * scale);
  const angularVelocity = pose.direction([manner === 'roll' ? -PACE / BALL_RADIUS : 0, 0, 0]);
  return world.spawn(
    room ? InRoom(room) : [],
    Transform({ position, rotation, scale: [scale, scale, scale] }),
    Traveler({ scale, gravity }),
    RigidBody({ velocity, angularVelocity, gravityScale: manner === 'throw' ? 0 : 1 }),
    build
      ? [Character(build), Steering({ velocity: [0, 0, manner === 'walk' ? -PACE : 0] })]
      : Collider({ shape: 'sphere', radius: BALL_RADIUS }),
  );
}
