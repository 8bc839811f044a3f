import { Aperture, PortalLink } from '../../../../components/portal.ts';
import { ViewBudget, ViewTree } from '../../../../components/view.ts';
import { Gateway } from '../../../../components/wiring.ts';
import { type Entity, NO_ENTITY } from '../../../../engine/ecs/entity.ts';
import type { World } from '../../../../engine/ecs/world.ts';
import { isWiredToLink } from '../../../../systems/checks/apertures.ts';
import { Openings } from '../../../../systems/portals/openings.ts';
import { linkOwner } from '../../../../systems/portals/resolve-links.ts';
import { type NoViewReason, whyNoView } from '../../../../systems/portals/why-no-view.ts';
import { roomOf } from '../../../../systems/transform/hierarchy.ts';
import { labelIn } from './labels.ts';

/** In the order in which they are listed. `unseen` is only a matter of where the camera is. */
const VERDICTS = ['broken', 'refused', 'shut', 'drawn', 'unseen'] as const;

export interface Explanation {
  readonly verdict: (typeof VERDICTS)[number];
  readonly text: string;
  readonly fix?: string;
}

export interface Sighting extends Explanation {
  readonly aperture: Entity;
  readonly name: string;
  readonly room: string;
}

/** Every aperture of the rooms that the latest frame looked into, with what most needs mending first. */
export function listSightings(world: World): Sighting[] {
  const rooms = new Set(world.resource(ViewTree).views.map(({ room }) => room));
  return [...rooms]
    .flatMap((room) => [...world.resource(Openings).drawn.in(room ?? NO_ENTITY)].map(({ entity }) => ({ entity, room })))
    .filter(({ entity }) => world.has(entity, Aperture))
    .map(({ entity, room }) => ({ aperture: entity, name: labelIn(world, entity), room: labelIn(world, room), ...explain(world, entity) }))
    .sort((a, b) => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict) || a.aperture - b.aperture);
}

/** Whether the latest frame drew a view through an aperture and, if not, why and what to do. */
export function explain(world: World, aperture: Entity): Explanation {
  const owner = linkOwner(world, aperture);
  const exit = owner === aperture ? world.get(aperture, PortalLink).to : (owner ?? null);
  const quoted = (entity: Entity | null): string => (entity ? `“${labelIn(world, entity)}”` : 'the default room');
  const reason = whyNoView(world, aperture);
  const beyond = quoted(exit && roomOf(world, exit));
  switch (reason) {
    case null:
      return { verdict: 'drawn', text: `It shows ${beyond}.` };
    case 'unlinked': {
      const [entry] = world.sources(aperture, PortalLink);
      const isMeant = world.has(aperture, Gateway) || isWiredToLink(world, aperture);
      if (!entry) return { verdict: isMeant ? 'shut' : 'broken', text: 'No link leads from it.', fix: 'Link it to another aperture.' };
      return { verdict: 'shut', text: `It is only the exit of ${quoted(entry)}.`, fix: 'To see back, make that link two-way.' };
    }
    case 'mismatched':
      return {
        verdict: 'broken',
        text: `${quoted(exit)} is no aperture of its shape and proportions.`,
        fix: 'Make one the other at some scale.',
      };
    case 'closed': {
      const isOpen = world.get(aperture, Aperture).open;
      return { verdict: 'shut', text: isOpen ? `Its other end, ${quoted(exit)}, is closed.` : 'It is closed.', fix: 'Open both ends.' };
    }
    case 'not-ready':
      return { verdict: 'shut', text: `It is waiting for ${beyond} to be streamed in.`, fix: 'If that lasts, raise Streaming.hops.' };
    case 'distorted':
      return {
        verdict: 'broken',
        text: "One end's scale is uneven, mirrored or zero.",
        fix: 'Scale it and its parents alike on every axis.',
      };
    case 'room-unseen':
      return { verdict: 'unseen', text: `No view looks into ${quoted(roomOf(world, aperture))}.`, fix: 'Go there.' };
    case 'facing-away':
      if (exit && whyNoView(world, exit) === null)
        return { verdict: 'unseen', text: `It is the far end of ${quoted(exit)}, which is drawn.` };
      return { verdict: 'unseen', text: 'The camera is behind it.', fix: 'It shows only from its +Z side: go round, or turn it.' };
    case 'out-of-sight':
      return { verdict: 'unseen', text: 'It is out of the picture.', fix: 'Look towards it.' };
    default:
      return explainRefusal(world, reason);
  }
}

export function explainRefusal(world: World, refusal: NoViewReason): Explanation {
  const { maxDepth, maxDistance, maxViews } = world.resource(ViewBudget);
  const refused = (text: string, fix: string): Explanation => ({ verdict: 'refused', text: `Flat: ${text}`, fix });
  if (refusal === 'too-deep') return refused(`it is more than ${maxDepth} apertures deep.`, 'Raise ViewBudget.maxDepth.');
  if (refusal === 'too-far') return refused(`it is more than ${maxDistance} m away.`, 'Raise ViewBudget.maxDistance.');
  if (refusal === 'too-small') return refused('it is too small on the screen.', 'Lower ViewBudget.minShare.');
  if (refusal === 'over-budget') return refused(`larger ones have all ${maxViews} views.`, 'Raise ViewBudget.maxViews.');
  return refused('its room is still to be streamed in.', 'If that lasts, raise Streaming.hops.');
}
