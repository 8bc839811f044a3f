import { Aperture, PortalLink } from '../../components/portal.ts';
import type { ComponentValue } from '../../engine/ecs/component.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { InputOf } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';
import { TransomError } from '../../engine/error.ts';
import { outlinesMatch } from './link-rules.ts';

/** The fields of a `PortalLink`, less its `to`. */
export type LinkOptions = Omit<InputOf<typeof PortalLink.fields>, 'to'>;

/** Links two apertures, first undoing whichever links would disagree with the new one, whatever end they are written on. */
export function link(world: World, from: Entity, to: Entity, options: LinkOptions = {}): void {
  const value = checkLink(world, from, to, options);
  unlink(world, from);
  if (!options.oneWay) unlink(world, to);
  world.add(from, value);
}

/** Throws what `link` would, and otherwise gives the component that it would add. */
export function checkLink(world: World, from: Entity, to: Entity, options: LinkOptions): ComponentValue {
  const value = PortalLink({ ...options, to });
  if (from === to || !outlinesMatch(world.get(from, Aperture), world.get(to, Aperture))) {
    const message = `Entity ${to} is not another aperture of the same shape and proportions.`;
    throw new TransomError({ code: 'mismatched-link', entity: from, message, fix: 'Make one end the other at some scale.' });
  }
  return value;
}

/** Makes an aperture lead nowhere, and its two-way partner too. One-way links that come out of it are left alone. */
export function unlink(world: World, aperture: Entity): void {
  for (const source of world.sources(aperture, PortalLink)) {
    if (!world.get(source, PortalLink).oneWay) world.remove(source, PortalLink);
  }
  world.remove(aperture, PortalLink);
}
