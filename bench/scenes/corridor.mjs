// One stretch of corridor linked to itself. Its twin is the same stretch laid end to end in one room.
import { combine, pitch, yaw } from 'transom-engine';

const LENGTH = 8;
const SIDE = 3;
const COLORS = ['#b8a088', '#a05840', '#588078', '#d0c8b0', '#506088'];

/** Each of the four faces is a slab and 499 blocks, which makes 2,000 boxes a stretch. */
const BLOCKS = { across: 14, along: 36, count: 499 };

const LAMPS = Array.from({ length: 8 }, (_, i) => ({
  type: 'point',
  position: [0.8 * Math.cos(i * 2.4), 0.8 * Math.sin(i * 2.4), -((i + 0.5) * LENGTH) / 8],
  color: i % 2 ? '#ffe0b8' : '#b8d0ff',
  intensity: 0.9,
}));

/** It looks the same in every stretch, so the loop and its twin have the same picture for the same work. */
const SUN = [{ type: 'sun', rotation: combine(yaw(0.5), pitch(-0.7)), color: '#ffffff', intensity: 2 }];

const CAMERA = { position: [0.2, 0.1, -0.1] };

export function corridor(views, { lights = 'lamps' } = {}) {
  const room = {
    ambient: '#606060',
    things: stretch(0),
    lights: lights === 'sun' ? SUN : LAMPS,
    doors: loopDoors(SIDE + 0.1, SIDE + 0.1, 0, LENGTH),
  };
  return { rooms: [room], camera: CAMERA, views };
}

export function corridorTwin(views) {
  const things = Array.from({ length: views }, (_, i) => stretch(-i * LENGTH)).flat();
  return { rooms: [{ ambient: '#606060', things, lights: SUN, doors: [] }], camera: CAMERA, views: 1 };
}

/** The two ends of a room that runs along -Z, each leading to the other. */
export function loopDoors(width, height, y, length) {
  return [
    { width, height, position: [0, y, 0], rotation: yaw(Math.PI), to: [0, 1] },
    { width, height, position: [0, y, -length], rotation: yaw(0), to: [0, 0] },
  ];
}

/** From `start` along -Z. */
function stretch(start) {
  return [0, 1, 2, 3].flatMap((face) => {
    const [sin, cos] = [Math.sin((face * Math.PI) / 2), Math.cos((face * Math.PI) / 2)].map(Math.round);
    const box = (x, y, z, [width, height, length], color) => ({
      position: [x * cos - y * sin, x * sin + y * cos, start - z],
      size: face % 2 ? [height, width, length] : [width, height, length],
      color,
    });
    const blocks = Array.from({ length: BLOCKS.count }, (_, i) => {
      const x = ((i % BLOCKS.across) - (BLOCKS.across - 1) / 2) * 0.19;
      const z = ((Math.floor(i / BLOCKS.across) + 0.5) * LENGTH) / BLOCKS.along;
      const height = 0.04 + ((i * 7) % 11) * 0.012;
      return box(x, (height - SIDE) / 2, z, [0.14, height, 0.16], COLORS[(i + Math.floor(i / 7) + face) % COLORS.length]);
    });
    return [...blocks, box(0, -SIDE / 2 - 0.1, LENGTH / 2, [SIDE + 0.4, 0.2, LENGTH], '#787068')];
  });
}
