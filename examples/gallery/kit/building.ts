import { Aperture, type Color, type Entity, type Vec3, yaw } from 'transom-engine';
import { BRASS, type Finish, glow, LAMPLIGHT, metal } from './finishes.ts';
import { type Arch, archBand, archway, lathe } from './shapes.ts';
import { QUARTER, SIDES, type Site, steps } from './site.ts';

export const THICKNESS = 0.4;

/** The doors between exhibits are all this size, so that any can be linked to any. */
export const DOOR: Arch = { width: 1.9, height: 2.9 };

/** The size of the frame round an opening. */
export function frameOf({ width, height }: Arch): Vec3 {
  return [width + 0.7, height + 0.4, 0.22];
}

/** A site's origin is on the sill, and it faces +Z. */
export interface Door {
  readonly site: Site;
  readonly aperture: Entity;
}

/** Each is at the foot of a wall, in the middle, and faces into the room. North is -Z. */
export type Walls = Record<'north' | 'south' | 'east' | 'west', Site>;

export function wallsOf(site: Site, width: number, depth: number): Walls {
  return {
    north: site.at([0, 0, -depth / 2]),
    west: site.at([-width / 2, 0, 0], yaw(QUARTER)),
    south: site.at([0, 0, depth / 2], yaw(2 * QUARTER)),
    east: site.at([width / 2, 0, 0], yaw(-QUARTER)),
  };
}

/** Its top is at `height`. */
export function slab(site: Site, width: number, depth: number, finish: Finish, height = 0): void {
  site.box([0, height - THICKNESS / 2, 0], [width + 2 * THICKNESS, THICKNESS, depth + 2 * THICKNESS], finish);
}

export function wall(site: Site, length: number, height: number, finish: Finish): void {
  site.box([0, height / 2, -THICKNESS / 2], [length, height, THICKNESS], finish);
}

/** A closed room. */
export function shell(site: Site, [width, height, depth]: Vec3, finishes: Record<'floor' | 'walls' | 'ceiling', Finish>): Walls {
  const walls = wallsOf(site, width, depth);
  slab(site, width, depth, finishes.floor);
  slab(site, width, depth, finishes.ceiling, height + THICKNESS);
  for (const end of [walls.north, walls.south]) wall(end, width + 2 * THICKNESS, height, finishes.walls);
  for (const side of [walls.east, walls.west]) wall(side, depth, height, finishes.walls);
  return walls;
}

/** A wall of arches. Gives the X of the middle of each. */
export function arcade(site: Site, bays: number, arch: Arch, bay: Vec3, finish: Finish): number[] {
  const [width, height, depth] = bay;
  const shape = archway(arch, bay);
  const pier = (width - arch.width) / 2;
  const middles = steps(0, bays - 1).map((index) => (index - (bays - 1) / 2) * width);
  for (const x of middles) {
    site.form([x, 0, -depth], shape, finish);
    for (const side of SIDES) site.fence([x + (side * (width - pier)) / 2, height / 2, -depth / 2], [pier, height, depth]);
  }
  return middles;
}

/** Panelling along the foot of a wall, with a `gap` in the middle for a door. */
export function dado(site: Site, length: number, height: number, finish: Finish, gap = 0): void {
  const run = (length - gap) / 2;
  for (const side of SIDES) {
    site.trim([(side * (gap + run)) / 2, height / 2, 0.02], [run, height, 0.04], finish);
    site.trim([(side * (gap + run)) / 2, height + 0.03, 0.04], [run, 0.06, 0.08], finish);
  }
}

/** An aperture flush on whatever is behind the site, in an arched frame that hides its corners. */
export function door(site: Site, frame: Finish, arch: Arch = DOOR): Door {
  const [width, height, depth] = frameOf(arch);
  arcade(site.at([0, 0, depth]), 1, arch, [width, height, depth], frame);
  site.form([0, 0, depth], archBand(arch, 0.07, 0.025), metal(BRASS));
  return { site, aperture: site.put([0, arch.height / 2, 0], Aperture(arch)) };
}

/** A door that stands in the open, with nothing behind it but its own back. */
export function loneDoor(site: Site, frame: Finish, arch: Arch = DOOR): Door {
  const [width, height] = frameOf(arch);
  site.box([0, height / 2, -0.1], [width, height, 0.2], frame);
  site.trim([0, height + 0.06, 0.01], [width + 0.2, 0.12, 0.62], frame);
  return door(site, frame, arch);
}

/** A globe on a bracket, out from a wall. */
export function sconce(site: Site, color: Color = LAMPLIGHT, intensity = 4): void {
  site.trim([0, -0.2, 0.12], [0.05, 0.05, 0.24], metal(BRASS));
  site.trim([0, -0.15, 0.24], [0.07, 0.16, 0.07], metal(BRASS));
  site.ball([0, 0.03, 0.24], 0.13, glow(color));
  if (intensity > 0) site.lamp([0, 0, 0.75], color, intensity, 6);
}

export function column(site: Site, radius: number, height: number, finish: Finish): void {
  const foot = [0, 0, 1.4, 0, 1.4, 0.5, 1.22, 0.56, 1.26, 0.75, 1.05, 0.9, 1, 1.2].map((length) => length * radius);
  const head = [0.86, -1.2, 1, -1.1, 0.88, -0.95, 1, -0.6, 1.35, -0.35, 1.35, 0, 0, 0];
  site.form([0, 0, 0], lathe([...foot, ...head.map((length, index) => length * radius + (index % 2) * height)]), finish);
  site.fence([0, height / 2, 0], [2 * radius, height, 2 * radius]);
}
