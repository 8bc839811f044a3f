import { vec3d } from 'wgpu-matrix';
import { GlobalTransform } from '../../components/transform.ts';
import { Timing } from '../../engine/app/time.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { MATRIX_LANES } from '../../engine/math/matrix.ts';
import { vector3 } from '../../engine/math/vector.ts';
import { type Journey, Journeys } from '../portals/journey.ts';
import { Openings } from '../portals/openings.ts';
import type { Body } from './body.ts';
import { highestOf } from './box.ts';
import { Copy } from './copy.ts';
import { leaveLostThresholds } from './eject.ts';
import { Lookout } from './lookout.ts';
import { routeKey } from './route.ts';
import { findSheets, homeSheet, type Probe, remoteSheet, type Sheet, stillReaches } from './sheets.ts';
import { Simulation } from './simulation.ts';
import { Spaces } from './space.ts';

const Path = resource('Path', () => ({ pivot: vector3(), travel: vector3() }));

export function reachAll(world: World, bodies: ReadonlySet<Body>, moment: Probe['moment']): void {
  if (bodies.size === 0) return;
  const lookout = new Lookout(world);
  for (const body of bodies) if (lookout.mayConcern(body)) reachThrough(world, body, moment);
}

/** Gives a body a copy in each sheet that it may reach in the coming step, and takes away those that it no longer needs. */
export function reachThrough(world: World, body: Body, moment: Probe['moment']): void {
  let sheets = sheetsOf(world, body, moment);
  if (leaveLostThresholds(world, body, sheets[0])) sheets = sheetsOf(world, body, moment);
  body.thresholds = sheets[0].gates.map(({ opening, plane, beyond }) => ({ opening, plane, exit: beyond.route[0].exit }));
  const journey = world.resource(Journeys).byEntity.get(body.build.entity);
  if (journey) journey.admitted = body.thresholds.map(({ opening }) => opening);
  keepCopies(world, body, sheets);
}

function sheetsOf(world: World, body: Body, moment: Probe['moment']): Sheet[] {
  const { entity, room } = body.build;
  const journey = world.resource(Journeys).byEntity.get(entity);
  const probe = journey && probeOf(world, body, journey, moment);
  if (!probe) body.sheets = [homeSheet(room)];
  else if (!stillReaches(world, probe, body.sheets)) body.sheets = findSheets(world, probe);
  const sheets = [...body.sheets];
  for (const route of [...body.tethers, body.lodging]) {
    const key = routeKey(route);
    const remote = sheets.every((sheet) => sheet.key !== key) && remoteSheet(world.resource(Openings), room, route, moment);
    if (remote) sheets.push(remote);
  }
  return sheets;
}

/** It is good until the next is made. */
function probeOf(world: World, body: Body, journey: Journey, moment: Probe['moment']): Probe {
  const { entity, room } = body.build;
  const { pivot, travel } = world.resource(Path);
  const seconds = world.resource(Timing).step;
  return {
    room,
    moment,
    box: body.box,
    pivot: journey.pivotBy(world.columns(GlobalTransform).matrix, entity * MATRIX_LANES, pivot),
    travel: vec3d.mulScalar(body.velocity, seconds, travel),
    margin: body.margin(seconds),
    exitOf: (opening, sheet) => (sheet.route.length === 0 ? journey.beyond(opening, 'simulated') : journey.exitFrom(opening, 'simulated')),
  };
}

function keepCopies(world: World, body: Body, sheets: readonly Sheet[]): void {
  const simulation = world.resource(Simulation);
  const seconds = world.resource(Timing).step;
  const former = body.copies;
  const serves = ({ sheet }: Copy, { key, room, start }: Sheet): boolean =>
    sheet.key === key && sheet.room === room && Math.abs(sheet.start.scale / start.scale - 1) < 1e-9;
  body.copies = sheets.map(
    (sheet) => former.find((copy) => serves(copy, sheet)) ?? new Copy(body, sheet, world.resource(Spaces).of(sheet.room)),
  );
  const gone = former.filter((copy) => !body.copies.includes(copy));
  for (const copy of gone) copy.remove();

  const slack = body.stride(seconds) + body.margin(seconds) / 4;
  body.copies.forEach((copy, i) => {
    const { gates, isRemote, start } = sheets[i];
    copy.sheet = sheets[i];
    copy.chooseFilters();
    const { box } = copy;
    const height = gates.reduce((least, { plane }) => Math.min(least, highestOf(box, plane)), Infinity);
    copy.isThere = !isRemote && height > 0;
    copy.mayArrive = !isRemote && height > -slack * start.scale - strideOfGates(copy);
  });
  if (gone.length === 0 && former.length === sheets.length) return;
  body.scenerySignature = '';
  body.survey = undefined;
  simulation.recopied.add(body.build.entity);
  simulation.wake(body);
  if (!body.isEngaged) disengage(world, body);
  else if (!simulation.engaged.has(body)) simulation.engaged.set(body, simulation.nextStamp());
}

function strideOfGates({ sheet, drift }: Copy): number {
  return sheet.gates.reduce((sum, { opening, pose }) => sum + vec3d.distance(opening.simulated.pose.position, pose.position), drift);
}

function disengage(world: World, body: Body): void {
  const { home } = body;
  world.resource(Simulation).engaged.delete(body);
  body.scenery = [];
  home.scenery.clear();
  home.neighbours.clear();
  home.setShare(1);
  home.applyForces();
  home.place('start', world.resource(Timing).step, true);
}
