import { JointMemory, type Note } from '../../components/memory.ts';
import { Joint, JointBroken } from '../../components/physics.ts';
import { Crossed } from '../../components/portal.ts';
import { GlobalTransform, Transform } from '../../components/transform.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { changed, query } from '../../engine/ecs/query.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { Openings } from '../portals/openings.ts';
import { rootOf } from '../transform/hierarchy.ts';
import { warnAbout } from '../warn-about.ts';
import type { Body } from './body.ts';
import type { Copy } from './copy.ts';
import { bodyEntityOf, moverOf } from './ownership.ts';
import { readPose } from './poses.ts';
import { xyz, xyzw } from './rapier.ts';
import { endOfRoute, followCrossing, joinRoutes, reverseRoute, routeKey } from './route.ts';
import { Simulation } from './simulation.ts';
import { Spaces } from './space.ts';
import { type End, type JointValues, Tie } from './tie.ts';

class TieIndex {
  readonly byEntity = new Map<Entity, Tie>();
  /** To be knotted again before the step. */
  readonly loose = new Set<Tie>();
  /** The bodies that were last given tethers. */
  readonly tethered = new Set<Body>();
  knotted = new Set<Copy>();
  /** The entities of the bodies that were last given mounts. */
  mounted: readonly Entity[] = [];

  holds(copy: Copy): boolean {
    return this.knotted.has(copy);
  }
}

export const Ties = resource('Ties', () => new TieIndex());

const Edited = query(Joint, changed(Joint, JointMemory));
const Moved = query(changed(GlobalTransform));

/** Keeps a tie for each `Joint`, and the route between its ends. One whose route has gone is broken. */
export function syncJoints(world: World): void {
  const { byEntity, loose } = world.resource(Ties);
  world.run(followCrossings);
  world.run(forgetRemoved);
  for (const entity of world.query(Edited)) remember(world, entity);
  const { room } = world.columns(GlobalTransform);
  for (const [entity, { route, values }] of byEntity) {
    if (endOfRoute(world.resource(Openings), room[values.a], route) === room[values.b]) continue;
    forget(world, entity);
    world.remove(entity, Joint);
    world.send(JointBroken, { joint: entity });
  }
  if (byEntity.size + loose.size > 0 || world.resource(Ties).tethered.size > 0) giveTethers(world);
  if (byEntity.size > 0) movePegs(world);
}

export function noteTies(world: World, note: Note): void {
  world.run(followCrossings);
  world.run(forgetRemoved);
  for (const [entity, tie] of world.resource(Ties).byEntity) {
    // A memory that has not been taken up is newer than the tie.
    if (!world.has(entity, JointMemory) && tie.gripsAlike(world.get(entity, Joint) as JointValues)) note(entity, JointMemory, tie.memory);
  }
}

function forgetRemoved(world: World): void {
  for (const entity of world.removed(Joint)) forget(world, entity);
}

function followCrossings(world: World): void {
  const crossings = world.read(Crossed);
  for (const tie of crossings.length > 0 ? world.resource(Ties).byEntity.values() : []) {
    const [a, b] = tie.grips.map(({ entity }) => rootOf(world, entity));
    tie.route = crossings.reduce((route, crossed) => followCrossing(route, a, b, crossed), tie.route);
  }
}

function forget(world: World, entity: Entity): void {
  const ties = world.resource(Ties);
  const tie = ties.byEntity.get(entity);
  if (!tie) return;
  for (const copy of tie.knots.flatMap(({ copies }) => copies)) if (copy.space.copies.has(copy)) world.resource(Simulation).wake(copy.body);
  tie.untie();
  ties.byEntity.delete(entity);
  ties.loose.add(tie);
}

function remember(world: World, entity: Entity): void {
  const ties = world.resource(Ties);
  const values = world.get(entity, Joint) as JointValues;
  const former = ties.byEntity.get(entity);
  const memory = world.has(entity, JointMemory) ? world.get(entity, JointMemory) : undefined;
  if (memory) world.remove(entity, JointMemory);
  if (!memory && former?.gripsAlike(values)) {
    former.values = values;
    ties.loose.add(former);
    return;
  }
  forget(world, entity);
  const body = values.a && bodyOf(world, values.a);
  const { room } = world.columns(GlobalTransform);
  const isTogether = memory !== undefined || room[values.a] === room[values.b];
  if (body && values.b && world.has(values.b, Transform) && bodyOf(world, values.b) !== body && isTogether) {
    const tie = new Tie(world, values, body.build.scale, memory);
    ties.byEntity.set(entity, tie);
    ties.loose.add(tie);
  } else {
    const fix = 'Make `a` a dynamic body, and `b` another entity with a Transform in the same room.';
    warnAbout(world, entity, { code: 'bad-joint', field: 'Joint', message: 'The joint has no two ends to tie, so it does nothing.', fix });
  }
}

