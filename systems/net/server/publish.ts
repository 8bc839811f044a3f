import type { Values } from '../../../engine/ecs/schema.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { noteHolds } from '../../characters/holds.ts';
import { levelSettings } from '../../levels/format.ts';
import { recollect } from '../../saves/recollect.ts';
import { trackLinks } from '../../streaming/room-graph.ts';
import { isSecret } from '../shared-types.ts';
import { interestOf, linksIn } from './interest.ts';
import type { Ledger } from './ledger.ts';
import type { Roster } from './roster.ts';

/** Sends each client its update. */
export function publish(world: World, ledger: Ledger, roster: Roster, tick: number): void {
  world.run(trackLinks);
  const notes = recollect(world, [noteHolds]);
  const settings = new Map<string, Values>();
  for (const type of levelSettings(world)) if (!isSecret(world, type.name)) settings.set(type.name, world.resource(type));
  ledger.turnPage();
  for (const [seat, avatar] of roster.seated()) {
    if (!seat.isDue(tick)) continue;
    const interest = interestOf(world, avatar, seat.hops);
    const outlook = { tick, rooms: interest.rooms, links: linksIn(world, interest), settings, own: seat.correction(world, avatar, notes) };
    seat.line?.send(seat.outbox.write(outlook));
  }
}
