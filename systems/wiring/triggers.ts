import { vec3d } from 'wgpu-matrix';
import { Camera } from '../../components/camera.ts';
import { GlobalTransform } from '../../components/transform.ts';
import { Trigger } from '../../components/wiring.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { familyOf } from '../transform/hierarchy.ts';
import { type Box, boxOn, mapBox, reachOf, type Span, spanInside } from './box.ts';
import { type Change, occupantsOf } from './occupants.ts';
import type { Leg, Paths } from './paths.ts';

/** Who has come into a trigger in this step, and who has left. Unless it `isEdited`, those that stood still are as they were. */
export function senseTrigger(world: World, source: Entity, paths: Paths, isEdited: boolean): Change[] {
  const room = world.columns(GlobalTransform).room[source] as Entity;
  const { size, senses } = world.get(source, Trigger);
  const box = boxOn(world, source, [0, 0, 0], [size[0] / 2, size[1] / 2, size[2] / 2]);
  const changes: Change[] = [];
  /** When each was last known to be inside. */
  const inside = new Map(occupantsOf(world, source).map((one) => [one, !isEdited && one && paths.restsIn(one, room) ? 1 : 0]));
  for (const leg of paths.legsIn(room, isEdited)) {
    const { traveler } = leg.path;
    const span = (senses === 'travelers' || isPlayer(world, traveler)) && timeInside(box, leg);
    if (!span) continue;
    if (!inside.has(traveler)) changes.push({ source, traveler, time: span[0], effect: 'enter' });
    inside.set(traveler, span[1]);
  }
  for (const [traveler, time] of inside) if (time < 1) changes.push({ source, traveler, time, effect: 'leave' });
  return changes;
}

function isPlayer(world: World, traveler: Entity): boolean {
  return familyOf(world, traveler).some((member) => world.has(member, Camera));
}

/** From when any part of the traveler is in the box until none is, in shares of the step. */
function timeInside(trigger: Box, { path, onward, from, to, time, isLast }: Leg): Span | null {
  const box = isLast ? trigger : mapBox(onward, trigger);
  let [start, end] = [Infinity, -Infinity];
  for (const part of path.bulk) {
    const offset = vec3d.subtract(part.centre, path.pivot);
    const span = spanInside(box, vec3d.add(from, offset), vec3d.add(to, offset), (axis) => reachOf(part, axis) + path.skin);
    if (span) [start, end] = [Math.min(start, span[0]), Math.max(end, span[1])];
  }
  const ofStep = (share: number): number => time[0] * (1 - share) + time[1] * share;
  return start <= end ? [ofStep(start), ofStep(end)] : null;
}
