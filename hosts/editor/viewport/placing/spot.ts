import { vec3d } from 'wgpu-matrix';
import type { Entity } from '../../../../engine/ecs/entity.ts';
import type { Vec3 } from '../../../../engine/ecs/fields.ts';
import type { Values } from '../../../../engine/ecs/schema.ts';
import { rotate } from '../../../../engine/math/rotation.ts';
import { vector3 } from '../../../../engine/math/vector.ts';
import type { EntryId } from '../../document/entry.ts';
import type { LevelDocument } from '../../document/level-document.ts';
import type { Editor } from '../../editor.ts';
import { addEntity } from '../../edits/add.ts';
import type { Version } from '../../history.ts';
import { type Address, addressOf, referToAddress } from '../address.ts';
import { rotationOf, type Viewpoint } from '../camera/free-camera.ts';
import { hitMeshes, type MeshHit } from '../picking/hit-meshes.ts';
import { flattened, pointAt } from '../picking/ray.ts';
import type { Pixel } from '../picking/sight.ts';
import { type Leg, trace } from '../picking/trace.ts';
import { snapped, tidyPosition } from '../tidy.ts';

/** A place for something new. */
export interface Spot {
  /** Nothing for the default room, and for a `nodeRoom`. */
  readonly room: EntryId | undefined;
  /** A room that is a node of a model. */
  readonly nodeRoom?: Address;
  /** In the room's coordinates, snapped and rounded. */
  readonly position: Vec3;
  /** Of the surface that it is on. Nothing in mid-air. */
  readonly normal: Vec3 | undefined;
}

/** In the camera's metres: how far ahead new things go, how far they keep from a wall, and how far they drop to find a floor. */
const AHEAD = { distance: 4, clearance: 0.75, drop: 4 };

/** On the surface that a pixel shows, through any portals. With none there it is on the room's ground plane, if that is in sight. */
export function spotAt(editor: Editor, pixel: Pixel, metres: number): Spot | undefined {
  const leg = trace(editor.world, pixel).at(-1);
  if (!leg) return undefined;
  return spotOn(editor, leg.sight.room, leg.hit ?? { point: groundOf(leg) }, metres);
}

/** For a leg that meets nothing: where it meets the room's ground plane or, if that is far off, a point a few steps along it. */
export function groundOf({ ray, from }: Leg): Float64Array {
  const ground = -ray.origin[1] / ray.direction[1];
  return pointAt(ray, ground > from && ground < from + 10 * AHEAD.distance ? ground : from + AHEAD.distance);
}

/** On the floor a few steps ahead, in the camera's own room and short of any wall. */
export function spotAhead(editor: Editor, viewpoint: Viewpoint, metres: number): Spot {
  const { room, position, size } = viewpoint;
  const gaze = { origin: Float64Array.from(position), direction: rotate(rotationOf(viewpoint), 1, [0, 0, -size], vector3()) };
  const wall = hitMeshes(editor.world, gaze, { room, to: AHEAD.distance + AHEAD.clearance });
  if (wall && wall.normal[1] > Math.SQRT1_2) return spotOn(editor, room, wall, metres);
  const point = pointAt(gaze, wall ? Math.max(wall.depth - AHEAD.clearance, wall.depth / 2) : AHEAD.distance);
  const floor = hitMeshes(editor.world, { origin: point, direction: vector3(0, -size, 0) }, { room, to: AHEAD.drop });
  if (!floor && Math.abs(point[1]) < AHEAD.drop * size) point[1] = 0;
  return spotOn(editor, room, floor ?? { point }, metres);
}

/** As `addEntity`, in the spot's room, whether or not that is an entry. The entity brings its own `Transform`. */
export function addAt(document: LevelDocument, json: Values, { room, nodeRoom }: Pick<Spot, 'room' | 'nodeRoom'>): Version {
  if (!nodeRoom) return addEntity(document, json, room);
  const [named, InRoom] = referToAddress(document, nodeRoom);
  return addEntity(named, { InRoom, ...json });
}

/** It snaps along the surface, and stays on it. */
function spotOn(editor: Editor, room: Entity | null, on: Pick<MeshHit, 'point'> & Partial<MeshHit>, metres: number): Spot {
  const address = addressOf(editor, room);
  const shift = on.point.map((lane) => snapped(lane, metres) - lane);
  const position = tidyPosition(vec3d.add(on.point, on.normal ? flattened(shift, on.normal) : shift));
  const within = address?.node === undefined ? { room: address?.id } : { room: undefined, nodeRoom: address };
  return { ...within, position, normal: on.normal && tidyPosition(on.normal) };
}
