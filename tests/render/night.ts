import { Aperture, combine, InRoom, LightBudget, link, Material, Mesh, pitch, Transform, yaw } from 'transom-engine';
import { SETUPS, stage } from './fixture.ts';
import { ABOUT_FACE, site } from './scenes.ts';

export const LIT = SETUPS[0];
export const OVERVIEW = { position: [-0.3, 2, 3], rotation: combine(yaw(-0.05), pitch(-0.4)) };

export const matt = (position, size, more = {}) => [Transform({ position }), Mesh({ size }), Material({ color: '#c0c0c0', ...more })];

const DOOR = { width: 2, height: 2.4 };
export const DEPTH = 5;

/** The wall round a door, on one side of the plane at z. */
const wall = (z, side) => [
  matt([-3, 1.75, z + 0.05 * side], [4, 3.5, 0.1]),
  matt([3, 1.75, z + 0.05 * side], [4, 3.5, 0.1]),
  matt([0, 2.95, z + 0.05 * side], [2, 1.1, 0.1]),
];

/**
 * Dark yards in a row, with a door at z = 0, at z = -DEPTH and so on. Each after the first is put where its entry of `moves` says,
 * in a room of its own, or with `isTwin` they are all in one. `put[i]` spawns things in yard i, in the twin's coordinates.
 */
export async function yards(setup, moves, isTwin, { ambient = '#000000', size } = {}) {
  const scene = await stage(setup, size);
  const { world } = scene;
  world.configure(LightBudget, { shadowSize: 256 });
  const first = scene.room({ ambient });
  const rooms = [first, ...moves.map(() => (isTwin ? first : scene.room({ ambient })))];
  const put = rooms.map((room, i) => site(world, room, isTwin ? {} : moves[i - 1]));
  const scales = rooms.map((_, i) => (isTwin ? 1 : (moves[i - 1]?.scale ?? 1)));
  const doors = moves.map((_, i) => {
    const z = -i * DEPTH;
    put[i](...wall(z, 1));
    put[i + 1](...wall(z, -1));
    if (isTwin) return undefined;
    const end = (rotation) => [Aperture(DOOR), Transform({ position: [0, 1.2, z], rotation })];
    const [entry] = put[i](end(yaw(0)));
    link(world, entry, put[i + 1](end(ABOUT_FACE))[0]);
    return entry;
  });
  for (const [i, putHere] of put.entries()) putHere(matt([0, -0.1, (0.5 - i) * DEPTH], [10, 0.2, DEPTH]));
  const spawn = (...things) => world.spawn(InRoom(first), ...things);
  return { ...scene, rooms, put, scales, doors, spawn, camera: scene.eye(first, OVERVIEW) };
}

/** The yards, cut and whole, each furnished alike. */
export async function nightTwins(setup, moves, furnish, options?) {
  const scenes = [await yards(setup, moves, false, options), await yards(setup, moves, true, options)];
  const things = [];
  for (const scene of scenes) things.push(await furnish(scene, scene === scenes[1]));
  const pictures = async (seconds = 0) => [await scenes[0].picture(seconds), await scenes[1].picture(seconds)];
  return { cut: scenes[0], twin: scenes[1], things, pictures };
}

/** How many pixels are plainly lit. */
export const litIn = ({ data }) => data.filter((byte, i) => i % 4 === 0 && byte > 60).length;
