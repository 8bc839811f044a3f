import { Staged } from '../../components/level.ts';
import { Aperture, PortalLink } from '../../components/portal.ts';
import { Activated, Gateway, Occupants, Switch, Trigger, Wire } from '../../components/wiring.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { unlink } from '../portals/link.ts';
import { linkOwner } from '../portals/resolve-links.ts';
import { warnAbout } from '../warn-about.ts';
import { send } from './send.ts';

type Wiring = typeof Wire.defaults;

export interface Signal {
  readonly source: Entity;
  readonly user: Entity | null;
  /** False for a user that has only just been sent here. */
  readonly canSend: boolean;
}

/**
 * Does at once what using a switch, or coming into a trigger or a gateway, would do. Any entity that wires name as their
 * source will serve. `user` is who a "send" wire sends.
 */
export function activate(world: World, source: Entity, user: Entity | null = null): void {
  for (const entity of user ? [source, user] : [source]) world.handle(entity);
  activateSource(world, { source, user, canSend: true });
}

export function activateSource(world: World, signal: Signal): void {
  const { source, user, canSend } = signal;
  world.send(Activated, { source, user });
  if (world.has(source, Switch)) {
    const on = !world.get(source, Switch).on;
    world.set(source, Switch, { on });
    hold(world, source, on);
  }
  const point = world.has(source, Gateway) && world.get(source, Gateway).to;
  if (point && user && canSend) send(world, user, source, point);
  runWires(world, 'activated', signal);
}

export function runWires(world: World, when: Wiring['when'], { source, user, canSend }: Signal): void {
  for (const wire of wiresFrom(world, source, when)) {
    const wiring = world.get(wire, Wire);
    const { action, target, once } = wiring;
    const hasActed = action === 'send' ? canSend && user && target && send(world, user, source, target) : act(world, wire, wiring);
    if (hasActed && once) world.set(wire, Wire, { enabled: false });
  }
}

/** A source has begun or ceased to be held. Of several that hold one door, the first does it and the last undoes it. */
export function hold(world: World, source: Entity, isHeld: boolean): void {
  for (const wire of wiresFrom(world, source, 'held')) {
    const wiring = world.get(wire, Wire);
    if (wiring.action === 'send') continue;
    if (!isHeldElsewhere(world, source, wiring)) act(world, wire, isHeld ? { ...wiring, orTo: null } : undoing(wiring));
    if (wiring.once && !isHeld) world.set(wire, Wire, { enabled: false });
  }
}

function sourceOf(world: World, wire: Entity): Entity {
  return (world.columns(Wire).source[wire] || wire) as Entity;
}

/** The source's own comes first. */
function wiresFrom(world: World, source: Entity, when: Wiring['when']): Entity[] {
  const own = world.has(source, Wire) && sourceOf(world, source) === source ? [source] : [];
  return [...new Set([...own, ...world.sources(source, Wire, 'source')])].filter((wire) => isLive(world, wire, when));
}

function isLive(world: World, wire: Entity, when: Wiring['when']): boolean {
  const wires = world.columns(Wire);
  return wires.enabled[wire] === 1 && wires.when[wire] === when && !world.has(wire, Staged);
}

function isHeldElsewhere(world: World, source: Entity, { action, target, to }: Wiring): boolean {
  if (!target || action === 'toggle') return false;
  return [...world.sources(target, Wire, 'target')].some((wire) => {
    const [other, wiring] = [sourceOf(world, wire), world.get(wire, Wire)];
    const isOn = world.has(other, Switch) ? world.get(other, Switch).on : world.has(other, Trigger) && world.has(other, Occupants);
    return other !== source && isOn && isLive(world, wire, 'held') && wiring.action === action && wiring.to === to;
  });
}

function undoing(wiring: Wiring): Wiring {
  const opposite = wiring.action === 'open' ? 'close' : wiring.action === 'close' ? 'open' : wiring.action;
  return { ...wiring, action: opposite, to: wiring.orTo, orTo: null };
}

/** Returns whether there was an aperture to act on. */
function act(world: World, wire: Entity, { action, target, to, orTo }: Wiring): boolean {
  if (!target) return false;
  if (!world.has(target, Aperture)) {
    const fault = { message: `Its target has no Aperture to ${action}.`, fix: 'Name an aperture.' };
    warnAbout(world, wire, { code: 'bad-wire', field: 'Wire.target', ...fault });
    return false;
  }
  if (action === 'link') relink(world, target, to, orTo);
  else world.set(target, Aperture, { open: action === 'toggle' ? !world.get(target, Aperture).open : action === 'open' });
  return true;
}

/** The link keeps its options, even through a time of leading nowhere. Ends that do not fit are warned of as any others are. */
function relink(world: World, aperture: Entity, first: Entity | null, second: Entity | null): void {
  const owner = linkOwner(world, aperture) ?? aperture;
  const former = world.has(owner, PortalLink) ? world.get(owner, PortalLink) : PortalLink.defaults;
  const formerExit = owner === aperture ? former.to : owner;
  const to = second && formerExit === first ? second : first;
  if (to === formerExit) return;
  unlink(world, aperture);
  if (to && !former.oneWay) unlink(world, to);
  world.add(aperture, PortalLink({ ...former, to }));
}
