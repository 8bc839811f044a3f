import type { Control } from '../../components/input.ts';
import { clamp } from '../../engine/math/vector.ts';
import type { Stick } from './controls.ts';

/** The share of its travel within which a stick or trigger is at rest. A worn stick does not come back to its middle. */
const DEAD_ZONE = 0.15;

/** Rises from 0 at the edge of the dead zone, so that the slowest walk is still to be had. */
export function pastDeadZone(travel: number): number {
  return clamp((travel - DEAD_ZONE) / (1 - DEAD_ZONE), 0, 1);
}

/** A stick as four controls. The dead zone is round, so it does not bend a direction towards an axis. */
export function readStick(stick: Stick, right: number, down: number): [Control, number][] {
  const travel = Math.hypot(right, down);
  const gain = travel > 0 ? pastDeadZone(travel) / travel : 0;
  const ways = { Left: -right, Right: right, Up: -down, Down: down };
  return Object.entries(ways).map(([way, amount]) => [stick + way, clamp(amount * gain, 0, 1)]);
}
