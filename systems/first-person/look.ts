import { quatd } from 'wgpu-matrix';
import { Camera, Eye } from '../../components/camera.ts';
import { FirstPerson, WalkActions } from '../../components/first-person.ts';
import { Input } from '../../components/input.ts';
import { Traveler } from '../../components/portal.ts';
import { Transform } from '../../components/transform.ts';
import { Time } from '../../engine/app/time.ts';
import { readVector, writeVector } from '../../engine/ecs/column.ts';
import { added, changed, query } from '../../engine/ecs/query.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { clamp, identityRotation } from '../../engine/math/vector.ts';

const Players = query(FirstPerson);
const Adjusted = query(FirstPerson, changed(FirstPerson));
const NewTravelers = query(FirstPerson, Traveler, added(FirstPerson, Traveler));
const Rotation = resource('LookRotation', identityRotation);

/** Turns the body about its own up, whichever way that points, and tilts only the eye. */
export function look(world: World): void {
  const input = world.resource(Input);
  const { delta, paused } = world.resource(Time);
  const right = input.value(WalkActions.LookRight);
  const down = input.value(WalkActions.LookDown);
  const leftRate = input.value(WalkActions.TurnLeft) - input.value(WalkActions.TurnRight);
  const upRate = input.value(WalkActions.TurnUp) - input.value(WalkActions.TurnDown);
  if (paused || (right === 0 && down === 0 && leftRate === 0 && upRate === 0)) return;
  const { lookSpeed, turnSpeed, pitch } = world.columns(FirstPerson);
  const rotations = world.columns(Transform).rotation;
  for (const player of world.query(Players).entities) {
    if (!world.columns(Camera).active[player]) continue;
    const rotation = readVector(rotations, player, world.resource(Rotation));
    quatd.rotateY(rotation, leftRate * turnSpeed[player] * delta - right * lookSpeed[player], rotation);
    writeVector(rotations, player, quatd.normalize(rotation, rotation));
    pitch[player] = clamp(pitch[player] + upRate * turnSpeed[player] * delta - down * lookSpeed[player], -Math.PI / 2, Math.PI / 2);
    world.markChanged(player, Transform);
    world.markChanged(player, FirstPerson);
  }
}

export function placeEyes(world: World): void {
  for (const entity of world.removed(FirstPerson)) if (world.has(entity, Eye)) world.add(entity, Eye);
  const { position, rotation } = world.columns(Eye);
  const players = world.columns(FirstPerson);
  const tilt = world.resource(Rotation);
  for (const player of world.query(Adjusted).entities) {
    position.fill(0, player * 3, player * 3 + 3)[player * 3 + 1] = players.eyeHeight[player];
    writeVector(rotation, player, quatd.rotateX(quatd.identity(tilt), players.pitch[player], tilt));
    world.markChanged(player, Eye);
  }
}

/** Feet are level with a door's sill, where rounding would decide whether they pass. So a walker crosses by its waist. */
export function raisePivots(world: World): void {
  for (const player of world.query(NewTravelers).entities) {
    if (world.get(player, Traveler).pivot.some(Boolean)) continue;
    world.set(player, Traveler, { pivot: [0, world.get(player, FirstPerson).eyeHeight / 2, 0] });
  }
}
