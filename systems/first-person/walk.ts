import { vec3d } from 'wgpu-matrix';
import { Camera } from '../../components/camera.ts';
import { Steering } from '../../components/character.ts';
import { FirstPerson, WalkActions } from '../../components/first-person.ts';
import { Input } from '../../components/input.ts';
import { Traveler } from '../../components/portal.ts';
import { Transform } from '../../components/transform.ts';
import { Time } from '../../engine/app/time.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { query, without } from '../../engine/ecs/query.ts';
import type { World } from '../../engine/ecs/world.ts';
import { rotate } from '../../engine/math/rotation.ts';
import { vector3 } from '../../engine/math/vector.ts';

const Ghosts = query(FirstPerson, without(Steering));
const Steered = query(FirstPerson, Steering);

/** Moves each player that is no character over the plane of its own feet. Nothing stops it, and it does not fall. */
export function walk(world: World): void {
  for (const player of world.query(Ghosts)) {
    const wish = wishOf(world, player);
    if (vec3d.length(wish) === 0) continue;
    const { position, rotation } = world.get(player, Transform);
    const size = world.has(player, Traveler) ? world.columns(Traveler).scale[player] : 1;
    world.set(player, Transform, {
      position: vec3d.addScaled([...position], rotate(rotation, 1, wish, wish), size * world.resource(Time).delta),
    });
  }
}

/** Tells each character what its player wants. */
export function steer(world: World): void {
  for (const player of world.query(Steered)) {
    const jump = world.columns(Camera).active[player] === 1 && world.resource(Input).justPressed(WalkActions.Jump);
    world.set(player, Steering, { velocity: wishOf(world, player), jump: jump || world.get(player, Steering).jump });
  }
}

/** In the player's own metres a second, along its own axes. */
function wishOf(world: World, player: Entity): Float64Array {
  if (!world.columns(Camera).active[player]) return vector3();
  const input = world.resource(Input);
  const right = input.value(WalkActions.Right) - input.value(WalkActions.Left);
  const back = input.value(WalkActions.Back) - input.value(WalkActions.Forward);
  const { speed, runSpeed } = world.columns(FirstPerson);
  const pace = (input.pressed(WalkActions.Run) ? runSpeed : speed)[player] / Math.max(Math.hypot(right, back), 1);
  return vector3(right * pace, 0, back * pace);
}