function bodyOf(world: World, entity: Entity): Body | undefined {
  return world.resource(Simulation).bodies.get(bodyEntityOf(world, entity) as Entity);
}

/** A joint needs its ends in one solver, so each gets a copy in the other's room. */
function giveTethers(world: World): void {
  const { byEntity, tethered } = world.resource(Ties);
  for (const body of tethered) body.tethers = [];
  tethered.clear();
  for (const { route, values } of byEntity.values()) {
    if (route.length === 0) continue;
    for (const [body, way] of [[bodyOf(world, values.a), route] as const, [bodyOf(world, values.b), reverseRoute(route)] as const]) {
      if (!body) continue;
      body.tethers = [...body.tethers, way];
      tethered.add(body);
      if (body.copies.every(({ sheet }) => sheet.key !== routeKey(way))) world.resource(Simulation).wake(body);
    }
  }
}

function movePegs(world: World): void {
  const ties = world.resource(Ties);
  const pegged = [...ties.byEntity.values()].filter(({ peg }) => peg);
  const moved = new Set(pegged.length > 0 ? world.query(Moved) : []);
  for (const tie of pegged) {
    const { peg, values } = tie;
    if (!peg || !moved.has(values.b)) continue;
    const { position, rotation } = readPose(world, values.b);
    peg.rigid.setNextKinematicTranslation(xyz(position));
    peg.rigid.setNextKinematicRotation(xyzw(rotation));
    const body = bodyOf(world, values.a);
    if (body) world.resource(Simulation).wake(body);
    if (tie.knots.some(({ copies }) => copies[0].sheet.key !== routeKey(tie.route)) || tie.knots.length === 0) ties.loose.add(tie);
  }
}

/** Knots again each tie that has changed, or whose bodies have other copies than they had. */
export function tieJoints(world: World): void {
  const ties = world.resource(Ties);
  const { recopied } = world.resource(Simulation);
  if (recopied.size + ties.loose.size === 0) return;
  for (const tie of ties.byEntity.values()) {
    const isStale = tie.knots.some(({ space, copies }) => copies.some((copy) => !space.copies.has(copy)));
    if (isStale || ties.loose.has(tie) || tie.grips.some(({ entity }) => recopied.has(bodyEntityOf(world, entity) ?? entity)))
      retie(world, tie);
  }
  ties.knotted = new Set([...ties.byEntity.values()].flatMap(({ knots }) => knots.flatMap(({ copies }) => copies)));
  giveMounts(world);
  ties.loose.clear();
  recopied.clear();
}

/** Rapier parts only the two bodies of a joint, and a peg has none of the colliders of what it stands in for. */
function giveMounts(world: World): void {
  const ties = world.resource(Ties);
  const mounts = new Map<Entity, Entity[]>();
  for (const { peg, values } of ties.byEntity.values()) {
    const entity = peg && !values.collide && bodyEntityOf(world, values.a);
    if (entity) mounts.set(entity, [...(mounts.get(entity) ?? []), moverOf(world, values.b) ?? values.b]);
  }
  for (const entity of [...ties.mounted, ...mounts.keys()]) {
    const body = world.resource(Simulation).bodies.get(entity);
    if (!body) continue;
    body.mounts = mounts.get(entity) ?? [];
    for (const copy of body.copies) copy.chooseFilters();
  }
  ties.mounted = [...mounts.keys()];
}

function retie(world: World, tie: Tie): void {
  tie.untie();
  const [a, b] = [bodyOf(world, tie.values.a), bodyOf(world, tie.values.b)];
  if (!a || a === b) return;
  const endOf = ({ rigid, body, sheet }: Copy): End => ({ rigid, entity: body.build.entity, scale: sheet.start.scale });
  const facing = (route: Tie['route']): Copy | undefined =>
    a.copies.find(({ sheet }) => sheet.key === routeKey(joinRoutes(tie.route, route)));
  world.resource(Simulation).wake(a);
  if (b) {
    const pairs = b.copies.flatMap((theirs) => [facing(theirs.sheet.route)].flatMap((ours) => (ours ? [[ours, theirs]] : [])));
    for (const [ours, theirs] of pairs)
      tie.knot(world, ours.space, [endOf(ours), endOf(theirs)], ours.scale, 1 / pairs.length, [ours, theirs]);
    return;
  }
  const ours = facing([]);
  if (!ours) return;
  const space = world.resource(Spaces).of(ours.space.room);
  tie.peg = { space, rigid: space.addBody(space.rapier.RigidBodyType.KinematicPositionBased, readPose(world, tie.values.b)) };
  tie.knot(world, space, [endOf(ours), { rigid: tie.peg.rigid, entity: tie.values.b, scale: 1 }], ours.scale, 1, [ours]);
}
