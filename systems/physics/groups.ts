// Rapier's collision groups: two colliders meet only if each is a member of something in the other's filter.
// They spare the hooks most pairs, above all those of a straddler and the scenery that was stitched for another.
import type { Entity } from '../../engine/ecs/entity.ts';

const ORDINARY = 0b01;
const ENGAGED = 0b10;
/** The other bits. A body has one for each half of the test, so 1 pair in 196 gets through by chance. */
const SPARE_BITS = 14;

export const ORDINARY_GROUPS = (ORDINARY << 16) | ORDINARY | ENGAGED;

export function engagedGroups(body: Entity): number {
  return groups(ENGAGED | spareBit(body), ORDINARY | ENGAGED | spareBit(body / SPARE_BITS));
}

export function stitchedGroups(body: Entity): number {
  return groups(spareBit(body / SPARE_BITS), spareBit(body));
}

function spareBit(number: number): number {
  return 0b100 << (Math.floor(number) % SPARE_BITS);
}

function groups(membership: number, filter: number): number {
  return membership * 0x1_0000 + filter;
}
