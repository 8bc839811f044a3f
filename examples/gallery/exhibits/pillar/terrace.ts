import { yaw } from 'transom-engine';
import { type Door, loneDoor, slab, wallsOf } from '../../kit/building.ts';
import type { Finish } from '../../kit/finishes.ts';
import { lathe } from '../../kit/shapes.ts';
import { type Site, steps } from '../../kit/site.ts';

export const TERRACE_ARCH = { width: 7.6, height: 4.5 };

const SIDE = 12;
const BALUSTER = lathe([0.08, 0, 0.08, 0.08, 0.04, 0.12, 0.09, 0.28, 0.08, 0.4, 0.035, 0.7, 0.08, 0.78, 0.08, 0.85], 10);

/** A square that floats in the sky, with a balustrade all round and a door on its south side. */
export function terrace(room: Site, floor: Finish, stone: Finish): Door {
  slab(room, SIDE, SIDE, floor);
  for (const edge of Object.values(wallsOf(room, SIDE, SIDE))) {
    edge.fence([0, 10, -0.3], [SIDE + 1, 20, 0.6]);
    edge.trim([0, 0.9, -0.15], [SIDE, 0.1, 0.3], stone);
    edge.trim([SIDE / 2 + 0.15, 0.6, -0.15], [0.44, 1.2, 0.44], stone);
    for (const x of steps(-5.8, 5.8, 0.4)) edge.form([x, 0, -0.15], BALUSTER, stone);
  }
  return loneDoor(room.at([0, 0, SIDE / 2 - 0.4], yaw(Math.PI)), stone, TERRACE_ARCH);
}
