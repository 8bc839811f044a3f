// Near an aperture, the space round a body is made of sheets: its own room as far as the plane, then the room beyond, and so on.
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { openPlane, type Plane, planeOf } from '../../engine/math/plane.ts';
import { Similarity } from '../../engine/math/similarity.ts';
import { type Opening, through } from '../portals/opening.ts';
import { type OpeningIndex, Openings } from '../portals/openings.ts';
import type { Threshold } from './body.ts';
import type { Box } from './box.ts';
import { Entrances } from './entrance.ts';
import { identicalPose } from './poses.ts';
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
  /** The aperture's count of them as the gate was made. */
  readonly placings: number;
  /** The aperture's outline as the gate was made. */
  readonly outline: Pick<Opening, 'halfWidth' | 'halfHeight' | 'isEllipse'>;
}

export interface Sheet {
  readonly route: Route;
  readonly key: string;
  readonly room: Entity;
  /** From the home room's coordinates to this one's, at the two ends of the step. */
  readonly start: Similarity;
  readonly end: Similarity;
  /** The two are the same. */
  readonly isStill: boolean;
  /** Past the home sheet, the first leads back. */
  readonly gates: Gate[];
  /** The gates that lead on. */
  readonly thresholds: Threshold[];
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
  const unmoved = new Similarity();
  return sheetAt([], room, unmoved, unmoved);
}

function sheetAt(route: Route, room: Entity, start: Similarity, end: Similarity, isRemote = false): Sheet {
  return { route, key: routeKey(route), room, start, end, isStill: identicalPose(start, end), gates: [], thresholds: [], isRemote };
}

/** The home sheet, and then each that the probe may reach, nearest first. */
export function findSheets(world: World, probe: Probe): Sheet[] {
  const entrances = world.resource(Entrances);
  const sheets = [homeSheet(probe.room)];
  for (const sheet of sheets) {
    entrances.begin(probe, sheet);
    for (const opening of world.resource(Openings).simulated.in(sheet.room)) {
      const exit = sheets.length < MOST_SHEETS && entrances.exitBy(opening);
      if (exit) sheets.push(openGate(sheet, opening, exit, probe.moment));
    }
  }
  return sheets;
}

/** Whether `findSheets` would only make these again. Keeping them keeps all that was worked out from them. */
export function stillReaches(world: World, probe: Probe, sheets: readonly Sheet[]): boolean {
  const entrances = world.resource(Entrances);
  for (const sheet of sheets) {
    if (!sheet.isStill || !sheet.gates.every((gate) => standsAsItDid(gate, sheet))) return false;
    entrances.begin(probe, sheet);
    let next = sheet.route.length === 0 ? 0 : 1;
    for (const opening of world.resource(Openings).simulated.in(sheet.room)) {
      const exit = entrances.exitBy(opening);
      const gate = exit && sheet.gates[next++];
      if (exit && (gate?.opening !== opening || gate.beyond.gates[0].opening !== exit)) return false;
    }
    if (next !== sheet.gates.length) return false;
  }
  return sheets.length > 0;
}

function standsAsItDid({ opening, pose, placings, outline }: Gate, { room }: Sheet): boolean {
  const { halfWidth, halfHeight, isEllipse, previous, simulated } = opening;
  const isSameShape = halfWidth === outline.halfWidth && halfHeight === outline.halfHeight && isEllipse === outline.isEllipse;
  if (opening.isStill && opening.placings === placings) return isSameShape;
  return isSameShape && simulated.room === room && identicalPose(pose, previous.pose) && identicalPose(pose, simulated.pose);
}

export function remoteSheet(openings: OpeningIndex, home: Entity, route: Route, moment: Probe['moment']): Sheet | undefined {
  const room = endOfRoute(openings, home, route);
  if (room === undefined) return undefined;
  return sheetAt(route, room, throughRoute(openings, route, moment), throughRoute(openings, route, 'simulated'), true);
}

function openGate(sheet: Sheet, entry: Opening, exit: Opening, moment: Probe['moment']): Sheet {
  const gate = (opening: Opening, beyond: Sheet): Gate => {
    const pose = opening[moment].pose.copy();
    const { halfWidth, halfHeight, isEllipse } = opening;
    return {
      opening,
      pose,
      plane: planeOf(pose, 1, openPlane()),
      beyond,
      placings: opening.placings,
      outline: { halfWidth, halfHeight, isEllipse },
    };
  };
  const route = [...sheet.route, { entry: entry.entity, exit: exit.entity }];
  const start = through(entry, exit, moment, new Similarity()).times(sheet.start);
  const end = through(entry, exit, 'simulated', new Similarity()).times(sheet.end);
  const far = sheetAt(route, exit.simulated.room, start, end);
  far.gates.push(gate(exit, sheet));
  const wayOn = gate(entry, far);
  sheet.gates.push(wayOn);
  sheet.thresholds.push({ opening: entry, exit: exit.entity, plane: wayOn.plane });
  return far;
}
