import { type Color, component, Text, type Vec3, yaw } from 'transom-engine';
import { BRASS, flat, glow, INK, IVORY, matt, metal } from './finishes.ts';
import { modelled } from './shapes.ts';
import { SIDES, type Site } from './site.ts';

export const SERIF = 'Georgia, Noto Serif, serif';
export const SANS = 'Avenir Next, Segoe UI, Noto Sans, Helvetica, sans-serif';

/** One of the marks on the floor that lead through the gallery. It points along its -Z. */
export const Arrow = component('gallery:Arrow');

const ARROW_SPACING = 1.8;
/** Gold on a dark ground, so that it shows on any floor. */
const CHEVRON = modelled((clay) => {
  for (const [color, y, rim] of [
    [INK, 0, 0.022],
    ['#ffc24c', 0.003, 0],
  ] as const) {
    const [tip, notch, wing] = [-0.1 - 1.3 * rim, -0.02 + 1.3 * rim, 0.17 + rim];
    clay.dye(color).face([0, y, tip], [-wing, y, tip + wing], [-wing, y, notch + wing], [0, y, notch]);
    clay.face([0, y, notch], [wing, y, notch + wing], [wing, y, tip + wing], [0, y, tip]);
  }
});

/** Lays arrows along a path of X and Z. */
export function trail(site: Site, ...corners: (readonly [x: number, z: number])[]): void {
  for (const [index, [toX, toZ]] of corners.slice(1).entries()) {
    const [x, z] = corners[index];
    const count = Math.ceil(Math.hypot(toX - x, toZ - z) / ARROW_SPACING);
    for (let mark = 0; mark < count; mark++) {
      const spot = site.at([x + ((toX - x) * mark) / count, 0.02, z + ((toZ - z) * mark) / count], yaw(Math.atan2(x - toX, z - toZ)));
      spot.form([0, 0, 0], CHEVRON, flat('#ffffff'), Arrow);
    }
  }
}

export function lettering(site: Site, position: Vec3, text: string, size: number, color: Color = IVORY): void {
  site.put(position, Text({ text, size, color, font: SERIF }));
}

/** A dark plate with a line of text, centred on the site. */
export function nameplate(site: Site, text: string, width = 2.6): void {
  site.trim([0, 0, 0.02], [width, 0.44, 0.04], metal(BRASS));
  site.trim([0, 0, 0.03], [width - 0.04, 0.4, 0.04], matt(INK));
  lettering(site, [0, 0, 0.052], text, 0.2);
}

/** A board on two legs. */
export function placard(site: Site, heading: string, text: string): void {
  for (const side of SIDES) site.trim([side * 0.61, 0.89, 0], [0.03, 1.78, 0.05], metal(BRASS));
  site.box([0, 1.35, 0], [1.2, 0.8, 0.03], matt(INK));
  site.trim([0, 1.48, 0.015], [1.02, 0.006, 0.004], glow(BRASS, 0.8));
  site.put([-0.51, 1.59, 0.017], Text({ text: heading, size: 0.095, font: SERIF, color: '#ffd488', anchor: [0, 0.5] }));
  site.put([-0.51, 1.43, 0.017], Text({ text, size: 0.062, font: SANS, color: IVORY, anchor: [0, 0], align: 'start', wrapWidth: 1.02 }));
}
