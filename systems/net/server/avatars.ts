// The level's own player is the pattern for each avatar, so a level that plays alone plays shared.
import { quatd, vec3d } from 'wgpu-matrix';
import { Camera } from '../../../components/camera.ts';
import { Carrier, Character } from '../../../components/character.ts';
import { FirstPerson } from '../../../components/first-person.ts';
import { SavedId, Unsaved } from '../../../components/level.ts';
import { Name } from '../../../components/name.ts';
import { Player } from '../../../components/net.ts';
import { Collider } from '../../../components/physics.ts';
import { Traveler } from '../../../components/portal.ts';
import { Room } from '../../../components/room.ts';
import { ChildOf, Transform } from '../../../components/transform.ts';
import { type Entity, NO_ENTITY } from '../../../engine/ecs/entity.ts';
import { query, without } from '../../../engine/ecs/query.ts';
import type { World } from '../../../engine/ecs/world.ts';
import type { Draft } from '../../levels/draft.ts';
import { type Edition, survivorsOf } from '../../levels/load-level.ts';
import { readPose } from '../../physics/poses.ts';
import { castRay } from '../../physics/queries/cast-ray.ts';
import { enterRoom, roomOf } from '../../transform/hierarchy.ts';
import { teleport } from '../../transform/teleport.ts';

const Unplayed = query(FirstPerson, without(Player));
const Players = query(Player);
const Cameras = query(Camera, without(Player));
const Rooms = query(Room);
const Solids = query(Collider);

/** Metres between newcomers, at a scale of 1, and how many places round the start are tried. */
const ELBOW_ROOM = 0.8;
const PLACES = 32;
/** Two characters of the usual radius that are nearer than this are inside each other. */
const OVERLAP = 0.58;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** Nobody plays the pattern itself. */
export function dismissUnplayed(world: World): void {
  for (const entity of world.query(Unplayed)) world.despawn(entity);
}

/** At the level's start. Its place is saved with its player, and not with the world. */
export function spawnAvatar(world: World, edition: Edition, player: typeof Player.defaults): Entity {
  const pattern = edition.reading.drafts.find((draft) => draft.has(FirstPerson));
  const avatar = (pattern && copyOf(world, edition, pattern)) ?? spawnPlain(world);
  world.add(avatar, Player(player), Unsaved, world.has(avatar, Traveler) ? [] : Traveler);
  // So that the server's own `Input` does not steer it, and no view is planned for it.
  world.set(avatar, Camera, { active: false });
  return avatar;
}

/** Moves a new avatar off whoever is standing in its place, to the nearest free place that no wall or portal is in the way of. */
export function stepAside(world: World, avatar: Entity): void {
  const [room, pose] = [roomOf(world, avatar), readPose(world, avatar)];
  const { scale, pivot } = world.get(avatar, Traveler);
  const others = world.query(Players).entities.filter((other) => other !== avatar && roomOf(world, other) === room);
  const taken = others.map((other) => readPose(world, other).position);
  const origin = pose.point([0, pivot[1] || 0.9 * scale, 0]);
  for (let place = 0; place < PLACES; place++) {
    const distance = ELBOW_ROOM * scale * Math.sqrt(place);
    // The first is to one side, where neither has the other's head in their way.
    const angle = (place - 1) * GOLDEN_ANGLE;
    const direction = pose.direction([Math.cos(angle), 0, Math.sin(angle)]);
    const position = vec3d.addScaled(pose.position, direction, distance);
    if (taken.some((spot) => vec3d.distance(spot, position) < (place === 0 ? OVERLAP : 0.9 * ELBOW_ROOM) * scale)) continue;
    const way = castRay(world, { room, origin, direction, maxDistance: distance + (ELBOW_ROOM * scale) / 2, ignore: [avatar, ...others] });
    if (place > 0 && (way.hit || way.hops.length > 0)) continue;
    teleport(world, avatar, { position });
    return;
  }
}

/** With its children. Nothing if the game has despawned something that they refer to, such as their room. */
function copyOf(world: World, edition: Edition, pattern: Draft): Entity | undefined {
  const isInFamily = (draft: Draft | undefined): boolean => draft === pattern || (draft !== undefined && isInFamily(draft.target(ChildOf)));
  const copies = new Map(edition.reading.drafts.filter(isInFamily).map((draft) => [draft, world.spawn()]));
  const survivors = survivorsOf(world, edition);
  const find = (draft: Draft): Entity => copies.get(draft) ?? survivors[draft.index] ?? NO_ENTITY;
  const bundles = Array.from(copies.keys(), (draft) => draft.bundleIn(world, find).filter(({ type }) => type !== Name && type !== SavedId));
  const isWhole = bundles.flat().every(({ type, values }) => type.kind !== 'relation' || values.target);
  for (const copy of copies.values()) {
    if (isWhole) world.add(copy, bundles.shift() ?? []);
    else world.despawn(copy);
  }
  return isWhole ? copies.get(pattern) : undefined;
}

/** Under the first camera, or else in the middle of the first room. With nothing to stand on, it floats. */
function spawnPlain(world: World): Entity {
  const first = (entities: readonly Entity[]): Entity | undefined => entities.toSorted((a, b) => a - b)[0];
  const camera = first(world.query(Cameras).entities);
  const avatar = world.spawn(FirstPerson, world.query(Solids).length > 0 ? [Character, Carrier] : []);
  enterRoom(world, avatar, camera ? roomOf(world, camera) : (first(world.query(Rooms).entities) ?? null));
  if (!camera) return avatar;
  const eye = readPose(world, camera);
  const [x, , z] = eye.direction([0, 0, -1]);
  const position = vec3d.subtract(eye.position, [0, FirstPerson.defaults.eyeHeight, 0]);
  world.set(avatar, Transform, { position, rotation: quatd.fromAxisAngle([0, 1, 0], Math.atan2(-x, -z)) });
  return avatar;
}
