// A library, 14 m by 28 m. The hut's door is at its south end, and the carpet leads to the north.

import { Sky, Sound, yaw } from 'transom-engine';
import { arcade, column, type Door, dado, door, sconce, slab, THICKNESS, wall, wallsOf } from '../../kit/building.ts';
import type { Plot, Work } from '../../kit/exhibit.ts';
import {
  BRASS,
  chequer,
  gloss,
  glow,
  IVORY,
  LAMPLIGHT,
  masonry,
  matt,
  metal,
  planks,
  plaster,
  stripes,
  tiles,
} from '../../kit/finishes.ts';
import { bookcase, chair, chandelier, OAK, painting, rug, table, WALNUT } from '../../kit/furniture.ts';
import { topiary } from '../../kit/plants.ts';
import { type Arch, archBand, archway } from '../../kit/shapes.ts';
import { trail } from '../../kit/signs.ts';
import { QUARTER, SIDES, type Site, steps } from '../../kit/site.ts';
import { waltz } from '../../kit/sounds.ts';

const [WIDTH, HEIGHT, LENGTH] = [14, 10, 28];
const BAY = 4;
const SILL = 4.2;
const STONE = masonry('#ecdcc0');

export function* buildHall(plot: Plot, opening: Arch): Work<{ hallDoor: Door; exit: Door }> {
  yield;
  const hall = plot.room('hall', { ambient: '#5c4c40' }, Sky({ zenith: '#8cb4ec', horizon: '#ffe8c8', ground: '#b08058', lighting: 0.4 }));
  hall.sun({ bearing: 1.25, elevation: 0.66, color: '#ffe0b0', intensity: 5, crossesPortals: false });
  const { north, south, east, west } = wallsOf(hall, WIDTH, LENGTH);
  slab(hall, WIDTH, LENGTH, chequer('#ecdcc0', 1));
  slab(hall, WIDTH, LENGTH, tiles('#2c4c94', 1), HEIGHT + THICKNESS);
  rug(hall, 2.4, LENGTH - 1, '#a82830');
  trail(hall, [0, 13], [0, -14]);
  yield;
  buildNave(hall);
  yield;
  radio(hall.at([-2.1, 0, 4], yaw(0.6)));
  for (const side of [east, west]) {
    yield;
    sideWall(side);
  }
  yield;
  for (const end of [north, south]) endWall(end);
  return { hallDoor: door(south, masonry('#d8b890', 0.28), opening), exit: door(north, plaster(IVORY)) };
}

function buildNave(hall: Site): void {
  const span = { width: 6.2, height: 3.6 };
  const [vault, gilding] = [archway(span, [7.4, HEIGHT - 5.6, 0.6]), archBand({ width: 6.16, height: 3.58 }, 0.14, 0.66)];
  for (const z of steps(-10, 10, BAY)) {
    hall.form([0, 5.6, z - 0.3], vault, STONE);
    hall.form([0, 5.6, z - 0.33], gilding, metal(BRASS));
    for (const side of SIDES) column(hall.at([side * 3.4, 0, z]), 0.32, 5.6, gloss('#e8dcc8'));
  }
  for (const z of [-8, 0, 8]) chandelier(hall.at([0, HEIGHT, z]), 4.8, 24);
}

function sideWall(site: Site): void {
  wall(site, LENGTH, SILL, STONE);
  const windows = site.at([0, SILL, 0]);
  for (const x of arcade(windows, LENGTH / BAY, { width: 2, height: 4.2 }, [BAY, HEIGHT - SILL, THICKNESS], STONE)) {
    windows.trim([x, 2.1, -0.2], [0.07, 4.2, 0.07], matt(WALNUT));
    for (const y of [1.05, 2.1, 3.15]) windows.trim([x, y, -0.2], [2, 0.06, 0.06], matt(WALNUT));
    bookcase(site.at([x, 0, 0]));
  }
  windows.fence([0, 2.9, -0.3], [LENGTH, 5.8, 0.2]);
  for (const x of [-8, 0, 8]) desk(site.at([x, 0, 2.1]));
}

/** It is heard in the meadow too, from the direction of the hut's door. */
function radio(site: Site): void {
  table(site, 0.9, 0.8, 0.6);
  const arch = { width: 0.36, height: 0.5 };
  site.form([0, 0.8, -0.14], archBand(arch, 0.06, 0.28), gloss(WALNUT));
  site.form([0, 0.8, -0.12], archBand({ width: 0.002, height: 0.32 }, 0.18, 0.24), stripes(BRASS, 0.015));
  site.trim([0, 0.89, 0.12], [0.24, 0.06, 0.02], glow(LAMPLIGHT, 2));
  site.put([0, 1.1, 0], Sound({ src: waltz(), loop: true, near: 3.5, range: 32 }));
}

function desk(site: Site): void {
  table(site, 2.2, 0.8, 1);
  for (const side of SIDES) chair(site.at([side * 1.4, 0, 0], yaw(-side * QUARTER)), '#2c6a5a');
  site.trim([0.6, 0.95, 0], [0.03, 0.3, 0.03], metal(BRASS));
  site.trim([0.6, 1.14, 0], [0.36, 0.1, 0.16], glow('#58e098', 1.3));
}

function endWall(site: Site): void {
  wall(site, WIDTH + 2 * THICKNESS, HEIGHT, STONE);
  dado(site, WIDTH, 1.2, planks(OAK), 2.2);
  painting(site.at([0, 6.1, 0], undefined, [3, 3, 1]), ['#f4c890', '#e8583c', '#4c8078', '#2c5860', '#1c3848']);
  for (const side of SIDES) {
    sconce(site.at([side * 2, 2.6, 0]));
    topiary(site.at([side * 2.2, 0, 0.9]));
  }
}
