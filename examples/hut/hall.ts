// The hall is 14 m by 28 m. Its entrance is at +Z, and the carpet leads to the corridor at -Z.
import { Material, Mesh, PointLight, yaw } from 'transom-engine';
import {
  bookcase,
  chandelier,
  DARK_OAK,
  doorFrame,
  fireplace,
  LAMPLIGHT,
  OAK,
  painting,
  pillar,
  runner,
  STONE,
  table,
  topiary,
} from './furniture.ts';
import { SIDES, type Site, steps } from './site.ts';

const HEIGHT = 8;

export function hall(site: Site): void {
  tiles(site);
  runner(site, 2, 27);
  for (const z of [-8, 0, 8]) chandelier(site.at([0, HEIGHT, z]), 3.6);
  for (const z of steps(-10, 10, 4)) {
    site.box([0, HEIGHT - 0.25, z], [14, 0.5, 0.4], OAK);
    for (const side of SIDES) pillar(site.at([side * 3.2, 0, z]), HEIGHT - 0.5);
  }
  for (const side of SIDES) sideWall(site.at([side * 7, 0, 0], yaw((-side * Math.PI) / 2)));

  endWall(site.at([0, 0, 14], yaw(Math.PI)), 1.4, 2.3);

  const exit = site.at([0, 0, -14]);
  endWall(exit, 2.2, 2.8);
  exit.put([0, 3, 2.2], PointLight({ color: LAMPLIGHT, intensity: 12, range: 8 }));
}

function tiles(site: Site): void {
  for (const x of steps(-6.5, 6.5)) {
    for (const z of steps(-13.5, 13.5)) {
      const color = (x + z) % 2 === 0 ? '#c8b898' : '#7c6c5c';
      site.put([x, 0, z], Mesh({ size: [0.98, 0.006, 0.98] }), Material({ color, roughness: 0.4 }));
    }
  }
}

function sideWall(wall: Site): void {
  fireplace(wall);
  wall.box([0, 4.2, 0.06], [28, 0.2, 0.12], OAK);
  for (const x of [-12, -8, -4, 4, 8, 12]) {
    bookcase(wall.at([x, 0, 0]));
    wall.trim([x, 5.9, 0.02], [1.4, 2.4, 0.04], DARK_OAK);
    for (const across of SIDES) {
      for (const y of [5.15, 5.9, 6.65]) {
        wall.put([x + across * 0.32, y, 0.03], Mesh({ size: [0.56, 0.67, 0.06] }), Material({ color: '#b4d4f4', unlit: true }));
      }
    }
  }
  for (const x of [-8, 8]) table(wall.at([x, 0, 2.1]));
}

function endWall(wall: Site, doorWidth: number, doorHeight: number): void {
  doorFrame(wall, doorWidth + 0.1, doorHeight + 0.05, STONE);
  wall.trim([0, 0.004, 0.25], [doorWidth + 0.6, 0.008, 0.5], '#a49884');
  wall.box([0, 4.2, 0.05], [14, 0.18, 0.1], OAK);
  painting(wall.at([0, 5.9, 0], undefined, [2.2, 2.2, 1]), '#6ca0d0');
  for (const side of SIDES) {
    wall.box([side * (3.65 + doorWidth / 4), 0.6, 0.03], [6.7 - doorWidth / 2, 1.2, 0.06], OAK);
    wall.trim([side * (doorWidth / 2 + 0.8), 2.3, 0.12], [0.08, 0.08, 0.24], DARK_OAK);
    wall.globe([side * (doorWidth / 2 + 0.8), 2.48, 0.2], 0.16);
    topiary(wall.at([side * (doorWidth / 2 + 0.9), 0, 0.7]));
  }
}
