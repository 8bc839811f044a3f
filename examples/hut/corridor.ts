// Twenty metres of corridor along X, whose ends are linked to each other. The door to the hall is in the middle of one side.
import { PointLight, yaw } from 'transom-engine';
import { DARK_OAK, doorFrame, LAMPLIGHT, OAK, painting, runner, STONE, topiary } from './furniture.ts';
import { SIDES, type Site, steps } from './site.ts';

/** The slabs end exactly at the apertures. One that ran on would be clipped there, and could lose samples along the join. */
const LENGTH = 20;
const WIDTH = 3.2;
const HEIGHT = 3.6;
const BAY = 4;
const LAMP_RANGE = 6;

export function corridor(site: Site): void {
  site.box([0, -0.1, 0], [LENGTH, 0.2, WIDTH + 0.4], '#9c8c74');
  site.box([0, HEIGHT + 0.1, 0], [LENGTH, 0.2, WIDTH + 0.4], '#c8c0b0');
  runner(site.at([0, 0, 0], yaw(Math.PI / 2)), 1.6, LENGTH);

  const doorSide = site.at([0, 0, WIDTH / 2], yaw(Math.PI));
  const farSide = site.at([0, 0, -WIDTH / 2]);
  for (const side of [doorSide, farSide]) wall(side);
  doorFrame(doorSide, 2.2, 2.8, OAK);
  farSide.box([0, 0.5, 0.02], [BAY, 1, 0.04], OAK);
  painting(farSide.at([0, 1.9, 0]), '#e89c60');
  for (const side of SIDES) topiary(farSide.at([side * 1.3, 0, 0.45], undefined, [0.7, 0.7, 0.7]));

  for (const x of steps(-10, 10, BAY)) site.box([x, HEIGHT - 0.12, 0], [0.36, 0.24, WIDTH - 0.32], STONE);
  for (const x of steps(-8, 8, BAY)) {
    site.trim([x, HEIGHT - 0.25, 0], [0.03, 0.5, 0.03], DARK_OAK);
    site.globe([x, HEIGHT - 0.6, 0], 0.17);
    site.put([x, HEIGHT - 0.9, 0], PointLight({ color: LAMPLIGHT, intensity: 7, range: LAMP_RANGE }));
  }
}

function wall(site: Site): void {
  site.box([0, HEIGHT / 2, -0.1], [LENGTH, HEIGHT, 0.2], '#4c8c90');
  for (const x of [-8, -4, 4, 8]) {
    site.box([x, 0.5, 0.02], [BAY, 1, 0.04], OAK);
    painting(site.at([x, 1.9, 0]), Math.abs(x) === 4 ? '#6ca0d0' : '#b888b0');
  }
  for (const x of steps(-10, 10, BAY)) site.box([x, HEIGHT / 2, 0.08], [0.36, HEIGHT, 0.16], STONE);
}
