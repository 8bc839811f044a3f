import { Camera } from '../../components/camera.ts';
import { FirstPerson, WalkActions } from '../../components/first-person.ts';
import { Input } from '../../components/input.ts';
import { Traveler } from '../../components/portal.ts';
import { Transform } from '../../components/transform.ts';
import { Time } from '../../engine/app/time.ts';
import { query } from '../../engine/ecs/query.ts';
import type { World } from '../../engine/ecs/world.ts';
import { rotate } from '../../engine/math/rotation.ts';
import { vector3 } from '../../engine/math/vector.ts';

const Players = query(FirstPerson);

/** Moves each player over the plane of its own feet. Nothing stops it: there is no collision and no gravity. */
export function walk(world: World): void {
  const input = world.resource(Input);
  const right = input.value(WalkActions.Right) - input.value(WalkActions.Left);
  const back = input.value(WalkActions.Back) - input.value(WalkActions.Forward);
  if (right === 0 && back === 0) return;
  const seconds = world.resource(Time).delta / Math.max(Math.hypot(right, back), 1);
  for (const player of world.query(Players)) {
    if (!world.columns(Camera).active[player]) continue;
    const { speed, runSpeed } = world.get(player, FirstPerson);
    const { position, rotation } = world.get(player, Transform);
    const size = world.has(player, Traveler) ? world.columns(Traveler).scale[player] : 1;
    const stride = (input.pressed(WalkActions.Run) ? runSpeed : speed) * size * seconds;
    const step = rotate(rotation, 1, [right * stride, 0, back * stride], vector3());
    world.set(player, Transform, { position: [position[0] + step[0], position[1] + step[1], position[2] + step[2]] });
  }
}
