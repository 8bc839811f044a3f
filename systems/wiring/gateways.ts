import { vec3d } from 'wgpu-matrix';
import { Holding } from '../../components/character.ts';
import { RigidBody } from '../../components/physics.ts';
import { Aperture } from '../../components/portal.ts';
import { Arriving, Gateway } from '../../components/wiring.ts';
import { Time } from '../../engine/app/time.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { added, query } from '../../engine/ecs/query.ts';
import type { World } from '../../engine/ecs/world.ts';
import { readPose } from '../physics/poses.ts';
import { isBarred } from '../portals/journey.ts';
import { ON_PLANE, type Opening } from '../portals/opening.ts';
import { Openings } from '../portals/openings.ts';
import { resolveLinks } from '../portals/resolve-links.ts';
import { depthOf } from './box.ts';
import { bulkOf } from './bulk.ts';
import { type Change, occupantsOf } from './occupants.ts';
import type { Leg, Paths } from './paths.ts';

const Newcomers = query(added(Gateway));
/** In the aperture's own metres. What has just come out of it began its leg no further in front than rounding puts it. */
const EMERGING = 1e-6;

/** Makes each gateway's link a window, so that no body, ray or part of a mesh gets into the room that it shows. */
export function glazeGateways(world: World): void {
  const gone = world.removed(Gateway);
  const newcomers = world.query(Newcomers);
  if (gone.length + newcomers.length === 0) return;
  for (const entity of [...gone, ...newcomers]) {
    const opening = world.resource(Openings).byEntity.get(entity);
    if (!opening) continue;
    opening.isWindow = world.has(entity, Gateway);
    world.markChanged(entity, Aperture);
  }
  world.run(resolveLinks);
}

/**
 * A gateway sends what touches it, since there may be a wall behind. One that has landed in it or come out of it is noted
 * as an occupant instead, and sent only if it goes right in.
 */
export function senseGateway(world: World, source: Entity, paths: Paths, isEdited: boolean): Change[] {
  const opening = world.resource(Openings).byEntity.get(source) as Opening;
  const { room, isValid } = opening.simulated;
  const occupants = occupantsOf(world, source);
  const gone = new Set(occupants.filter((one) => isEdited || !one || !paths.restsIn(one, room)));
  const changes: Change[] = [];
  for (const leg of opening.isOpen && isValid ? paths.legsIn(room, isEdited) : []) {
    const { traveler } = leg.path;
    const meeting = world.sources(traveler, Holding).size === 0 && !isBarred(world, traveler, source) && meet(world, opening, leg);
    if (!meeting) continue;
    gone.delete(traveler);
    const isExcused = meeting.how === 'emerging' || world.has(traveler, Arriving);
    if (meeting.how === 'through') changes.push({ source, traveler, time: meeting.time, effect: 'send' });
    else if (!occupants.includes(traveler)) changes.push({ source, traveler, time: 1, effect: isExcused ? 'note' : 'send' });
  }
  for (const traveler of gone) changes.push({ source, traveler, time: 0, effect: 'forget' });
  return changes;
}

interface Meeting {
  readonly how: 'through' | 'touching' | 'emerging';
  readonly time: number;
}

function meet(world: World, opening: Opening, leg: Leg): Meeting | null {
  const from = leg.onward.times(opening.previous.pose).localPoint(leg.from);
  const to = leg.onward.times(opening.simulated.pose).localPoint(leg.to);
  if (to[2] >= -ON_PLANE) {
    const isEmerging = from[2] <= EMERGING && to[2] > from[2];
    return leg.isLast && willTouch(world, opening, leg, to) ? { how: isEmerging ? 'emerging' : 'touching', time: 1 } : null;
  }
  const share = from[2] / (from[2] - to[2]);
  const [x, y] = vec3d.lerp(from, to, share);
  const time = leg.time[0] + share * (leg.time[1] - leg.time[0]);
  return from[2] >= -ON_PLANE && opening.contains(x, y) ? { how: 'through', time } : null;
}

/** By the end of the next step, in which a wall would take its speed. `now` is its pivot, in the aperture's coordinates. */
function willTouch(world: World, opening: Opening, { path }: Leg, now: Float64Array): boolean {
  const { pose } = opening.simulated;
  const { velocity } = world.has(path.traveler, RigidBody) ? world.get(path.traveler, RigidBody) : RigidBody.defaults;
  const next = pose.localPoint(vec3d.addScaled(path.pivot, [...velocity], world.resource(Time).delta));
  const normal = pose.direction([0, 0, 1]);
  const depth = (depthOf(path.bulk, path.pivot, normal) + thicknessHeld(world, path.traveler, normal) + path.skin) / pose.scale;
  if (Math.min(now[2], next[2]) > depth) return false;
  const [x, y] = now[2] <= depth ? now : vec3d.lerp(now, next, (now[2] - depth) / (now[2] - next[2]));
  return opening.contains(x, y);
}

/** What a carrier holds would be caught between it and the wall, and keep it from ever touching. */
function thicknessHeld(world: World, carrier: Entity, normal: Float64Array): number {
  const body = world.target(carrier, Holding);
  if (!body) return 0;
  const [bulk, { position }] = [bulkOf(world, body), readPose(world, body)];
  return depthOf(bulk, position, normal) + depthOf(bulk, position, vec3d.negate(normal));
}
