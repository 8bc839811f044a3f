// A stair that never arrives. It winds round a tower, and an aperture across one flight leads to the same flight, a turn lower.

import {
  Aperture,
  type App,
  Character,
  type Color,
  component,
  FixedUpdate,
  InRoom,
  link,
  pitch,
  query,
  Sky,
  Steering,
  Transform,
  type Vec3,
  type World,
  yaw,
} from 'transom-engine';
import { isWatched } from '../kit/attention.ts';
import { loneDoor } from '../kit/building.ts';
import type { Doors, Exhibit, Plot, Work } from '../kit/exhibit.ts';
import { figure, STRIDE } from '../kit/figure.ts';
import { glow, IVORY, masonry, plaster } from '../kit/finishes.ts';
import { modelled } from '../kit/shapes.ts';
import { nameplate, trail } from '../kit/signs.ts';
import { QUARTER, Site, steps } from '../kit/site.ts';

/** Half the tower's side, and the middle and outer edge of the stair round it. */
const [INNER, MIDDLE, OUTER] = [2.5, 4, 5.5];
const WIDTH = OUTER - INNER;
const STEPS = 11;
/** Of one flight. Four make a turn. */
const RISE = 1.76;
const SLOPE = Math.atan2(RISE, 2 * INNER);
const [ENTRANCE, EXIT] = [3, 2];
/** The visitor's is the first. */
const TOWERS: Vec3[] = [
  [0, 0, 0],
  [27, 2, 13],
  [13, 5, -28],
  [-30, 0, -13],
  [-12, 3, 34],
  [52, 1, -9],
];

const [TEAL, ROSE, GOLD]: Color[] = ['#40a8b0', '#e06878', '#f4b23e'];

const Climber = component('gallery:Climber');
const Climbers = query(Climber);

export const stair: Exhibit = {
  title: 'The stair',
  text: 'The top is four flights up, and so is this landing. He has been climbing since we opened.\nThe way on is three flights up.',
  plugin: (app: App) => void app.addSystems(FixedUpdate, climb),
  *build(plot: Plot): Work<Doors> {
    const air = { ambient: '#6c5870', fog: { color: '#f8c4b4', density: 0.008, skyDistance: 8 } } as const;
    const room = plot.room('stair', air, Sky({ zenith: '#7478d8', horizon: '#ffd0b0', ground: '#f0a8b4', lighting: 0.6 }));
    room.sun({ bearing: -0.75, elevation: 0.3, color: '#ffe0b8', intensity: 2.8 });
    for (const position of TOWERS) {
      raiseTower(room.at(position, yaw(position[2])));
      yield;
    }
    const flights = closeTheLoop(room);

    const climber = plot.world.spawn(InRoom(room.entity), Transform({ position: [3, 4 * RISE, 3] }), Character({ radius: 0.25 }), Climber);
    figure(new Site(plot.world, climber), '#2c6c84', 'Walk');
    nameplate(flights[1].at([INNER, 3.1, 0], yaw(QUARTER)), 'Nearly there', 1.8);
    plot.start(room, [-4.6, ENTRANCE * RISE, MIDDLE], yaw(-QUARTER - 0.15));
    plot.placard(flights[ENTRANCE].at([5.2, 0.45, 1], yaw(-1.1)));
    trail(flights[EXIT], [MIDDLE + 0.2, MIDDLE], [OUTER, MIDDLE]);
    return {
      entrance: loneDoor(flights[ENTRANCE].at([MIDDLE, 0, OUTER - 0.35], yaw(Math.PI)), plaster(GOLD)),
      exit: loneDoor(flights[EXIT].at([OUTER - 0.35, 0, MIDDLE], yaw(-QUARTER)), plaster(GOLD)),
    };
  },
};

/** Gives the five flights that can be reached. Each has a landing at +X and +Z, and climbs from it towards -Z. */
function closeTheLoop(room: Site): Site[] {
  const flights = steps(0, 4).map((index) => room.at([0, index * RISE, 0], yaw(index * QUARTER)));
  for (const [index, flight] of flights.entries()) makeWalkable(flight, index !== EXIT);
  room.fence([0, 5, 0], [2 * INNER, 20, 2 * INNER]);

  const [cut, halfway] = [Aperture({ width: WIDTH + 1, height: 6 }), [MIDDLE + 0.3, 3.2, 0] as const];
  link(room.world, flights[4].put(halfway, cut), flights[0].at(halfway, yaw(Math.PI)).put([0, 0, 0], cut));
  return flights;
}

