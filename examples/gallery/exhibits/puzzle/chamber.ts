// A deck at the south end, a ledge at the north, and between them a chasm too wide to jump.

import { pitch } from 'transom-engine';
import { slab, THICKNESS, type Walls, wall, wallsOf } from '../../kit/building.ts';
import { glow, INK, matt, tiles } from '../../kit/finishes.ts';
import { lettering } from '../../kit/signs.ts';
import { QUARTER, SIDES, type Site, steps } from '../../kit/site.ts';
import { panel } from './panels.ts';

export const [DECK_EDGE, LEDGE_EDGE] = [-1, -9];
const [WIDTH, HEIGHT, NORTH, SOUTH] = [16, 8, -14, 12];
const CHASM = 30;
const LIGHT = '#fff0dc';

export function buildChamber(room: Site): Walls {
  const [length, cladding] = [SOUTH - NORTH, tiles('#2c5068', 2, 0.5)];
  const walls = { ...wallsOf(room, WIDTH, 2 * SOUTH), north: room.at([0, 0, NORTH]) };
  for (const end of [walls.north, walls.south]) wall(end, WIDTH, HEIGHT, cladding);
  lettering(walls.north, [3.5, 5.4, 0], '8', 4, '#f0742c');
  const middle = room.at([0, 0, (NORTH + SOUTH) / 2]);
  slab(middle, WIDTH, length, tiles('#384450', 2), HEIGHT + THICKNESS);
  for (const side of SIDES) {
    middle.box([side * (WIDTH + THICKNESS) * 0.5, (HEIGHT - CHASM) / 2, 0], [THICKNESS, HEIGHT + CHASM, length], cladding);
    middle.trim([(side * WIDTH) / 2, 5.4, 0], [0.1, 0.08, length - 0.02], glow(LIGHT));
    middle.trim([(side * WIDTH) / 2, 4.8, 0], [0.04, 0.7, length - 0.02], matt('#f0742c'));
    for (const z of [-11, -4, 3, 9]) {
      room.trim([side * 4, HEIGHT, z], [3.6, 0.1, 0.5], glow(LIGHT, 3));
      room.lamp([side * 4, 5.6, z], LIGHT, 36, 12);
    }
  }

  for (const [edge, end] of [
    [DECK_EDGE, SOUTH + THICKNESS],
    [LEDGE_EDGE, NORTH - THICKNESS],
  ]) {
    room.box([0, -CHASM / 2, (edge + end) / 2], [WIDTH, CHASM, Math.abs(end - edge)], tiles('#b0a89c', 1, 0.35));
    for (const stripe of steps(0, 39)) {
      room.trim([stripe * 0.4 - 7.8, -0.145, edge + Math.sign(end) * 0.14], [0.4, 0.3, 0.3], matt(stripe % 2 ? INK : '#f4c020'));
    }
  }
  room.trim([0, -CHASM, -5], [WIDTH, 0.1, 8], glow('#28b8ff', 2));
  for (const x of [-4, 4]) room.lamp([x, -5, -5], '#28b8ff', 70, 11);

  // No part of the puzzle: one over the other, these two make a fall with no end.
  panel(room.at([4.6, 0, 10], pitch(-QUARTER)), 3, 3);
  panel(room.at([4.6, HEIGHT, 10], pitch(QUARTER)), 3, 3);
  return walls;
}
