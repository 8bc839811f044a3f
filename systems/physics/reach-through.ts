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
import { lookOut } from './lookout.ts';
import { sameRoute } from './route.ts';
import { findSheets, homeSheet, type Probe, remoteSheet, type Sheet, stillReaches } from './sheets.ts';
import { Simulation } from './simulation.ts';
import { Spaces } from './space.ts';

const Path = resource('Path', () => ({ pivot: vector3(), travel: vector3() }));

/** Before a step, for each waking body that an aperture may concern. */
export function reachAll(world: World): void {
  const concerned = new Set<Body>();
  for (const space of world.resource(Spaces).restless) lookOut(world, space, concerned);
  for (const body of concerned) reachThrough(world, body, 'previous');
}

/** Gives a body a copy in each sheet that it may reach in the coming step, and takes away those that it no longer needs. */
export function reachThrough(world: World, body: Body, moment: Probe['moment']): void {
  let sheets = sheetsOf(world, body, moment);
  const isAsBefore = sheets.length === body.copies.length && body.copies.every(({ sheet }, i) => sheet === sheets[i]);
  if (!isAsBefore || body.thresholds !== sheets[0].thresholds) {
    if (leaveLostThresholds(world, body, sheets[0])) sheets = sheetsOf(world, body, moment);
    body.thresholds = sheets[0].thresholds;
    keepCopies(world, body, sheets);
  }
  const journey = world.resource(Journeys).byEntity.get(body.build.entity);
  if (journey) journey.admitted = body.thresholds.map(({ opening }) => opening);
  judgePresence(body, world.resource(Timing).step);
}

function sheetsOf(world: World, body: Body, moment: Probe['moment']): readonly Sheet[] {
  const { entity, room } = body.build;
  const journey = world.resource(Journeys).byEntity.get(entity);
  const probe = journey && probeOf(world, body, journey, moment);
  if (!probe) body.sheets = [homeSheet(room)];
  else if (!stillReaches(world, probe, body.sheets)) body.sheets = findSheets(world, probe);
  let { sheets } = body;
  if (body.tethers.length + body.lodging.length === 0) return sheets;
  for (const route of [...body.tethers, body.lodging]) {
    const remote = !sheets.some((sheet) => sameRoute(sheet.route, route)) && remoteSheet(world.resource(Openings), room, route, moment);
    if (remote) sheets = [...sheets, remote];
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
    box: body.home.box,
    pivot: journey.pivotBy(world.columns(GlobalTransform).matrix, entity * MATRIX_LANES, pivot),
    travel: vec3d.mulScalar(body.velocity, seconds, travel),
    margin: body.margin(seconds),
    exitOf: (opening, sheet) => (sheet.route.length === 0 ? journey.beyond(opening, 'simulated') : journey.exitFrom(opening, 'simulated')),
  };
}

function keepCopies(world: World, body: Body, sheets: readonly Sheet[]): void {
  const simulation = world.resource(Simulation);
  const former = body.copies;
  const serves = ({ sheet }: Copy, { key, room, start }: Sheet): boolean =>
    sheet.key === key && sheet.room === room && Math.abs(sheet.start.scale / start.scale - 1) < 1e-9;
  body.copies = sheets.map(
    (sheet) => former.find((copy) => serves(copy, sheet)) ?? new Copy(body, sheet, world.resource(Spaces).of(sheet.room)),
  );
  const gone = former.filter((copy) => !body.copies.includes(copy));
  for (const copy of gone) copy.remove();
  body.copies.forEach((copy, i) => {
    copy.sheet = sheets[i];
    copy.noteMotion();
    copy.chooseFilters();
  });
  if (gone.length === 0 && former.length === sheets.length) return;
  body.scenerySignature = '';
  body.survey = undefined;
  simulation.recopied.add(body.build.entity);
  simulation.wake(body);
  if (!body.isEngaged) disengage(world, body);
  else if (!simulation.engaged.has(body)) simulation.engaged.set(body, simulation.nextStamp());
}

/** Says of each copy whether it is in its room, and whether it may be by the end of the step. */
function judgePresence(body: Body, seconds: number): void {
  const slack = body.stride(seconds) + body.margin(seconds) / 4;
  for (const copy of body.copies) {
    const { gates, isRemote } = copy.sheet;
    const { box } = copy;
    let height = Infinity;
    for (const { plane } of gates) height = Math.min(height, highestOf(box, plane));
    copy.isThere = !isRemote && height > 0;
    const mayArrive = copy.isThere || (!isRemote && height > -slack * copy.enlargement - strideOfGates(copy));
    if (mayArrive === copy.mayArrive) continue;
    copy.mayArrive = mayArrive;
    copy.noteMotion();
  }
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
  home.noteMotion();
  home.applyForces();
  home.place('start', world.resource(Timing).step, true);
}
