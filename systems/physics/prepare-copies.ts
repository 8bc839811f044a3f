import { Room } from '../../components/room.ts';
import { Time } from '../../engine/app/time.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import type { Ball } from '../../engine/math/polytope.ts';
import { vector3 } from '../../engine/math/vector.ts';
import { Openings } from '../portals/openings.ts';
import type { Body } from './body.ts';
import { radiusOf } from './box.ts';
import type { Copy } from './copy.ts';
import { Ties, tieJoints } from './joints.ts';
import { lodgeNeighbours } from './lodge.ts';
import { Neighbourhood } from './neighbours.ts';
import { Rapier } from './rapier.ts';
import { reachAll } from './reach-through.ts';
import type { Piece, Source } from './scenery/piece.ts';
import { gatherSolids, stitch } from './scenery/stitch.ts';
import { Survey } from './scenery/survey.ts';
import type { Sheet } from './sheets.ts';
import { Simulation } from './simulation.ts';
import { Spaces } from './space.ts';
import { wakeBeside } from './watch-apertures.ts';

/** Stitched scenery does not depend on the body, so the next to use a doorway, or the next turn of a loop, finds it ready. */
const Stitched = resource('Stitched', () => new Map<string, readonly Piece[]>());
const MOST_REMEMBERED = 128;
/** Working space, for a region that is most often the same as the last. */
const Centre = resource('Centre', () => vector3());

/** Readies each body that is at an aperture for the step: its copies, the scenery round it, and how its mass is shared. */
export function prepareCopies(world: World): void {
  const simulation = world.resource(Simulation);
  // What is remembered would keep the solids of a room that has been unloaded or released.
  if (world.removed(Room).length > 0) world.resource(Stitched).clear();
  for (const opening of world.resource(Openings).moving) wakeBeside(world, opening);
  if (simulation.awake.size > 0) reachAll(world);
  if (simulation.disturbed.size > 0) simulation.disturbed.clear();
  tieJoints(world);
  if (simulation.engaged.size === 0 || world.resource(Spaces).restless.size === 0) return;

  const stirring = stirringAtApertures(world);
  const neighbourhood = new Neighbourhood(world.resource(Time).delta);
  for (const { copies } of stirring) for (const copy of copies) copy.neighbours = neighbourhood.of(copy);
  const bodies = lodgeNeighbours(world, stirring, neighbourhood);
  for (const body of bodies) refreshScenery(world, body);
  for (const body of bodies) shareMass(world, body);
}

/** One that is asleep needs looking at only if something is stirring in a room that it is in. The longest engaged come first. */
function stirringAtApertures(world: World): Body[] {
  const { engaged } = world.resource(Simulation);
  const bodies = new Set<Body>();
  for (const space of world.resource(Spaces).restless) for (const { body } of space.engaged) bodies.add(body);
  return [...bodies].sort((a, b) => (engaged.get(a) as number) - (engaged.get(b) as number));
}

function refreshScenery(world: World, body: Body): void {
  const seconds = world.resource(Time).delta;
  const latest = regionRound(body, seconds, world.resource(Centre));
  if (body.survey?.holds(body, latest)) return;
  body.survey = new Survey(body, latest);
  const { sheets, region } = body.survey;
  const near = body.build.isKinematic ? [] : gatherSolids(world.resource(Spaces), sheets, region);
  const sources = near.filter(({ solid }) => !body.mounts.includes(solid.name));
  const signature = signatureOf(sheets, sources, region);
  if (signature === body.scenerySignature) return;
  body.scenerySignature = signature;
  body.scenery = recall(world.resource(Stitched), signature, () => stitch(world.resource(Rapier), sheets, sources, region));
  for (const copy of body.copies) copy.place('start', seconds, true);
  world.resource(Simulation).wake(body);
}

/** The map is in order of last use. */
function recall(stitched: Map<string, readonly Piece[]>, signature: string, make: () => readonly Piece[]): readonly Piece[] {
  const pieces = stitched.get(signature) ?? make();
  stitched.delete(signature);
  stitched.set(signature, pieces);
  if (stitched.size > MOST_REMEMBERED) stitched.delete(stitched.keys().next().value as string);
  return pieces;
}

/** It moves and grows in jumps, so that the same scenery serves for many steps and its contacts stay warm. */
function regionRound(body: Body, seconds: number, centre: Float64Array): Ball {
  const { box } = body;
  const drift = body.copies.reduce((most, copy) => Math.max(most, copy.drift / copy.sheet.start.scale), 0);
  const size = 2 ** Math.ceil(Math.log2(radiusOf(box) + body.stride(seconds) + body.margin(seconds) + drift));
  for (let lane = 0; lane < 3; lane++) centre[lane] = (Math.round((2 * box.pose.position[lane]) / size) * size) / 2;
  return { centre, radius: 1.25 * size };
}

function signatureOf(sheets: readonly Sheet[], sources: readonly Source[], { centre, radius }: Ball): string {
  const places = sheets.map(({ key, start, end, gates }) => [
    key,
    [start, end].map(({ position, rotation }) => [position, rotation]),
    gates.map(({ pose, opening }) => [pose.position, pose.rotation, pose.scale, opening.halfWidth, opening.halfHeight, opening.isEllipse]),
  ]);
  const hasMesh = sources.some(({ solid }) => solid.form.kind === 'mesh');
  return [places, sources.map(({ solid, sheet }) => [sheets.indexOf(sheet), solid.stamp]), hasMesh ? [centre, radius] : ''].join(';');
}

/**
 * Every copy has the whole of the scenery, so one is enough to decide where the body goes. It is the copy that has other bodies
 * to deal with. Only when several do is the mass shared between them, and their results averaged.
 */
function shareMass(world: World, body: Body): void {
  const ties = world.resource(Ties);
  const busy = body.copies.filter((copy) => copy.neighbours.size > 0 || ties.holds(copy));
  const sharers = body.build.isKinematic ? body.copies : busy.length > 0 ? busy : [body.home];
  const shareOf = (copy: Copy): number => (sharers.includes(copy) ? 1 / sharers.length : 0);
  const isReshared = body.copies.some((copy) => copy.share !== shareOf(copy));
  for (const copy of body.copies) {
    copy.scenery.show(shareOf(copy) > 0 ? body.scenery : undefined);
    if (!isReshared) continue;
    copy.setShare(shareOf(copy));
    copy.applyForces();
    copy.place('start', world.resource(Time).delta, true);
  }
  if (isReshared) world.resource(Simulation).wake(body);
}