/** One landing and one flight. */
const FLIGHT = modelled((clay) => {
  const tread = (2 * INNER) / STEPS;
  clay.dye(IVORY).box([MIDDLE, -0.25, MIDDLE], [WIDTH, 0.5, WIDTH]);
  for (const step of steps(1, STEPS)) {
    const [top, z] = [(step * RISE) / STEPS - 0.08, INNER - (step - 0.5) * tread];
    clay.dye(IVORY, step % 2 ? 1 : 0.9).box([MIDDLE - 0.1, top - 0.25, z], [WIDTH - 0.2, 0.5, tread]);
    clay.dye(TEAL).box([OUTER - 0.1, top + 0.05, z], [0.3, 1.3, tread]);
  }
  clay
    .box([OUTER - 0.1, 0.05, MIDDLE + 0.025], [0.3, 1.3, WIDTH + 0.05])
    .box([MIDDLE - 0.125, 0.05, OUTER - 0.1], [WIDTH - 0.25, 1.3, 0.3]);
  clay.dye(IVORY).box([OUTER - 0.05, 0.3, OUTER - 0.05], [0.44, 2.2, 0.44]);
});

/** The lantern on a flight's post, and the window over it. */
const LIGHTS = modelled((clay) => {
  const head = steps(0, 8).map(
    (step): Vec3 => [INNER + 0.01, 4.8 + 0.3 * Math.sin((step * Math.PI) / 8), -0.3 * Math.cos((step * Math.PI) / 8)],
  );
  clay.face([INNER + 0.01, 4, 0.3], [INNER + 0.01, 4, -0.3], ...head).box([OUTER - 0.05, 1.58, OUTER - 0.05], [0.26, 0.36, 0.26]);
});

/** The turns that cannot be reached are there for the view, and go on until the haze hides them. */
function raiseTower(site: Site): void {
  // A block for each turn, so that even the stonework is the same on both sides of the aperture.
  for (const turn of steps(-10, 12)) site.trim([0, 4 * RISE * turn, 0], [2 * INNER, 4 * RISE, 2 * INNER], masonry(ROSE, RISE / 3));
  for (const index of steps(-40, 48)) {
    const flight = site.at([0, index * RISE, 0], yaw(index * QUARTER));
    flight.form([0, 0, 0], FLIGHT, plaster('#ffffff'));
    flight.form([0, 0, 0], LIGHTS, glow('#ffc070', 1.8));
  }
}

/** Feet and balls meet a ramp, which is smoother than the steps that it lies in. */
function makeWalkable(flight: Site, hasArrows: boolean): void {
  const ramp = flight.at([MIDDLE, RISE / 2, 0], pitch(SLOPE));
  ramp.fence([0, -0.2, 0], [WIDTH, 0.4, Math.hypot(RISE, 2 * INNER)]);
  flight.fence([MIDDLE, -0.25, MIDDLE], [WIDTH, 0.5, WIDTH]);
  flight.fence([OUTER, 2.6, 0], [0.5, 6, 2 * OUTER]);
  if (!hasArrows) return;
  trail(flight, [MIDDLE + 0.2, MIDDLE], [MIDDLE + 0.2, INNER]);
  for (const step of [3, 8])
    trail(flight.at([0, (step * RISE) / STEPS - 0.08, INNER - ((step - 0.5) * 2 * INNER) / STEPS]), [MIDDLE + 0.2, 0], [MIDDLE + 0.2, -1]);
}

/** Heads along a square with round corners, close to the tower, and steers back to it when pushed off. */
function climb(world: World): void {
  for (const climber of world.query(Climbers)) {
    const speed = isWatched(world, climber) ? STRIDE : 0;
    if (speed !== -world.columns(Steering).velocity[3 * climber + 2]) world.set(climber, Steering, { velocity: [0, 0, -speed] });
    if (speed === 0) continue;
    const [x, , z] = world.get(climber, Transform).position;
    const [outX, outZ] = [x, z].map((along) => along - Math.max(-INNER, Math.min(along, INNER)));
    const astray = Math.hypot(outX, outZ) - 0.45;
    world.set(climber, Transform, { rotation: yaw(Math.atan2(-outZ, outX) + Math.atan(2 * astray)) });
  }
}
