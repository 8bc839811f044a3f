import { vec3d } from 'wgpu-matrix';
import { Camera } from '../../components/camera.ts';
import { Steering } from '../../components/character.ts';
import { FirstPerson, WalkActions } from '../../components/first-person.ts';
import { Input } from '../../components/input.ts';
import { Traveler } from '../../components/portal.ts';
import { Transform } from '../../components/transform.ts';
import { Time } from '../../engine/app/time.ts';
import { writeVector } from '../../engine/ecs/column.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { query, without } from '../../engine/ecs/query.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { rotate } from '../../engine/math/rotation.ts';
import { length3, put3, vector3 } from '../../engine/math/vector.ts';
import { Pose } from '../transform/pose.ts';

const Ghosts = query(FirstPerson, without(Steering));
const Steered = query(FirstPerson, Steering);
const Stride = resource('Stride', () => ({ wish: vector3(), pose: new Pose() }));

/** Moves each player that is no character over the plane of its own feet. Nothing stops it, and it does not fall. */
export function walk(world: World): void {
  for (const player of world.query(Ghosts).entities) stride(world, player, wishOf(world, player));
}

/** One step at this pace, which is spoilt. */
export function stride(world: World, player: Entity, pace: Float64Array): void {
  if (pace[0] === 0 && pace[2] === 0) return;
  const transforms = world.columns(Transform);
  const { position, rotation } = world.resource(Stride).pose.read(transforms, player);
  const size = world.has(player, Traveler) ? world.columns(Traveler).scale[player] : 1;
  vec3d.addScaled(position, rotate(rotation, 1, pace, pace), size * world.resource(Time).delta, position);
  writeVector(transforms.position, player, position);
  world.markChanged(player, Transform);
}

/** Tells each character what its player wants. */
export function steer(world: World): void {
  for (const player of world.query(Steered).entities) {
    const { velocity, jump } = world.columns(Steering);
    writeVector(velocity, player, wishOf(world, player));
    if (world.columns(Camera).active[player] && world.resource(Input).justPressed(WalkActions.Jump)) jump[player] = 1;
    world.markChanged(player, Steering);
  }
}

function wishOf(world: World, player: Entity): Float64Array {
  if (!world.columns(Camera).active[player]) return paceOf(world, player, 0, 0, false);
  const input = world.resource(Input);
  const right = input.value(WalkActions.Right) - input.value(WalkActions.Left);
  const back = input.value(WalkActions.Back) - input.value(WalkActions.Forward);
  return paceOf(world, player, right, back, input.pressed(WalkActions.Run));
}

/** In the player's own metres a second, along its own axes. It lasts until the next call. */
export function paceOf(world: World, player: Entity, right: number, back: number, isRunning: boolean): Float64Array {
  const { speed, runSpeed } = world.columns(FirstPerson);
  const pace = (isRunning ? runSpeed : speed)[player] / Math.max(length3(right, 0, back), 1);
  return put3(right * pace, 0, back * pace, world.resource(Stride).wish);
}
