// Good places to look from.
import { vec3d } from 'wgpu-matrix';
import { Camera } from '../../../../components/camera.ts';
import { Unsaved } from '../../../../components/level.ts';
import { Aperture } from '../../../../components/portal.ts';
import { Interior, Room } from '../../../../components/room.ts';
import { Transform } from '../../../../components/transform.ts';
import type { Entity } from '../../../../engine/ecs/entity.ts';
import { query, without } from '../../../../engine/ecs/query.ts';
import type { World } from '../../../../engine/ecs/world.ts';
import { rotate } from '../../../../engine/math/rotation.ts';
import { Similarity, takeAim } from '../../../../engine/math/similarity.ts';
import { vector3 } from '../../../../engine/math/vector.ts';
import { Eyes } from '../../../../systems/portals/locate-eye.ts';
import { familyOf } from '../../../../systems/transform/hierarchy.ts';
import { extentOf } from '../extent.ts';
import { drawnMatrix, drawnRoom, hitMeshes, meshesIn } from '../picking/hit-meshes.ts';
import { least } from '../picking/pick.ts';
import { type Attitude, attitudeAlong, attitudeOf, FOV_Y, rotationOf, type Viewpoint } from './free-camera.ts';

const GameCameras = query(Camera, without(Unsaved));
const Rooms = query(Room);
const Apertures = query(Aperture);
const Interiors = query(Interior);

const FROM_ABOVE: Attitude = { yaw: 0.5, pitch: -0.4, roll: 0 };
const EYE_HEIGHT = 1.6;
/** How many times its own size the picture is, round what is framed. */
const MARGIN = 1.5;
/** A point has no size, and is framed as if it had this radius. */
const POINT_RADIUS = 1;
const TRIES_ROUND = 8;

/** The camera whose picture the player would see first. */
export function gameCameraOf(world: World): Entity | undefined {
  const { active, order } = world.columns(Camera);
  return least(world.query(GameCameras).entities, (camera) => (active[camera] ? order[camera] : Infinity));
}

/** What the player would see, or else the first room. */
export function firstView(world: World): Viewpoint {
  const camera = gameCameraOf(world);
  if (!camera) return viewOfRoom(world, least(world.query(Rooms).entities, (room) => room) ?? null);
  const eye = new Similarity();
  const room = world.resource(Eyes).locate(camera, eye) || null;
  return { room, position: [...eye.position], ...attitudeOf(eye.rotation), size: eye.scale };
}

export function viewOfRoom(world: World, room: Entity | null): Viewpoint {
  const interiors = world.query(Interiors).entities.filter((interior) => drawnRoom(world, interior) === room);
  const interior = room && interiors.includes(room) ? room : interiors[0];
  if (interior) return viewInside(world, interior);
  // Walls of any other kind would hide the room from outside, and its doors are sure to be within them.
  const door = room && world.query(Apertures).entities.find((aperture) => drawnRoom(world, aperture) === room);
  if (door) return viewFromDoor(world, door);
  const meshes = meshesIn(world, room);
  return meshes.length > 0 ? viewRound(world, room, meshes, [FROM_ABOVE]) : { room, position: [3, 2.6, 5.5], ...FROM_ABOVE, size: 1 };
}

/** Of the last entity, and those others that are in its room. It keeps the way that it was looking, if nothing is in the way. */
export function viewOfEntities(world: World, entities: readonly Entity[], current: Viewpoint): Viewpoint | undefined {
  const placed = entities.filter((entity) => world.has(entity, Transform) || world.has(entity, Room));
  const last = placed.at(-1);
  if (!last) return undefined;
  if (world.has(last, Room)) return viewOfRoom(world, last);
  const room = drawnRoom(world, last);
  const framed = placed.filter((entity) => !world.has(entity, Room) && drawnRoom(world, entity) === room);
  const family = framed.flatMap((entity) => familyOf(world, entity));
  if (framed.length === 1 && world.has(last, Interior)) return viewInside(world, last);
  if (framed.length === 1 && world.has(last, Aperture)) {
    const front = attitudeOf(takeAim(drawnMatrix(world, last), new Similarity()).rotation);
    return viewRound(world, room, family, [{ ...front, roll: 0 }]);
  }
  const first = room === current.room ? { yaw: current.yaw, pitch: current.pitch, roll: 0 } : FROM_ABOVE;
  const round = Array.from({ length: TRIES_ROUND }, (_, i) => ({ ...FROM_ABOVE, yaw: first.yaw + (2 * Math.PI * i) / TRIES_ROUND }));
  const level = round.map((attitude) => ({ ...attitude, pitch: 0 }));
  return viewRound(world, room, family, [first, ...round, ...level]);
}

/** From near a corner, so that the floor and two walls show. */
function viewInside(world: World, interior: Entity): Viewpoint {
  const [x, y, z] = world.get(interior, Interior).size;
  const height = Math.min(Math.max(EYE_HEIGHT, 0.4 * y), 0.7 * y);
  const matrix = drawnMatrix(world, interior);
  const [position, target] = [vector3(0.3 * x, height, 0.45 * z), vector3(0, 0.55 * height, -0.5 * z)].map((point) =>
    vec3d.transformMat4(point, matrix),
  );
  return { room: drawnRoom(world, interior), position: [...position], ...attitudeAlong(vec3d.subtract(target, position)), size: 1 };
}

/** What one would see on coming in. */
function viewFromDoor(world: World, door: Entity): Viewpoint {
  const { height } = world.get(door, Aperture);
  const matrix = drawnMatrix(world, door);
  const position = vec3d.transformMat4(vector3(0, height / 4, height / 4), matrix);
  const inward = vec3d.transformMat4Upper3x3(vector3(0, 0, 1), matrix);
  return { room: drawnRoom(world, door), position: [...position], ...attitudeAlong(inward), size: 1 };
}

/** Takes the first attitude that has room to stand back, or else the one that has most. */
function viewRound(world: World, room: Entity | null, family: readonly Entity[], attitudes: readonly Attitude[]): Viewpoint {
  const { pose, half } = extentOf(world, family);
  const wanted = (MARGIN * (vec3d.length(half) || POINT_RADIUS)) / Math.sin(FOV_Y / 2);
  const ignore = new Set(family);
  const stands = attitudes.map((attitude) => {
    const direction = rotate(rotationOf(attitude), 1, [0, 0, 1], vector3());
    const wall = hitMeshes(world, { origin: pose.position, direction }, { room, ignore, from: wanted / 1000, to: wanted });
    const distance = wall ? 0.9 * wall.depth : wanted;
    return { attitude, distance, position: [...vec3d.addScaled(pose.position, direction, distance)] };
  });
  const { attitude, position } = least(stands, ({ distance }) => -distance) ?? stands[0];
  return { room, position, ...attitude, size: 1 };
}
