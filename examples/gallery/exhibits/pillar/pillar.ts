// A corridor round a pillar, built four times. Each copy is cut from the pillar to the north wall, and the cut leads to the next copy.

import { Aperture, Collider, type Color, type Entity, link, Sky, yaw } from 'transom-engine';
import { DOOR, type Door, dado, door, frameOf, sconce, THICKNESS, wall, wallsOf } from '../../kit/building.ts';
import type { Doors, Exhibit, Plot, Work } from '../../kit/exhibit.ts';
import { BRASS, chequer, gloss, IVORY, LAMPLIGHT, matt, metal, plaster, stripes } from '../../kit/finishes.ts';
import { painting } from '../../kit/furniture.ts';
import { type Arch, hoop, lathe } from '../../kit/shapes.ts';
import { lettering, trail } from '../../kit/signs.ts';
import { QUARTER, SIDES, type Site } from '../../kit/site.ts';
import { buildOrchard } from './orchard.ts';
import { buildOrrery } from './orrery.ts';
import { TERRACE_ARCH } from './terrace.ts';

const [SIDE, HEIGHT] = [9, 5];
const LANE = 2.6;

const LAPS: { numeral: string; color: Color; opening: Arch }[] = [
  { numeral: 'I', color: IVORY, opening: DOOR },
  { numeral: 'II', color: '#f8a8c0', opening: TERRACE_ARCH },
  { numeral: 'III', color: '#4858c8', opening: TERRACE_ARCH },
  { numeral: 'IV', color: '#f47858', opening: DOOR },
];

const PILLAR = lathe([0.85, 0, 0.85, 0.2, 0.75, 0.26, 0.78, 0.38, 0.65, 0.48, 0.6, 0.65, 0.6, 3.9, 0.68, 4.3, 0.9, 4.7, 1.6, HEIGHT], 48);
const COLLAR = hoop(0.6, 0.03);

interface Lap {
  readonly room: Site;
  readonly door: Door;
  /** The two faces of the cut. */
  readonly onward: Entity;
  readonly back: Entity;
}

export const pillar: Exhibit = {
  title: 'The pillar',
  text: 'This corridor has one door. Keep the pillar on your left, and see where the door leads after each lap.',
  *build(plot: Plot): Work<Doors> {
    const laps: Lap[] = [];
    for (const lap of LAPS) {
      laps.push(buildLap(plot, lap));
      yield;
    }
    for (const [index, lap] of laps.entries()) link(plot.world, lap.onward, laps[(index + 1) % laps.length].back);
    const [first, second, third, last] = laps;
    link(plot.world, second.door.aperture, buildOrchard(plot).aperture);
    yield;
    link(plot.world, third.door.aperture, buildOrrery(plot).aperture);

    yield;
    plot.start(first.room, [0, 0, 3.9], yaw(-0.55));
    plot.placard(first.room.at([3.7, 0, 1.6], yaw(-0.95)));
    for (const { room } of [first, second, third])
      trail(room, [0.6, LANE], [1.6, LANE], [LANE, 1.6], [LANE, -1.6], [1.6, -LANE], [0, -LANE]);
    for (const { room } of [second, third, last]) trail(room, [-0.7, -LANE], [-1.6, -LANE], [-LANE, -1.6], [-LANE, -0.4]);
    for (const { room } of [second, third]) trail(room, [-LANE, 0], [-LANE, 1.6], [-1.6, LANE], [0, LANE]);
    trail(last.room, [-2.3, 0], [-1.2, 1.2], [-0.3, 2], [0, 3.2], [0, 4.5]);
    return { entrance: first.door, exit: last.door };
  },
};

function buildLap(plot: Plot, { numeral, color, opening }: (typeof LAPS)[number]): Lap {
  const room = plot.room(
    `lap ${numeral}`,
    { ambient: '#6c6868' },
    Sky({ zenith: '#fff0dc', horizon: '#d0d8d8', ground: '#a09888', lighting: 0.3 }),
  );
  const paper = stripes('#28949c', 0.25);
  const { north, south, east, west } = wallsOf(room, SIDE, SIDE);
  // Floors and walls that end at the cut leave no seam there.
  for (const side of SIDES) {
    const x = (side * (SIDE / 2 + 0.5)) / 2;
    room.box([side * 3, -THICKNESS / 2, 0], [6, THICKNESS, SIDE + 1], chequer('#f0e4cc', 0.75));
    room.box([side * 3, HEIGHT + THICKNESS / 2, 0], [6, THICKNESS, SIDE + 1], matt('#e8dcc4'));
    wall(north.at([x, 0, 0]), SIDE / 2 + 0.5, HEIGHT, paper);
    for (const end of SIDES) room.lamp([side * 2.6, 3, end * 2.6], '#ffe8d0', 8, 8);
    painting(
      north.at([side * 2.2, 2.3, 0]),
      side < 0 ? ['#f8d8c8', '#f06888', '#88b888', '#407860'] : ['#1c2860', '#ffe8a0', '#4058a8', '#283878'],
    );
  }
  for (const side of [south, east, west]) wall(side, SIDE, HEIGHT, paper);
  for (const side of [north, south, east, west]) dado(side, SIDE, 1, matt(IVORY), side === south ? frameOf(opening)[0] : 0);
  for (const side of [east, west]) for (const x of SIDES) sconce(side.at([x * 2.2, 2.5, 0]), LAMPLIGHT, 0);
  room.form([0, 0, 0], PILLAR, gloss('#fff4e4'));
  room.put([0, HEIGHT / 2, 0], Collider({ shape: 'capsule', radius: 0.7, height: HEIGHT + 3 }));
  for (const y of [1, 3.7]) room.form([0, y, 0], COLLAR, metal(BRASS));
  room.trim([0, 2, 0.56], [0.5, 0.5, 0.14], plaster(color));
  lettering(room, [0, 2, 0.635], numeral, 0.3, '#1d2233');

  const [onward, back] = [QUARTER, -QUARTER].map((turn) =>
    room.at([0, HEIGHT / 2, -2.6], yaw(turn)).put([0, 0, 0], Aperture({ width: 4.2, height: HEIGHT + 0.2 })),
  );
  return { room, door: door(south, plaster(color), opening), onward, back };
}
