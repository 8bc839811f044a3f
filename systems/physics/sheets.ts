// Near an aperture, the space round a body is made of sheets: its own room as far as the plane, then the room beyond, and so on.
import { vec3d } from 'wgpu-matrix';
import type { Entity } from '../../engine/ecs/entity.ts';
import { heightAbove, openPlane, type Plane, planeOf } from '../../engine/math/plane.ts';
import { Similarity } from '../../engine/math/similarity.ts';
import { clamp } from '../../engine/math/vector.ts';
import { COINCIDENT, ON_PLANE, type Opening, through } from '../portals/opening.ts';
import type { OpeningIndex } from '../portals/openings.ts';
import { armsOf, type Box, mapBox, radiusOf } from './box.ts';
import { endOfRoute, type Route, routeKey, throughRoute } from './route.ts';

/** Enough for the top speed round a loop a quarter of a metre long. */
const MOST_SHEETS = 32;

/** An aperture at which a sheet ends. */
export interface Gate {
  readonly opening: Opening;
  /** The aperture, in the sheet's room, as the step begins. The sheet is above the plane. */
  readonly pose: Similarity;
  readonly plane: Plane;
  readonly beyond: Sheet;
}

export interface Sheet {
  readonly route: Route;
  readonly key: string;
  readonly room: Entity;
  /** From the home room's coordinates to this one's, at the two ends of the step. */
  readonly start: Similarity;
  readonly end: Similarity;
  /** Past the home sheet, the first leads back. */
  readonly gates: Gate[];
  /** The body is nowhere near it, and is there only to be solved along with something that is. */
  readonly isRemote: boolean;
}

/** Something that is about to move, in its home room. */
export interface Probe {
  readonly room: Entity;
  readonly box: Box;
  readonly pivot: Float64Array;
  readonly travel: Float64Array;
  /** How much further than that it might get. */
  readonly margin: number;
  /** When the apertures are where the move begins. It ends with them `simulated`. */
  readonly moment: 'previous' | 'simulated';
  /** Where an aperture of this sheet takes it. */
  exitOf(opening: Opening, sheet: Sheet): Opening | null;
}

export function homeSheet(room: Entity): Sheet {
  return { route: [], key: '', room, start: new Similarity(), end: new Similarity(), gates: [], isRemote: false };
}

/** The home sheet, and then each that the probe may reach, nearest first. */
export function findSheets(openings: OpeningIndex, probe: Probe): Sheet[] {
  const sheets = [homeSheet(probe.room)];
  for (const sheet of sheets) {
    for (const opening of openings.simulated.in(sheet.room)) {
      if (sheets.length === MOST_SHEETS || !goesInto(probe, sheet, opening)) continue;
      const exit = probe.exitOf(opening, sheet);
      if (exit) sheets.push(openGate(sheet, opening, exit, probe.moment));
    }
  }
  return sheets;
}

export function remoteSheet(openings: OpeningIndex, home: Entity, route: Route, moment: Probe['moment']): Sheet | undefined {
  const room = endOfRoute(openings, home, route);
  if (room === undefined) return undefined;
  const [start, end] = [throughRoute(openings, route, moment), throughRoute(openings, route, 'simulated')];
  return { route, key: routeKey(route), room, start, end, gates: [], isRemote: true };
}

function openGate(sheet: Sheet, entry: Opening, exit: Opening, moment: Probe['moment']): Sheet {
  const gate = (opening: Opening, beyond: Sheet): Gate => {
    const pose = opening[moment].pose.copy();
    return { opening, pose, plane: planeOf(pose, 1, openPlane()), beyond };
  };
  const route = [...sheet.route, { entry: entry.entity, exit: exit.entity }];
  const start = through(entry, exit, moment, new Similarity()).times(sheet.start);
  const end = through(entry, exit, 'simulated', new Similarity()).times(sheet.end);
  const far = { route, key: routeKey(route), room: exit.simulated.room, start, end, gates: [gate(exit, sheet)], isRemote: false };
  sheet.gates.push(gate(entry, far));
  return far;
}

/** Whether the probe starts in front of the aperture, reaches its plane, and does so inside its outline. */
function goesInto(probe: Probe, sheet: Sheet, opening: Opening): boolean {
  const { pose } = opening[probe.moment];
  if (sheet.route.at(-1)?.exit === opening.entity || opening[probe.moment].room !== sheet.room) return false;
  const toAperture = pose.inverse().times(sheet.start);
  const from = toAperture.point(probe.pivot);
  const to = opening.simulated.pose.localPoint(sheet.end.point(vec3d.add(probe.pivot, probe.travel)));
  if (from[2] < -ON_PLANE) return false;
  const box = mapBox(toAperture, probe.box);
  const arms = armsOf(box);
  const below = from[2] - box.pose.position[2] + arms.reduce((sum, arm) => sum + Math.abs(arm[2]), 0);
  const margin = probe.margin * toAperture.scale;
  if (Math.min(from[2], to[2]) - below > margin) return false;

  const at = (height: number): Float64Array =>
    vec3d.lerp(from, to, from[2] > to[2] ? clamp((from[2] - height) / (from[2] - to[2]), 0, 1) : 0);
  const reach = radiusOf(box) + margin;
  return [at(below), at(0), tipOf(at(below), arms, reach)].some((point) => isInside(opening, pose, point, reach, sheet));
}

/** A pole that comes in at a slant meets the plane along its own length, and not straight ahead of its pivot. */
function tipOf(pivot: Float64Array, arms: readonly Float64Array[], reach: number): Float64Array {
  const lean = arms.reduce((sum, arm) => vec3d.addScaled(sum, arm, arm[2], sum), vec3d.zero());
  return lean[2] > 0 ? vec3d.addScaled(pivot, lean, -Math.min(pivot[2] / lean[2], reach / vec3d.length(lean))) : pivot;
}

/** Past the home sheet, only the part of an aperture that is in front of the way in counts. */
function isInside(opening: Opening, pose: Similarity, [x, y]: Float64Array, reach: number, sheet: Sheet): boolean {
  if (sheet.route.length === 0) return opening.contains(x, y);
  const wayIn = sheet.gates[0].plane;
  const shortfall = COINCIDENT * opening.halfSpan - heightAbove(wayIn, pose.point([x, y, 0])) / pose.scale;
  if (shortfall <= 0) return opening.contains(x, y);
  // In the corner of a room that wraps round, the probe reaches the second aperture before its pivot is through the first.
  const inward = pose.inverse().direction(wayIn);
  return shortfall < reach && Math.abs(inward[2]) < Math.SQRT1_2 && opening.contains(x + inward[0] * shortfall, y + inward[1] * shortfall);
}
