import { vec3d } from 'wgpu-matrix';
import { GlobalTransform } from '../../components/transform.ts';
import { Timing } from '../../engine/app/time.ts';
import type { World } from '../../engine/ecs/world.ts';
import { MATRIX_LANES } from '../../engine/math/matrix.ts';
import { vector3 } from '../../engine/math/vector.ts';
import { Journeys } from '../portals/journey.ts';
import { Openings } from '../portals/openings.ts';
import type { Body } from './body.ts';
import { highestOf } from './box.ts';
import { Copy } from './copy.ts';
import { leaveLostThresholds } from './eject.ts';
import { routeKey } from './route.ts';
import { findSheets, homeSheet, type Probe, remoteSheet, type Sheet } from './sheets.ts';
import { Simulation } from './simulation.ts';
import { Spaces } from './space.ts';

/** Gives a body a copy in each sheet that it may reach in the coming step, and takes away those that it no longer needs. */
export function reachThrough(world: World, body: Body, moment: Probe['moment']): void {
  if (!body.isEngaged && body.tethers.length + body.lodging.length + body.thresholds.length === 0 && !isNearAperture(world, body)) return;
  let sheets = sheetsOf(world, body, moment);
  if (leaveLostThresholds(world, body, sheets[0])) sheets = sheetsOf(world, body, moment);
  body.thresholds = sheets[0].gates.map(({ opening, plane, beyond }) => ({ opening, plane, exit: beyond.route[0].exit }));
  const journey = world.resource(Journeys).byEntity.get(body.build.entity);
  if (journey) journey.admitted = body.thresholds.map(({ opening }) => opening);
  keepCopies(world, body, sheets);
}

/** A quick test, which spares most bodies the rest. */
function isNearAperture(world: World, body: Body): boolean {
  if (!body.build.isTraveler) return false;
  const seconds = world.resource(Timing).step;
  for (const { simulated, previous, halfSpan } of world.resource(Openings).simulated.in(body.build.room)) {
    const { position, scale } = simulated.pose;
    const reach = body.radius + marginOf(body, seconds) + body.stride(seconds) + vec3d.distance(position, previous.pose.position);
    if (vec3d.distance(position, body.pose.position) <= reach + 2 * halfSpan * scale) return true;
  }
  return false;
}

/** How far a body may get in a step beyond where its velocity takes it: by turning, by falling, and by being knocked. */
export function marginOf(body: Body, seconds: number): number {
  const turning = Math.min(vec3d.length(body.spin) * seconds, 1) * body.radius;
  return turning + vec3d.length(body.gravity) * seconds * seconds + 0.1 * body.radius + 0.05 * body.build.scale;
}

function sheetsOf(world: World, body: Body, moment: Probe['moment']): Sheet[] {
  const { entity, room } = body.build;
  const openings = world.resource(Openings);
  const journey = world.resource(Journeys).byEntity.get(entity);
  const seconds = world.resource(Timing).step;
  const sheets = !journey
    ? [homeSheet(room)]
    : findSheets(openings, {
        room,
        moment,
        box: body.box,
        pivot: journey.pivotBy(world.columns(GlobalTransform).matrix, entity * MATRIX_LANES, vector3()),
        travel: vec3d.mulScalar(body.velocity, seconds),
        margin: marginOf(body, seconds),
        exitOf: (opening, sheet) =>
          sheet.route.length === 0 ? journey.beyond(opening, 'simulated') : journey.exitFrom(opening, 'simulated'),
      });
  for (const route of [...body.tethers, body.lodging]) {
    const remote = sheets.every(({ key }) => key !== routeKey(route)) && remoteSheet(openings, room, route, moment);
    if (remote) sheets.push(remote);
  }
  return sheets;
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

  const slack = body.stride(seconds) + marginOf(body, seconds) / 4;
  body.copies.forEach((copy, i) => {
    const { gates, isRemote, start } = sheets[i];
    copy.sheet = sheets[i];
    copy.chooseFilters();
    copy.isThere = !isRemote && gates.every(({ plane }) => highestOf(copy.box, plane) > 0);
    copy.mayArrive = !isRemote && gates.every(({ plane }) => highestOf(copy.box, plane) > -slack * start.scale - strideOfGates(copy));
  });
  if (gone.length === 0 && former.length === sheets.length) return;
  body.scenerySignature = '';
  simulation.recopied.add(body.build.entity);
  simulation.wake(body);
  if (body.isEngaged) simulation.engaged.add(body);
  else disengage(world, body);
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
