// A door that puts you on the next room's wall. Both of the room's doors lie on their sides, and their links carry gravity through.

import { ParticleEmitter, roll, Sky, Sound, yaw } from 'transom-engine';
import { arcade, dado, door, wall as plainWall, sconce, slab, THICKNESS, wallsOf } from '../kit/building.ts';
import type { Doors, Exhibit, Plot, Work } from '../kit/exhibit.ts';
import { figure } from '../kit/figure.ts';
import { glass, gloss, IVORY, matt, planks, plaster, stripes, turf, water } from '../kit/finishes.ts';
import { chair, chandelier, painting, rug, table, urn } from '../kit/furniture.ts';
import { cloudDeck, cypress, topiary, tree } from '../kit/plants.ts';
import { archBand, lathe } from '../kit/shapes.ts';
import { trail } from '../kit/signs.ts';
import { QUARTER, SIDES, type Site, steps } from '../kit/site.ts';
import { splashing } from '../kit/sounds.ts';

const [WIDTH, HEIGHT, LENGTH] = [8, 7, 20];
/** How far above the floor the visitor walks. */
const PATH = 3.2;
const PAPER = stripes('#8cc4e0', 0.3);
const FOUNTAIN = lathe(
  [1.2, 0, 1.3, 0.45, 1.15, 0.45, 1.1, 0.3, 0.2, 0.3, 0.12, 0.9, 0.5, 1.1, 0.55, 1.2, 0.08, 1.15, 0.05, 1.45, 0, 1.45],
  32,
);

export const wall: Exhibit = {
  title: 'The wall',
  text: 'Nothing is wrong with this room. You brought your own gravity, and so did whatever you are carrying.\nMind the windows.',
  carriesGravity: true,
  *build(plot: Plot): Work<Doors> {
    const room = plot.room(
      'salon',
      { ambient: '#807870' },
      Sky({ zenith: '#3c88e4', horizon: '#d8ecf8', ground: '#c0b088', lighting: 0.55 }),
    );
    room.sun({ bearing: -1.2, elevation: 0.5, color: '#fff0d8', intensity: 3.2, crossesPortals: false });
    const { north, south, east, west } = wallsOf(room, WIDTH, LENGTH);
    slab(room, WIDTH, LENGTH, planks('#d09858'));
    slab(room, WIDTH, LENGTH, matt('#fffaf0'), HEIGHT + THICKNESS);
    for (const z of steps(-6, 6, 4)) room.trim([0, HEIGHT - 0.12, z], [WIDTH, 0.24, 0.35], matt(IVORY));
    for (const end of [north, south]) endWall(end);
    pictureWall(east);
    yield;
    windowWall(west);
    yield;
    furnish(room);
    yield;
    garden(room);

    // Upright on the west wall, with the floor to the right.
    const sideways = roll(-QUARTER);
    const path = room.at([-WIDTH / 2, PATH, 0], sideways);
    const ends = wallsOf(path, 0, LENGTH);
    trail(path, [0, LENGTH / 2 - 1], [0, -LENGTH / 2]);
    plot.start(room, [-WIDTH / 2, PATH, LENGTH / 2 - 1.5], sideways);
    plot.placard(path.at([-2, 0, 5.6], yaw(0.5)));
    return { entrance: door(ends.south, plaster('#f4b23e')), exit: door(ends.north, plaster('#f4b23e')) };
  },
};

function endWall(site: Site): void {
  plainWall(site, WIDTH + 2 * THICKNESS, HEIGHT, PAPER);
  dado(site, WIDTH, 1.1, matt(IVORY));
}

function pictureWall(site: Site): void {
  plainWall(site, LENGTH, HEIGHT, PAPER);
  dado(site, LENGTH, 1.1, matt(IVORY));
  for (const x of [-6, 0, 6]) painting(site.at([x, 3.6, 0], undefined, [2, 2, 1]), ['#c8e4ec', '#f8a848', '#58a098', '#2c6878']);
  for (const x of [-9, -3, 3, 9]) sconce(site.at([x, 3, 0]), undefined, 0);
}

function windowWall(site: Site): void {
  const [sill, opening] = [1.1, { width: 2.4, height: 4.6 }];
  const [row, frame] = [site.at([0, sill, 0]), archBand(opening, 0.16, 0.012)];
  site.trim([0, sill / 2, -THICKNESS / 2], [LENGTH, sill, THICKNESS], matt(IVORY));
  site.fence([0, HEIGHT / 2, -THICKNESS / 2], [LENGTH, HEIGHT, THICKNESS]);
  row.trim([0, 2.3, -0.06], [LENGTH, 4.6, 0.01], glass('#d8f0ff', 0.1));
  for (const x of arcade(row, 5, opening, [4, HEIGHT - sill, THICKNESS], PAPER)) {
    row.form([x, 0, 0], frame, matt(IVORY));
    for (const side of SIDES) row.trim([x + side * 0.4, 2.3, -0.05], [0.05, 4.6, 0.08], matt(IVORY));
    for (const y of steps(0.85, 3.4, 0.85)) row.trim([x, y, -0.05], [2.4, 0.05, 0.07], matt(IVORY));
  }
}

function furnish(room: Site): void {
  for (const z of [-4, 0, 4]) chandelier(room.at([0, HEIGHT, z]), 2, 8);
  const dining = room.at([-0.6, 0, -5]);
  rug(dining, 4, 5.6, '#2c6878');
  table(dining, 1.3, 0.78, 3.6);
  urn(dining.at([0, 0.78, 0], undefined, 0.45), gloss('#3058c0'));
  for (const z of [-1.1, 0, 1.1]) for (const side of SIDES) chair(dining.at([side * 0.95, 0, z], yaw(-side * QUARTER)), '#d85848');
  for (const z of [-9.2, -1.4, 9.2]) topiary(room.at([3.2, 0, z]));
  figure(room.at([-2.3, 0, 3.6], yaw(2.6)), IVORY, 'Wave');

  room.form([-0.8, 0, 1], FOUNTAIN, gloss(IVORY));
  room.form([-0.8, 0.38, 1], lathe([1.15, 0, 0, 0]), water('#48b8d8'));
  const jet = { rate: 220, lifetime: [1, 1.05], prewarm: 1, speed: [3.8, 4.1], spread: 0.24, gravity: 1, stretch: 0.03 } as const;
  room.put([-0.8, 1, 1], Sound({ src: splashing(), loop: true, near: 2, range: 20, volume: 0.5 }));
  room.put([-0.8, 1.45, 1], ParticleEmitter({ ...jet, size: [0.025, 0.04], color: '#b8e8ff', intensity: 1.2 }));
}

/** What is seen underfoot. */
function garden(room: Site): void {
  cloudDeck(room, '#ffffff');
  room.trim([0, -1, 0], [400, 1, 400], turf('#78ac48'));
  for (const z of steps(-24, 24, 6)) {
    cypress(room.at([-20, -0.5, z]), 7);
    tree(room.at([-30, -0.5, z + 3], yaw(z)), '#5c9c40');
  }
}
