// Each piece stands on its site's origin and faces +Z.
import { type Color, pitch, yaw } from 'transom-engine';
import { BRASS, type Finish, gloss, glow, LAMPLIGHT, matt, metal, planks } from './finishes.ts';
import { cylinder, hoop, lathe, modelled } from './shapes.ts';
import { chance, QUARTER, SIDES, type Site, steps } from './site.ts';

export const OAK: Color = '#9a6638';
export const WALNUT: Color = '#54321f';

const SPINES: Color[] = ['#a8352f', '#2c6a5a', '#d8a648', '#35508c', '#7a3c60', '#e4d4b0', '#c06a30'];

const BOOKS = modelled((clay) => {
  for (const shelf of steps(0, 4)) {
    for (let x = -1.4, book = shelf * 50; x < 1.3; book++) {
      const [width, height] = [0.06 + 0.07 * chance(book), 0.3 + 0.16 * chance(Math.floor(book / 3) + 0.5)];
      clay.dye(SPINES[Math.floor(chance(Math.floor(book / 3)) * SPINES.length)], 0.7 + 0.3 * chance(-book));
      clay.box([x + width / 2, 0.14 + shelf * 0.6 + height / 2, 0.22], [width - 0.008, height, 0.24]);
      x += width;
    }
  }
});

const SHELVES = modelled((clay) => {
  clay.box([0, 1.6, 0.05], [3, 3.2, 0.1]).box([0, 3.28, 0.25], [3.24, 0.12, 0.5]);
  for (const side of SIDES) clay.box([side * 1.5, 1.61, 0.22], [0.1, 3.22, 0.44]);
  for (const y of steps(0.1, 3.1, 0.6)) clay.box([0, y, 0.2], [2.9, 0.08, 0.4]);
});

const TURNED_LEG = lathe([0, 0, 0.03, 0, 0.04, 0.1, 0.06, 0.55, 0.04, 0.62, 0.07, 0.7, 0.04, 0.78, 0.065, 0.82, 0.065, 1], 12);
export const URN = lathe([
  0, 0, 0.2, 0, 0.2, 0.05, 0.14, 0.1, 0.28, 0.3, 0.37, 0.55, 0.36, 0.72, 0.24, 0.9, 0.18, 0.98, 0.25, 1.1, 0.2, 1.1, 0, 0.9,
]);
const DISC = cylinder(1, 0.01, 32);
const RING = hoop(0.9, 0.025);

export function bookcase(site: Site): void {
  site.form([0, 0, 0], SHELVES, matt(WALNUT));
  site.form([0, 0, 0], BOOKS, matt('#ffffff'));
  site.fence([0, 1.6, 0.22], [3.1, 3.2, 0.44]);
}

export function table(site: Site, width: number, height: number, depth: number, wood: Color = OAK): void {
  site.box([0, height - 0.04, 0], [width, 0.08, depth], planks(wood));
  site.box([0, height - 0.13, 0], [width - 0.16, 0.1, depth - 0.16], gloss(WALNUT));
  for (const [x, z] of SIDES.flatMap((x) => SIDES.map((z) => [x * (width / 2 - 0.14), z * (depth / 2 - 0.14)]))) {
    site.at([x, 0, z], undefined, [1, height - 0.1, 1]).form([0, 0, 0], TURNED_LEG, gloss(WALNUT));
  }
  site.fence([0, height / 2 - 0.09, 0], [width - 0.2, height - 0.18, depth - 0.2]);
}

export function chair(site: Site, cloth: Color): void {
  table(site, 0.56, 0.46, 0.56, WALNUT);
  site.trim([0, 0.48, 0.02], [0.5, 0.06, 0.48], matt(cloth));
  site.trim([0, 0.88, -0.25], [0.44, 0.5, 0.05], matt(cloth));
  for (const side of SIDES) site.trim([side * 0.245, 0.82, -0.245], [0.05, 0.74, 0.06], gloss(WALNUT));
}

export function rug(site: Site, width: number, length: number, color: Color, border: Color = '#d8ae62'): void {
  for (const [layer, inset] of [0, 0.2, 0.32].entries()) {
    site.trim([0, 0, 0], [width - inset, 0.006 * (layer + 1), length - inset], matt(layer === 1 ? border : color));
  }
}

/** Hangs `drop` metres below the site. */
export function chandelier(site: Site, drop: number, intensity: number): void {
  site.trim([0, -drop / 2, 0], [0.03, drop, 0.03], metal(BRASS));
  site.form([0, -drop, 0], RING, metal(BRASS));
  for (const arm of steps(0, 3)) {
    const spoke = site.at([0, -drop, 0], yaw((arm * QUARTER) / 2));
    spoke.trim([0, 0, 0], [1.8, 0.025, 0.025], metal(BRASS));
    for (const side of SIDES) spoke.ball([side * 0.9, 0.12, 0], 0.1, glow(LAMPLIGHT, 3));
  }
  site.lamp([0, -drop - 0.4, 0], LAMPLIGHT, intensity, 12);
}

/** A sun over bands of land, centred on the site. */
export function painting(site: Site, [sky, sun, ...land]: readonly Color[]): void {
  site.trim([0, 0, 0.02], [1.5, 1.1, 0.04], metal(BRASS));
  site.trim([0, 0, 0.025], [1.36, 0.96, 0.05], matt(sky));
  site.at([0.22, 0.05, 0.05], pitch(QUARTER), [0.25, 0.4, 0.25]).form([0, 0, 0], DISC, matt(sun));
  for (const [band, color] of land.entries()) {
    const height = 0.42 * (1 - band / land.length);
    // Each band is a little proud of the last all round, or their edges would flicker.
    const proud = 0.002 * (band + 1);
    site.trim([0, height / 2 - 0.48, 0.03], [1.36 + proud, height + proud, 0.058 + proud], matt(color));
  }
}

export function urn(site: Site, finish: Finish): void {
  site.form([0, 0, 0], URN, finish);
  site.fence([0, 0.55, 0], [0.6, 1.1, 0.6]);
}
