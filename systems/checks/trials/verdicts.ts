import type { World } from '../../../engine/ecs/world.ts';
import type { Fault } from '../../../engine/error.ts';
import { moverOf } from '../../physics/ownership.ts';
import { castShape } from '../../physics/queries/cast-shape.ts';
import { describe, rounded } from '../flaw.ts';
import type { Door, Launch } from './launch.ts';
import { heightOverDoor, type Run } from './run.ts';

const RUNNERS = {
  walk: 'A character that walks in',
  drop: 'A character that drops in',
  roll: 'A ball that is rolled in',
  throw: 'A ball that is thrown in',
};
/** Metres at a scale of 1, which is further than any run goes. */
const SIGHT = 2;

/** There is no fault if a body is in the way, such as a gate that is to be opened. */
export function stoppage(world: World, door: Door, launch: Launch, { trail }: Run): Fault | undefined {
  const { shape, centre: origin, direction, pose } = launch;
  const { hit } = castShape(world, { room: door.room, origin, direction, shape, maxDistance: SIGHT * pose.scale, maxHops: 1 });
  if (hit && moverOf(world, hit.entity)) return undefined;
  const furthest = Math.min(...trail.map((point) => heightOverDoor(door, point)));
  const exit = describe(world, door.exit.entity);
  const where = furthest > 0 ? `does not reach ${exit}` : `gets only ${rounded(-furthest * door.through.scale)} m out of ${exit}`;
  return {
    code: 'impassable-portal',
    field: 'Aperture',
    message: `${RUNNERS[launch.manner]} ${where}${hit ? `: ${describe(world, hit.entity)} is in the way` : ''}.`,
    fix: 'Clear the way at both ends, face each into its room, and give each the same height above its floor.',
  };
}

export function jolt(world: World, { exit }: Door, { manner }: Launch, jump: number, limit: number): Fault {
  const goal = describe(world, exit.entity);
  return {
    code: 'motion-jump',
    field: 'Aperture',
    message: `${RUNNERS[manner]} is jolted by ${rounded(jump)} m in a frame on its way to ${goal}. The limit is ${limit}.`,
    fix: 'Give each end the same height above its floor, in proportion to its size.',
  };
}

export function pop(world: World, { exit }: Door, share: number, limit: number): Fault {
  const [seen, most] = [share, limit].map((part) => Number((100 * part).toFixed(1)));
  return {
    code: 'picture-jump',
    field: 'Aperture',
    message: `${seen}% of the picture changes at once on the way to ${describe(world, exit.entity)}. The limit is ${most}%.`,
    fix: 'Raise the ViewBudget, or take away what shows from one side only, such as a mesh across the opening.',
  };
}
