import { Camera } from '../../components/camera.ts';
import { Staged } from '../../components/level.ts';
import { KeepResident, Streaming } from '../../components/streaming.ts';
import { type Entity, NO_ENTITY } from '../../engine/ecs/entity.ts';
import { evenDormant, query, without } from '../../engine/ecs/query.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { roomOf } from '../transform/hierarchy.ts';
import type { Bonds } from './bonds.ts';
import { Residences } from './residences.ts';
import { Graph } from './room-graph.ts';

const Cameras = query(Camera, without(Staged), evenDormant);
const Keepers = query(KeepResident, without(Staged), evenDormant);

/** The room and the hops of each camera and `KeepResident`, and the settings, as they were last seen. */
const Anchors = resource('StreamingAnchors', () => ({ rooms: [] as Entity[], hops: [] as number[], settings: {} }));

export function trackAnchors(world: World): void {
  const anchors = world.resource(Anchors);
  const settings = world.resource(Streaming);
  let count = 0;
  for (const camera of world.query(Cameras).entities) if (world.columns(Camera).active[camera]) see(world, count++, camera, settings.hops);
  for (const keeper of world.query(Keepers).entities) see(world, count++, keeper, world.columns(KeepResident).hops[keeper]);
  if (count === anchors.rooms.length && settings === anchors.settings) return;
  anchors.rooms.length = anchors.hops.length = count;
  anchors.settings = settings;
  world.resource(Residences).needsReview = true;
}

function see(world: World, place: number, anchor: Entity, hops: number): void {
  const anchors = world.resource(Anchors);
  const room = roomOf(world, anchor) ?? NO_ENTITY;
  if (anchors.rooms[place] !== room || anchors.hops[place] !== hops) world.resource(Residences).needsReview = true;
  anchors.rooms[place] = room;
  anchors.hops[place] = hops;
}

/** The rooms that must be resident, nearest first. */
export function roomsInRange(world: World, bonds: Bonds): Set<Entity> {
  const { ways } = world.resource(Graph);
  const { rooms, hops } = world.resource(Anchors);
  const hopsLeft = new Map<Entity, number>();
  const queue = rooms.map((room, i): [Entity, number] => [room, hops[i]]);
  for (const [room, left] of queue) {
    if (left <= (hopsLeft.get(room) ?? -1)) continue;
    hopsLeft.set(room, left);
    for (const { to } of ways.get(room) ?? []) queue.push([to, left - 1]);
  }
  return bonds.around([...hopsLeft.keys(), NO_ENTITY]);
}
