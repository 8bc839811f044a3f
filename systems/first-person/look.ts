import { quatd } from 'wgpu-matrix';
import { Camera, Eye } from '../../components/camera.ts';
import { FirstPerson, WalkActions } from '../../components/first-person.ts';
import { Input } from '../../components/input.ts';
import { Traveler } from '../../components/portal.ts';
import { Transform } from '../../components/transform.ts';
import { Time } from '../../engine/app/time.ts';
import { added, changed, query } from '../../engine/ecs/query.ts';
import type { World } from '../../engine/ecs/world.ts';
import { pitch } from '../../engine/math/rotation.ts';
import { clamp } from '../../engine/math/vector.ts';

const Players = query(FirstPerson);
const Adjusted = query(FirstPerson, changed(FirstPerson));
const NewTravelers = query(FirstPerson, Traveler, added(FirstPerson, Traveler));

/** Turns the body about its own up, whichever way that points, and tilts only the eye. */
export function look(world: World): void {
  const input = world.resource(Input);
  const { delta, paused } = world.resource(Time);
  const right = input.value(WalkActions.LookRight);
  const down = input.value(WalkActions.LookDown);
  const leftRate = input.value(WalkActions.TurnLeft) - input.value(WalkActions.TurnRight);
  const upRate = input.value(WalkActions.TurnUp) - input.value(WalkActions.TurnDown);
  if (paused || (right === 0 && down === 0 && leftRate === 0 && upRate === 0)) return;
  for (const player of world.query(Players)) {
    if (!world.columns(Camera).active[player]) continue;
    const { lookSpeed, turnSpeed, pitch } = world.get(player, FirstPerson);
    const rotation = quatd.rotateY([...world.get(player, Transform).rotation], leftRate * turnSpeed * delta - right * lookSpeed);
    world.set(player, Transform, { rotation });
    world.set(player, FirstPerson, { pitch: clamp(pitch + upRate * turnSpeed * delta - down * lookSpeed, -Math.PI / 2, Math.PI / 2) });
  }
}

export function placeEyes(world: World): void {
  for (const entity of world.removed(FirstPerson)) if (world.has(entity, Eye)) world.add(entity, Eye);
  const { position, rotation } = world.columns(Eye);
  const players = world.columns(FirstPerson);
  for (const player of world.query(Adjusted)) {
    position.set([0, players.eyeHeight[player], 0], player * 3);
    rotation.set(pitch(players.pitch[player]), player * 4);
    world.markChanged(player, Eye);
  }
}

/** Feet are level with a door's sill, where rounding would decide whether they pass. So a walker crosses by its waist. */
export function raisePivots(world: World): void {
  for (const player of world.query(NewTravelers)) {
    if (world.get(player, Traveler).pivot.some(Boolean)) continue;
    world.set(player, Traveler, { pivot: [0, world.get(player, FirstPerson).eyeHeight / 2, 0] });
  }
}
