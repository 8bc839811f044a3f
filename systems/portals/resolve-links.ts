import { Staged } from '../../components/level.ts';
import { ModelNode } from '../../components/model.ts';
import { Name } from '../../components/name.ts';
import { Aperture, PortalClosed, PortalLink, PortalOpened, PortalRelinked } from '../../components/portal.ts';
import { Warn } from '../../engine/app/warnings.ts';
import { Dormant } from '../../engine/ecs/dormant.ts';
import { type Entity, NO_ENTITY } from '../../engine/ecs/entity.ts';
import { changed, evenDormant, query } from '../../engine/ecs/query.ts';
import type { World } from '../../engine/ecs/world.ts';
import { roomOf } from '../transform/hierarchy.ts';
import { outlinesMatch } from './link-rules.ts';
import type { Blockage, Opening, Passage } from './opening.ts';
import { Openings } from './openings.ts';

const Edited = query(Aperture, changed(Aperture, PortalLink), evenDormant);

/** Works out where each aperture leads whenever it or a link to it changes, and sends the events that say so. */
export function resolveLinks(world: World): void {
  const gone = world.removed(Aperture);
  const unlinked = world.removed(PortalLink);
  const edited = world.query(Edited);
  if (gone.length + unlinked.length + edited.length === 0) return;

  const openings = world.resource(Openings);
  const affected = new Set<Entity>();
  for (const entity of [...gone, ...unlinked, ...edited]) {
    affected.add(entity).add(openings.byEntity.get(entity)?.declaredExit ?? NO_ENTITY);
    affected.add(declaredExit(world, entity));
    for (const source of world.sources(entity, PortalLink)) affected.add(source);
  }
  for (const entity of gone) forget(world, openings.byEntity.get(entity));
  for (const entity of edited) if (!world.has(entity, Dormant)) reshape(world, openings.byEntity.get(entity) ?? openings.add(entity));
  for (const entity of affected) {
    const opening = openings.byEntity.get(entity);
    if (!opening) continue;
    opening.declaredExit = declaredExit(world, entity);
    lead(world, opening, findPassage(world, opening));
    openings.disturbedRooms.add(opening.drawn.room);
  }
}

function declaredExit(world: World, entity: Entity): Entity {
  return world.columns(PortalLink).to[entity];
}

function forget(world: World, opening: Opening | undefined): void {
  if (!opening) return;
  lead(world, opening, 'closed');
  world.resource(Openings).delete(opening);
}

function reshape(world: World, opening: Opening): void {
  const { width, height, shape, open } = world.get(opening.entity, Aperture);
  opening.halfWidth = width / 2;
  opening.halfHeight = height / 2;
  opening.isEllipse = shape === 'ellipse';
  opening.isOpen = open;
}

/** The entity whose `PortalLink` governs an aperture: itself if it names an exit, or else the latest to link to it both ways. */
export function linkOwner(world: World, entity: Entity): Entity | undefined {
  if (declaredExit(world, entity)) return entity;
  return [...world.sources(entity, PortalLink)].findLast(
    (source) => !world.columns(PortalLink).oneWay[source] && !world.has(source, Staged),
  );
}

function findPassage(world: World, opening: Opening): Passage | Blockage {
  const owner = linkOwner(world, opening.entity);
  if (!owner) return 'unlinked';
  const end = owner === opening.entity ? opening.declaredExit : owner;
  if (world.has(end, Dormant)) return awaitRoom(world, opening, end);
  const exit = world.resource(Openings).byEntity.get(end);
  if (!exit || exit === opening || !outlinesMatch(world.get(opening.entity, Aperture), world.get(exit.entity, Aperture))) {
    return 'mismatched';
  }
  if (!opening.isOpen || !exit.isOpen) return 'closed';
  const { viewOnly, gravity } = world.get(owner, PortalLink);
  return { exit, viewOnly: viewOnly || opening.isWindow, carriesGravity: gravity === 'carry' };
}

/** The far end may be a node that has not arrived, and so no aperture yet. */
function awaitRoom(world: World, opening: Opening, end: Entity): Blockage {
  opening.awaitedRoom = roomOf(world, end) ?? NO_ENTITY;
  const isShut = !opening.isOpen || (world.has(end, Aperture) && !world.columns(Aperture).open[end]);
  return isShut ? 'closed' : 'not-ready';
}

function lead(world: World, opening: Opening, result: Passage | Blockage): void {
  const aperture = opening.entity;
  const former = opening.passage?.exit;
  if (result === 'mismatched' && opening.blockage !== result && opening.declaredExit) warnOfMismatch(world, aperture);
  opening.passage = typeof result === 'string' ? null : result;
  opening.blockage = typeof result === 'string' ? result : null;
  const exit = opening.passage?.exit;
  if (exit === former) return;
  if (exit && former) world.send(PortalRelinked, { aperture, exit: exit.entity, formerExit: former.entity });
  else if (exit) world.send(PortalOpened, { aperture, exit: exit.entity });
  else if (former) world.send(PortalClosed, { aperture, exit: former.entity });
}

function warnOfMismatch(world: World, aperture: Entity): void {
  const exit = declaredExit(world, aperture);
  if (world.has(exit, ModelNode) && world.get(exit, ModelNode).isAwaited) return;
  world.resource(Warn)({
    code: 'mismatched-link',
    entity: world.has(aperture, Name) ? world.get(aperture, Name).value : aperture,
    field: 'PortalLink.to',
    message: 'The link does not end at another aperture of the same shape and proportions, so it stays shut.',
    fix: 'Give the other end an Aperture that is this one at some scale.',
  });
}
