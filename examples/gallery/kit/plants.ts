import { type Color, type Vec3, yaw } from 'transom-engine';
import { clouds, matt, plaster } from './finishes.ts';
import { lathe, modelled } from './shapes.ts';
import { chance, type Site, steps, sunflower } from './site.ts';

/** A lumpy ball of radius 1, darker underneath. */
export const LUMP = modelled((clay) => {
  const [rings, sides] = [6, 9];
  const corner = (ring: number, side: number): Vec3 => {
    const isPole = ring % rings === 0;
    const radius = isPole ? 1 : 0.88 + 0.24 * chance(ring * sides + (side % sides));
    const [up, round] = [(Math.PI * ring) / rings, (2 * Math.PI * (side + ring / 2)) / sides];
    return [radius * Math.sin(up) * Math.sin(round), -radius * Math.cos(up), radius * Math.sin(up) * Math.cos(round)];
  };
  for (const ring of steps(0, rings - 1)) {
    for (const side of steps(0, sides - 1)) {
      clay.dye('#ffffff', 0.6 + 0.06 * ring + 0.1 * chance(side - ring * 17));
      clay.face(corner(ring, side), corner(ring, side + 1), corner(ring + 1, side));
      clay.face(corner(ring, side + 1), corner(ring + 1, side + 1), corner(ring + 1, side));
    }
  }
});

const TRUNK = lathe([0.4, -0.1, 0.26, 0.25, 0.2, 0.9, 0.16, 2.4, 0.12, 3.6], 8);
const BOUGHS = [
  [0, 4.3, 0, 1.7],
  [1.4, 3.5, 0.4, 1.2],
  [-1.2, 3.6, 0.7, 1.25],
  [-0.2, 3.4, -1.3, 1.15],
  [0.5, 5.3, 0.3, 1],
];
const POT = lathe([0, 0, 0.24, 0, 0.36, 0.52, 0.4, 0.52, 0.4, 0.62, 0.33, 0.62, 0.33, 0.55, 0, 0.55]);

export function bush(site: Site, position: Vec3, radius: number, color: Color): void {
  site.at(position, yaw(position[0] * 7 + radius), radius).form([0, 0, 0], LUMP, matt(color));
}

export function tree(site: Site, leaves: Color): void {
  site.form([0, 0, 0], TRUNK, matt('#5c4030'));
  site.fence([0, 1.5, 0], [0.4, 3, 0.4]);
  for (const [x, y, z, radius] of BOUGHS) bush(site, [x, y, z], radius, leaves);
}

export function cypress(site: Site, height: number): void {
  for (const [y, girth, length] of [
    [0.34, 0.115, 0.34],
    [0.55, 0.095, 0.3],
    [0.76, 0.055, 0.24],
  ]) {
    site
      .at([0, y * height, 0], yaw(y * height * 9), [girth * height, length * height, girth * height])
      .form([0, 0, 0], LUMP, matt('#38703c'));
  }
}

export function topiary(site: Site, pot: Color = '#c4663c'): void {
  site.form([0, 0, 0], POT, plaster(pot));
  site.fence([0, 0.8, 0], [0.6, 1.6, 0.6]);
  site.trim([0, 0.85, 0], [0.05, 0.7, 0.05], matt('#5c4030'));
  bush(site, [0, 1.5, 0], 0.5, '#4f8c3c');
}

const PETALS: Color[] = ['#ffffff', '#ffd840', '#ff6a58', '#ffffff', '#b898ff'];

/** Long grass and flowers, in a patch of about 2 m radius. Each blade has two faces, so that it shows from both sides. */
export const WILD_PATCH = modelled((clay) => {
  for (const [index, [x, , z]] of sunflower(300, 0, 2).entries()) {
    const [turn, height] = [chance(index) * 7, 0.1 + 0.3 * chance(-index) * (1 - index / 700)];
    const [dx, dz] = [Math.sin(turn) * 0.018, Math.cos(turn) * 0.018];
    const tip: Vec3 = [x + dz * 5, height, z - dx * 5];
    const blade: Vec3[] = [[x - dx, 0, z - dz], [x + dx, 0, z + dz], tip];
    clay
      .dye(index % 3 ? '#8cb848' : '#c0c85c')
      .face(...blade)
      .face(...blade.toReversed());
    if (index % 13 > 0) continue;
    const ring = steps(0, 5).map(
      (corner): Vec3 => [tip[0] + 0.04 * Math.sin(corner), height + 0.02 * Math.sin(corner + turn), tip[2] + 0.04 * Math.cos(corner)],
    );
    clay
      .dye(PETALS[index % PETALS.length])
      .face(...ring)
      .face(...ring.toReversed());
  }
});

const CLOUD_DECK = modelled((clay) => clay.face([-2000, 0, -2000], [2000, 0, -2000], [2000, 0, 2000], [-2000, 0, 2000]));

export function cloudDeck(site: Site, color: Color): void {
  site.form([0, 120, 0], CLOUD_DECK, clouds(color));
}
