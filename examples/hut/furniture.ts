// Each piece stands on its site's origin and faces +Z.
import { type Color, Material, Mesh, PointLight, roll } from 'transom-engine';
import { SIDES, type Site, steps } from './site.ts';

export const OAK = '#7a4e2c';
export const DARK_OAK = '#4a2e1c';
export const STONE = '#d8ccb4';
export const BRASS = '#d0a048';
export const LAMPLIGHT = '#ffe0b4';

const SPINES: Color[] = ['#8c2c28', '#2c5c50', '#c09848', '#34487c', '#6c3c58', '#d8c8a0', '#a85c2c'];

/** Two jambs and a lintel, standing out from the wall round an opening. */
export function doorFrame(site: Site, width: number, height: number, color: Color): void {
  for (const side of SIDES) site.box([side * (width / 2 + 0.1), height / 2, 0.09], [0.2, height, 0.18], color);
  site.box([0, height + 0.11, 0.11], [width + 0.6, 0.22, 0.22], color);
}

export function runner(site: Site, width: number, length: number): void {
  site.trim([0, 0.005, 0], [width, 0.01, length], BRASS);
  site.trim([0, 0.008, 0], [width - 0.2, 0.016, length], '#9c2428');
}

export function pillar(site: Site, height: number): void {
  site.box([0, height / 2, 0], [0.56, height, 0.56], STONE);
  for (const y of [0.2, height - 0.2]) site.box([0, y, 0], [0.84, 0.42, 0.84], '#bcac90');
}

/** Hangs `drop` metres below the site. */
export function chandelier(site: Site, drop: number): void {
  site.trim([0, -drop / 2, 0], [0.04, drop, 0.04], DARK_OAK);
  site.trim([0, -drop, 0], [1.8, 0.06, 0.06], BRASS);
  site.trim([0, -drop, 0], [0.06, 0.05, 1.8], BRASS);
  for (const side of SIDES) {
    site.globe([side * 0.9, 0.17 - drop, 0], 0.16);
    site.globe([0, 0.17 - drop, side * 0.9], 0.16);
  }
  site.put([0, 0.3 - drop, 0], PointLight({ color: LAMPLIGHT, intensity: 42, range: 16 }));
}

export function bookcase(site: Site): void {
  site.box([0, 1.6, 0.05], [3, 3.2, 0.1], DARK_OAK);
  for (const side of SIDES) site.box([side * 1.52, 1.62, 0.22], [0.1, 3.24, 0.44], OAK);
  for (const y of steps(0.1, 3.1, 0.6)) site.box([0, y, 0.2], [3, 0.08, 0.4], OAK);
  for (const shelf of steps(0, 4)) {
    for (const book of steps(0, 15)) {
      const pick = (book * book * 3 + book + shelf * 5) % 11;
      const height = 0.3 + (pick % 4) * 0.05;
      site.trim([-1.35 + book * 0.18, 0.14 + shelf * 0.6 + height / 2, 0.22], [0.15, height, 0.24], SPINES[pick % SPINES.length]);
    }
  }
}

/** With a bench on each side, and a lamp. */
export function table(site: Site): void {
  trestle(site, 1.1, 0.78);
  for (const side of SIDES) trestle(site.at([0, 0, side * 0.85]), 0.32, 0.45);
  site.trim([0, 0.92, 0], [0.05, 0.28, 0.05], BRASS);
  site.globe([0, 1.15, 0], 0.12);
  site.trim([0.7, 0.81, 0.15], [0.3, 0.06, 0.4], SPINES[1]);
}

function trestle(site: Site, depth: number, height: number): void {
  site.box([0, height - 0.04, 0], [2.4, 0.08, depth], OAK);
  for (const side of SIDES) site.box([side * 0.95, height / 2 - 0.04, 0], [0.1, height - 0.08, depth * 0.75], DARK_OAK);
}

export function fireplace(site: Site): void {
  site.box([0, 4, 0.15], [2.8, 8, 0.3], '#a89880');
  site.trim([0, 0.75, 0.31], [1.8, 1.5, 0.02], '#20140e');
  doorFrame(site.at([0, 0, 0.3]), 1.8, 1.5, STONE);
  site.box([0, 0.08, 0.5], [1.1, 0.16, 0.3], DARK_OAK);
  for (const x of [-0.3, 0, 0.3]) site.at([x, 0.4, 0.5], roll(-x), [0.5, 1 - Math.abs(x), 0.3]).globe([0, 0, 0], 0.42, '#ff9c38');
  site.put([0, 0.8, 1.3], PointLight({ color: '#ff9848', intensity: 9, range: 8 }));
}

/** A sun over a field, centred on the site. */
export function painting(site: Site, sky: Color): void {
  site.trim([0, 0, 0.02], [1.5, 1.1, 0.04], BRASS);
  site.trim([0, 0.15, 0.03], [1.34, 0.64, 0.06], sky);
  site.trim([0, -0.32, 0.03], [1.34, 0.3, 0.06], '#4c7038');
  site
    .at([0.3, 0.2, 0.06], undefined, [1, 1, 0.05])
    .put([0, 0, 0], Mesh({ shape: 'sphere', radius: 0.13 }), Material({ color: '#fff0c0' }));
}

export function topiary(site: Site): void {
  site.box([0, 0.25, 0], [0.5, 0.5, 0.5], '#b0603c');
  site.box([0, 0.75, 0], [0.07, 0.5, 0.07], DARK_OAK);
  site.ball([0, 1.3, 0], 0.42, '#4c8040');
}
