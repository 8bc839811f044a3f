// A looped gallery in which twelve skinned figures sway under two spot lights that cast shadows.
import { combine, pitch, roll, yaw } from 'transom-engine';
import { loopDoors } from './corridor.mjs';
import { lathe } from './lathe.mjs';

const [WIDTH, HEIGHT, LENGTH] = [6, 4, 10];
const BONES = 8;
const TALL = 1.7;

/** A column of 2,304 triangles on a chain of bones, each `gap` above the last, and one clip that turns them all alike. */
function figure() {
  const geometry = lathe(24, 48, (up) => [0.2 * Math.sin(Math.PI * Math.min(up, 1)) ** 0.4 * (1 + 0.25 * Math.sin(up * 14)), up * TALL]);
  const along = geometry.uvs.filter((_, i) => i % 2).map((up) => Math.min(up * (BONES - 1), BONES - 1.001));
  const joints = along.flatMap((at) => [Math.floor(at), Math.floor(at) + 1, 0, 0]);
  const weights = along.flatMap((at) => [1 - (at % 1), at % 1, 0, 0]);
  const sway = { times: [0, 1, 2], values: [roll(-0.1), combine(roll(0.1), pitch(0.05)), roll(-0.1)].flat() };
  return { geometry: { ...geometry, joints, weights }, bones: BONES, gap: TALL / (BONES - 1), sway };
}

export function figures(views) {
  const slab = (x, y, width, height) => ({ position: [x, y, -LENGTH / 2], size: [width, height, LENGTH], color: '#b0a898' });
  const sides = [-1, 1].flatMap((sign) => [
    slab(0, HEIGHT / 2 + sign * (HEIGHT / 2 + 0.1), WIDTH + 0.4, 0.2),
    slab(sign * (WIDTH / 2 + 0.1), HEIGHT / 2, 0.2, HEIGHT),
  ]);
  const kind = figure();
  const crowd = Array.from({ length: 12 }, (_, i) => ({
    kind,
    position: [i % 2 ? 1.4 : -1.4, 0, -1.2 - i * 0.7],
    time: i / 7,
    color: '#c07050',
  }));
  const lights = [-1, 1].map((sign) => ({
    type: 'spot',
    position: [sign * 0.5, 3.8, -LENGTH / 2 + sign * 2],
    rotation: combine(yaw(sign), pitch(-1.5)),
    color: '#ffffff',
    intensity: 25,
    shadows: true,
  }));
  const room = {
    ambient: '#606060',
    things: sides,
    figures: crowd,
    lights,
    doors: loopDoors(WIDTH + 0.1, HEIGHT + 0.1, HEIGHT / 2, LENGTH),
  };
  return { rooms: [room], camera: { position: [0.2, 1.8, -0.1] }, views };
}
