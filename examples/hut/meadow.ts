// The hut's door is at the origin, facing +Z, and the path leads to it.
import { type Color, combine, DirectionalLight, pitch, roll, yaw } from 'transom-engine';
import { DARK_OAK, doorFrame, OAK } from './furniture.ts';
import { SIDES, type Site, steps } from './site.ts';

const FLAGSTONE = '#b8ac98';
const PETALS: Color[] = ['#ffffff', '#ffd840', '#f07890', '#b090f0'];
const LEAVES: Color[] = ['#4c8c34', '#62a03c', '#3c7c3c'];

export function meadow(site: Site): void {
  site
    .at([0, 0, 0], combine(yaw(0.6), pitch(-0.8)))
    .put([0, 0, 0], DirectionalLight({ color: '#fff0d8', intensity: 2.6, shadows: true, shadowDistance: 80 }));
  for (const x of steps(-200, 200, 20)) for (const z of steps(-200, 200, 20)) site.box([x, -0.53, z], [20, 1, 20], '#6ca040');
  hut(site);
  for (const step of steps(0, 12)) {
    site
      .at([Math.sin(step * 2) * 0.1, -0.05, 1.6 + step * 0.85], yaw(Math.sin(step * 5) * 0.15))
      .box([0, 0, 0], [1.1, 0.1, 0.66], FLAGSTONE);
  }
  scatter(site, 700, 2.6, 22, (spot, index) => flower(spot, PETALS[index % PETALS.length]));
  scatter(site, 46, 8, 55, (spot, index) => tree(spot, 2.4 + (index % 4) * 0.45, LEAVES[index % LEAVES.length]));
  scatter(site, 16, 130, 200, (spot, index) => spot.ball([0, -52 + (index % 4) * 4, 0], 64, '#5c9448'));
  scatter(site, 18, 110, 260, (spot, index) => cloud(spot.at([0, 55 + (index % 5) * 11, 0], undefined, [1, 0.4, 1])));
}

/** A solid block, 3 m square: the aperture lies flush on its front. */
function hut(site: Site): void {
  site.box([0, 1.3, -1.5], [3, 2.8, 3], '#f0e4c8');
  site
    .at([0, 2.7, -1.5], undefined, [1, 0.7, 1])
    .at([0, 0, 0], roll(Math.PI / 4))
    .trim([0, 0, 0], [2.12, 2.12, 2.96], '#e4d0a8');
  site.trim([0, 2.68, -1.5], [3.08, 0.14, 3.08], DARK_OAK);
  for (const side of SIDES) {
    site.at([side * 0.93, 3.18, -1.5], roll(-side * 0.61)).box([0, 0, 0], [2.36, 0.14, 3.7 + side * 0.01], '#b04830');
    for (const z of [-0.04, -2.96]) site.box([side * 1.46, 1.3, z], [0.18, 2.7, 0.18], DARK_OAK);
    site.ball([side * 1.75, 0.25, 0.3], 0.5, LEAVES[0]);
    site.ball([side * 2.3, 0.15, 0], 0.36, LEAVES[1]);
  }
  site.box([0.85, 3.6, -2.1], [0.44, 1.2, 0.44], '#98887c');
  site.globe([0, 3.05, 0.06], 0.15);
  site.box([0, -0.05, 0.55], [1.9, 0.1, 1.1], FLAGSTONE);
  doorFrame(site, 1.4, 2.3, OAK);
}

/** Spreads things evenly between two distances from the hut, as a sunflower does its seeds, and keeps the path clear. */
function scatter(site: Site, count: number, near: number, far: number, build: (spot: Site, index: number) => void): void {
  const goldenAngle = Math.PI * (3 - Math.sqrt(5));
  for (const index of steps(0, count - 1)) {
    const distance = near + ((far - near) * index) / count;
    const [x, z] = [Math.sin(index * goldenAngle + 2) * distance, Math.cos(index * goldenAngle + 2) * distance];
    if (z < 0 || Math.abs(x) > near / 2.5) build(site.at([x, -0.03, z - 1.5]), index);
  }
}

function flower(site: Site, color: Color): void {
  site.trim([0, 0.1, 0], [0.012, 0.2, 0.012], LEAVES[2]);
  site.at([0, 0.2, 0], combine(yaw(0.7), pitch(0.5))).trim([0, 0, 0], [0.07, 0.03, 0.07], color);
}

function tree(site: Site, height: number, color: Color): void {
  site.box([0, height / 2, 0], [0.36, height, 0.36], OAK);
  site.ball([0, height + 1, 0], 1.6, color);
  for (const side of SIDES) site.ball([side * 1.1, height + 0.3, side * 0.4], 1.1, color);
}

function cloud(site: Site): void {
  site.globe([0, 0, 0], 16, '#ffffff');
  for (const side of SIDES) site.globe([side * 17, -4, side * 6], 12, '#ffffff');
}
