import {
  Aperture,
  ChildOf,
  combine,
  DirectionalLight,
  InRoom,
  link,
  PointLight,
  pitch,
  Room,
  roll,
  SpotLight,
  Transform,
  ViewBudget,
  yaw,
} from 'transom-engine';
import { ball, box, MAGENTA, stage } from './fixture.ts';

export const ABOUT_FACE = yaw(Math.PI);

/** Where the far half of a place may be put. */
export const MOVES = {
  'left where it is': {},
  turned: { position: [-31, 6, 18], rotation: yaw(2.2) },
  shrunk: { position: [2, -1, 0.5], rotation: yaw(-0.7), scale: 0.05 },
  enlarged: { position: [90, 12, -40], rotation: roll(0.4), scale: 30 },
  'laid on its back': { position: [3, 7, -2], rotation: combine(yaw(0.5), pitch(Math.PI / 2)) },
  'moved 300 km': { position: [2e5 + 0.123, -1e5 - 0.456, 2e5 + 0.789], rotation: combine(yaw(1), pitch(0.3)) },
};

export const VISITOR = { position: [0.5, 1.4, 2.6], rotation: combine(yaw(0.15), pitch(-0.2)) };

/** Half of a gatehouse, on the side of z = 0 that `side` gives. The gate is 1.6 m wide and 2.2 m high. */
const half = (side, wall, finish) => [
  box([0, -0.1, 3 * side], [9, 0.2, 6], '#507050', finish),
  box([-2.65, 1.75, 0.1 * side], [3.7, 3.5, 0.2], wall, finish),
  box([2.65, 1.75, 0.1 * side], [3.7, 3.5, 0.2], wall, finish),
  box([0, 2.85, 0.1 * side], [1.6, 1.3, 0.2], wall, finish),
];

const furniture = (finish) => [
  box([-0.9, 0.4, -2.2], [0.8, 0.8, 0.8], '#d04010', finish),
  box([2.5, 1, -1], [0.4, 2, 0.4], '#e0d020', finish),
  box([-2.5, 1.5, -0.8], [0.4, 3, 0.4], '#20c0c0', finish),
  ball([0.3, 1.1, -3], 0.5, '#30b040', { ...finish, roughness: 0.4, metallic: 0.5 }),
];

/** Lamps with no shadows shine through the twin's walls, so each half of the cut gatehouse has its own. */
const own = { crossesPortals: false };
const lamps = (scale) => [
  [Transform({ rotation: combine(yaw(0.6), pitch(-0.9)) }), DirectionalLight({ ...own, intensity: 0.7 })],
  [Transform({ position: [0.4, 1.8, 1] }), PointLight({ ...own, color: '#ffd0a0', intensity: 6 * scale ** 2, range: 7 * scale })],
  [
    Transform({ position: [0, 2, -1], rotation: pitch(-1) }),
    SpotLight({ ...own, intensity: 12 * scale ** 2, innerAngle: 0.2, outerAngle: 0.6 }),
  ],
];

/** Flush with the plane z = 0, and a little inside the gate, so that none of it should ever show. */
const backing = (side) => box([0, 1.1, 0.4 * side], [1.5, 2.1, 0.8], MAGENTA);

/** Spawns things in a frame of their own within a room. */
export function site(world, room, { position, rotation, scale = 1 } = {}) {
  const root = world.spawn(InRoom(room), Transform({ position, rotation, scale: [scale, scale, scale] }));
  return (...things) => things.map((thing) => world.spawn(ChildOf(root), thing));
}

/** The gatehouse in one room or, given a `move`, cut in two with a portal over the cut and a magenta wall behind each end. */
export async function gatehouse(setup, { move, isLit = false, isBacked = true, fog = {}, size } = {}) {
  const scene = await stage(setup, size);
  const { world } = scene;
  const scale = move?.scale ?? 1;
  const finish = { unlit: !isLit };
  const near = scene.room({ ambient: '#404040', fog });
  const far = move ? scene.room({ ambient: '#404040' }) : near;
  const { color, density, skyDistance } = world.get(near, Room).fog;
  world.set(far, Room, { fog: { color, density: density / scale, skyDistance: skyDistance * scale } });
  const putNear = site(world, near);
  const putFar = site(world, far, move);
  putNear(...half(1, '#b09060', finish), ...(isLit ? lamps(1) : []));
  putFar(...half(-1, '#6090b0', finish), ...furniture(finish), ...(isLit && move ? lamps(scale) : []));
  if (move) {
    const gate = (rotation) => [Aperture({ width: 1.6, height: 2.2 }), Transform({ position: [0, 1.1, 0], rotation })];
    link(world, putNear(gate(yaw(0)))[0], putFar(gate(ABOUT_FACE))[0]);
    if (isBacked) putNear(backing(-1));
    if (isBacked) putFar(backing(1));
  }
  return { ...scene, near, far, putNear, putFar, camera: scene.eye(near, VISITOR) };
}

/** The cut gatehouse and its twin, each given the same further things by `furnish`. */
export async function twins(setup, options = {}, furnish = (_scene) => {}) {
  const cut = await gatehouse(setup, { move: MOVES.turned, ...options });
  const twin = await gatehouse(setup, { ...options, move: undefined });
  furnish(cut);
  furnish(twin);
  /** Both pictures, from where the camera is or from a new pose. */
  async function pictures(pose?, seconds = 0) {
    if (pose) for (const { world, camera } of [cut, twin]) world.set(camera, Transform, pose);
    return [await cut.picture(seconds), await twin.picture(seconds)];
  }
  return { cut, twin, pictures };
}

export const BAY = 1.5;

/** One bay of a corridor along Z, which fills its apertures from side to side. */
export const bay = (z) => [
  box([0, -1.3, z], [3, 0.2, BAY], '#507050'),
  box([-0.9, -0.4, z + 0.2], [0.25, 1.6, 0.25], '#d04010'),
  box([0.8, 0.7, z - 0.3], [0.3, 0.3, 0.3], '#20c0c0'),
];

/** A bay whose two ends are joined. */
export async function loop(setup, maxDepth, size?) {
  const scene = await stage(setup, size);
  const room = scene.room();
  const put = site(scene.world, room);
  const end = (z, rotation) => [Aperture({ width: 3, height: 2.8 }), Transform({ position: [0, 0, z], rotation })];
  link(scene.world, ...put(end(-BAY / 2, yaw(0)), end(BAY / 2, ABOUT_FACE)));
  put(...bay(0));
  scene.world.configure(ViewBudget, { maxDepth, maxViews: 300, minShare: 0 });
  return { ...scene, hall: room, put };
}

/** The same corridor laid out in one room. */
export async function laidOut(setup, maxDepth, size?) {
  const scene = await stage(setup, size);
  const room = scene.room();
  const put = site(scene.world, room);
  for (let depth = 0; depth <= maxDepth; depth++) put(...bay(-depth * BAY));
  return { ...scene, hall: room, put };
}

/** Rooms in a row, each seen through a 2 m aperture at z = -2 in the one before. All share their coordinates, 2 m apart. */
export function enfilade(scene, settings, shape = 'rectangle') {
  const rooms = settings.map((each) => scene.room(each));
  const end = (room, z, rotation) =>
    scene.world.spawn(InRoom(room), Aperture({ width: 2, height: 2, shape }), Transform({ position: [0, 0, z], rotation }));
  for (let i = 1; i < rooms.length; i++) link(scene.world, end(rooms[i - 1], -2, yaw(0)), end(rooms[i], 0, ABOUT_FACE));
  return rooms;
}
