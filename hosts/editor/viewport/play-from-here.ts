import { quatd, vec3d } from 'wgpu-matrix';
import { Camera } from '../../../components/camera.ts';
import { Character } from '../../../components/character.ts';
import { FirstPerson } from '../../../components/first-person.ts';
import { RigidBody } from '../../../components/physics.ts';
import { Traveler } from '../../../components/portal.ts';
import { Room } from '../../../components/room.ts';
import { ChildOf, Transform } from '../../../components/transform.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import { query, without } from '../../../engine/ecs/query.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { combine, yaw } from '../../../engine/math/rotation.ts';
import { vector3 } from '../../../engine/math/vector.ts';
import { castRay } from '../../../systems/physics/queries/cast-ray.ts';
import { Rapier } from '../../../systems/physics/rapier.ts';
import { familyOf } from '../../../systems/transform/hierarchy.ts';
import { teleport } from '../../../systems/transform/teleport.ts';
import { showOnly } from '../../cli/cameras.ts';
import { gameCameraOf } from './camera/framing.ts';
import { attitudeOf, rotationOf, type Viewpoint } from './camera/free-camera.ts';
import { hitMeshes } from './picking/hit-meshes.ts';
import { least } from './picking/pick.ts';
import { unit } from './picking/ray.ts';
import { tidyPosition, tidyRotation, tidyScale } from './tidy.ts';

const Players = query(FirstPerson, without(ChildOf));
const Riders = query(FirstPerson, ChildOf);

/** Stands the player on the floor under a viewpoint, looking the same way. A world that has none is given one. */
export function standPlayerAt(world: World, viewpoint: Viewpoint): void {
  const { room, size } = viewpoint;
  const found = least(world.query(Players).entities, (player) => (world.get(player, Camera).active ? 0 : 1));
  // One that rides in something is the game's to place.
  if (!found && world.query(Riders).length > 0) return;
  const down = downIn(world, room);
  const eye = Float64Array.from(viewpoint.position);
  const ignore = found ? familyOf(world, found) : [];
  const ground = groundUnder(world, room, eye, down, ignore);
  const floor = ground ?? hitMeshes(world, { origin: eye, direction: down }, { room, ignore: new Set(ignore) })?.point;
  const player = found ?? spawnPlayer(world, ground !== undefined);
  const growth = world.has(player, Traveler) ? size / world.get(player, Traveler).scale : 1;
  const upright = tidyRotation(quatd.rotationTo([0, 1, 0], vec3d.negate(down)));
  const gaze = attitudeOf(quatd.multiply(quatd.conjugate([...upright]), [...rotationOf(viewpoint)]));
  teleport(world, player, {
    room,
    position: tidyPosition(floor ?? vec3d.addScaled(eye, down, world.get(player, FirstPerson).eyeHeight * size)),
    rotation: combine(upright, yaw(gaze.yaw)),
    scale: tidyScale(world.get(player, Transform).scale.map((lane) => lane * growth)),
  });
  world.set(player, FirstPerson, { pitch: gaze.pitch });
  if (world.has(player, Traveler)) world.set(player, Traveler, { scale: size, gravity: null });
  if (world.has(player, RigidBody)) world.set(player, RigidBody, { velocity: [0, 0, 0] });
  if (!found || !world.get(player, Camera).active) showOnly(world, player);
}

/** With nothing solid under it, a character would only fall. */
function spawnPlayer(world: World, hasGround: boolean): Entity {
  const camera = gameCameraOf(world);
  return world.spawn(Camera(camera ? world.get(camera, Camera) : {}), FirstPerson, Traveler, hasGround ? Character : []);
}

function groundUnder(
  world: World,
  room: Entity | null,
  origin: Float64Array,
  direction: Float64Array,
  ignore: Entity[],
): Float64Array | undefined {
  if (!world.hasResource(Rapier)) return undefined;
  const { hit } = castRay(world, { room, origin, direction, ignore, maxHops: 0 });
  return hit ? Float64Array.from(hit.point) : undefined;
}

function downIn(world: World, room: Entity | null): Float64Array {
  const gravity = Float64Array.from(room ? world.get(room, Room).gravity : Room.defaults.gravity);
  return vec3d.length(gravity) > 0 ? unit(gravity) : vector3(0, -1, 0);
}
