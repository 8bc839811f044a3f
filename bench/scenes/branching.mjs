// Four square rooms with a wide door in each wall, joined as a torus. Each has the same 100 distinct meshes and materials, shuffled.
import { combine, pitch, yaw } from 'transom-engine';
import { lathe } from './lathe.mjs';

const SIDE = 10;
const HEIGHT = 4;
const DOOR = { width: 7, height: 3.4 };
const KINDS = 100;

const VASES = Array.from({ length: KINDS }, (_, kind) => ({
  geometry: lathe(8 + (kind % 9), 10, (up) => [0.12 + 0.08 * Math.sin(up * (3 + (kind % 7)) + kind), up * (0.4 + kind / 250)]),
  texels: Uint8Array.from({ length: 16 * 16 * 4 }, (_, i) =>
    i % 4 === 3 ? 255 : 90 + ((kind * (37 + 29 * (i % 4)) + (i >> 8) * 40) % 160),
  ),
  roughness: 0.4 + kind / 200,
}));

export function branching(views) {
  const camera = { position: [0.6, 1.7, 3.5], rotation: combine(yaw(0.35), pitch(-0.05)) };
  return { rooms: [0, 1, 2, 3].map(room), camera, views };
}

function room(index) {
  const vases = VASES.map((vase, kind) => {
    const cell = (kind * [1, 3, 7, 9][index]) % KINDS;
    return { ...vase, color: '#ffffff', position: [((cell % 10) - 4.5) * 0.9, 0, (Math.floor(cell / 10) - 4.5) * 0.9] };
  });
  const slabs = [-0.1, HEIGHT + 0.1].map((y) => ({
    position: [0, y, 0],
    size: [SIDE, 0.2, SIDE],
    color: ['#a09080', '#80a090', '#9080a0', '#a0a080'][index],
  }));
  const lights = [0, 1, 2, 3].map((i) => ({
    type: 'point',
    position: [i & 1 ? 2.5 : -2.5, 3, i & 2 ? 2.5 : -2.5],
    color: '#ffffff',
    intensity: 8,
  }));
  return {
    ambient: '#606060',
    things: [...vases, ...[0, 1, 2, 3].flatMap(wall), ...slabs],
    lights,
    doors: [0, 1, 2, 3].map((side) => door(index, side)),
  };
}

/** A point on one of the walls, given as if that were the one at -Z. */
function onWall(side, x, y, depth) {
  const [sin, cos] = [Math.sin((side * Math.PI) / 2), Math.cos((side * Math.PI) / 2)].map(Math.round);
  return [x * cos - depth * sin, y, -x * sin - depth * cos];
}

function wall(side) {
  const pier = (SIDE - DOOR.width) / 2;
  const slab = (x, y, width, height) => ({
    position: onWall(side, x, y, SIDE / 2 - 0.05),
    size: side % 2 ? [0.1, height, width] : [width, height, 0.1],
    color: '#c8c0b0',
  });
  return [-1, 1]
    .map((sign) => slab((sign * (SIDE - pier)) / 2, HEIGHT / 2, pier, HEIGHT))
    .concat(slab(0, (HEIGHT + DOOR.height) / 2, DOOR.width, HEIGHT - DOOR.height));
}

function door(index, side) {
  return {
    ...DOOR,
    position: onWall(side, 0, DOOR.height / 2, SIDE / 2),
    rotation: yaw((side * Math.PI) / 2),
    to: [index ^ (side % 2 ? 1 : 2), side ^ 2],
  };
}
