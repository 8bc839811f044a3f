// Each scene is built in one of two ways: whole, as the twin, or cut and joined by a portal.
import {
  Aperture,
  type Bundle,
  Camera,
  ChildOf,
  type Color,
  combine,
  DirectionalLight,
  type Entity,
  InRoom,
  link,
  Material,
  Mesh,
  pitch,
  type Quat,
  Room,
  roll,
  SpotLight,
  Transform,
  Traveler,
  type Vec3,
  ViewBudget,
  type World,
  yaw,
} from 'transom-engine';

export type Scene = (world: World, isCut: boolean) => void;

interface Pose {
  readonly position?: Vec3;
  readonly rotation?: Quat;
}

interface GateOptions {
  readonly eye?: Pose;
  /** How much larger the far half is in its own room. */
  readonly scale?: number;
  readonly isNight?: boolean;
  /** More things for the near half. */
  readonly extras?: readonly Bundle[];
  /** Metres by which the exit is out of place. */
  readonly error?: number;
}

interface Hour {
  readonly room: { readonly background: Color; readonly ambient: Color };
  readonly sun: number;
}

const GATE = { width: 1.6, height: 2.2 };
const DAY: Hour = { room: { background: '#a9cbe8', ambient: '#8c93a3' }, sun: 1.9 };
const NIGHT: Hour = { room: { background: '#0b1020', ambient: '#30364a' }, sun: 0 };
/** No scene has this colour but the walls behind the apertures, which must never show. */
const MAGENTA = '#ff00ff';

const box = (position: Vec3, size: Vec3, color: Color): Bundle => [Transform({ position }), Mesh({ size }), Material({ color })];

/** Makes a room, and returns a function that puts things in it, in a frame that is moved, turned and scaled. */
function site(world: World, { room, sun }: Hour, pose: Pose = {}, scale = 1): (thing: Bundle) => Entity {
  const inRoom = InRoom(world.spawn(Room(room)));
  const root = world.spawn(inRoom, Transform({ ...pose, scale: [scale, scale, scale] }));
  const rotation = combine(yaw(0.7), pitch(-0.8));
  world.spawn(ChildOf(root), Transform({ rotation }), DirectionalLight({ intensity: sun, crossesPortals: false }));
  // Only a thing with no parent can travel, and the near half's frame is its room's.
  return (thing) => world.spawn(pose.position ? ChildOf(root) : inRoom, thing);
}

/** The ground and half the wall's thickness, on the side of z = 0 that `side` gives. */
function half(side: number, ground: Color): Bundle[] {
  const piers = [-2.9, 2.9].map((x) => box([x, 1.75, 0.1 * side], [4.2, 3.5, 0.2], '#d8b98a'));
  return [box([0, -0.1, 5 * side], [10, 0.2, 10], ground), box([0, 2.85, 0.1 * side], [GATE.width, 1.3, 0.2], '#c9a06c'), ...piers];
}

function garden(): Bundle[] {
  const posts = [2, 4, 6, 8].flatMap((z) => [-1.3, 0.9].map((x) => box([x, 1.1, -z], [0.25, 2.2, 0.25], '#f2efe6')));
  const ball = [Transform({ position: [-0.7, 0.55, -4.5] }), Mesh({ shape: 'sphere', radius: 0.55 }), Material({ color: '#1fa8a0' })];
  return [...half(-1, '#5f9a52'), ...posts, ball, box([0.2, 0.25, -1.8], [0.5, 0.5, 0.5], '#e2572b')];
}

/** A wall with a gate, and a garden beyond. When it is cut, the garden is in another room, far off and turned. */
export function gate(options: GateOptions = {}): Scene {
  const { eye = { position: [0.35, 1.3, 1.9], rotation: combine(yaw(0.17), pitch(-0.13)) }, scale = 1, extras = [], error = 0 } = options;
  const hour = options.isNight ? NIGHT : DAY;
  return (world, isCut) => {
    const near = site(world, hour);
    const far = isCut ? site(world, hour, { position: [-31, 6, 18], rotation: combine(yaw(2.2), roll(0.3)) }, scale) : near;
    [...half(1, '#8d8a85'), ...extras, [Transform(eye), Camera]].forEach(near);
    garden().forEach(far);
    if (!isCut) return;
    const end = (x: number, rotation: Quat): Bundle => [Aperture(GATE), Transform({ position: [x, GATE.height / 2, 0], rotation })];
    const backing = (z: number): Bundle => [box([0, 1.1, z], [1.5, 2.1, 0.1], MAGENTA), Material({ color: MAGENTA, unlit: true })];
    link(world, near(end(0, yaw(0))), far(end(error, yaw(Math.PI))));
    near(backing(-0.1));
    far(backing(0.1));
  };
}

export const atThreshold = (): Scene => gate({ eye: { position: [0.3, 1.3, 0.002], rotation: combine(yaw(0.7), pitch(-0.3)) } });

export function withPlank(): Scene {
  const pose = Transform({ position: [-0.1, 1, 0.2], rotation: combine(yaw(0.6), pitch(0.25)) });
  return gate({ extras: [[pose, Mesh({ size: [0.35, 0.2, 2.4] }), Material({ color: '#f4c20d' }), Traveler]] });
}

export function byLamplight(): Scene {
  const lamp = SpotLight({ color: '#ffe2b0', intensity: 160, innerAngle: 0.3, outerAngle: 0.55, shadows: true });
  return gate({ isNight: true, extras: [[Transform({ position: [-0.5, 1.8, 2.2], rotation: combine(yaw(-0.15), pitch(-0.3)) }), lamp]] });
}

const BAY = 2;
const DEPTH = 12;

function bay(z: number): Bundle[] {
  const posts = [-1.2, 1.2].map((x) => box([x, 0, z], [0.3, 2.4, 0.3], '#d8b98a'));
  const floor = box([0, -1.3, z], [3, 0.2, BAY], '#8d8a85');
  return [floor, ...posts, box([0, 1.3, z], [2.8, 0.2, 0.4], '#e2572b'), box([0.6, -1, z - 0.5], [0.4, 0.4, 0.4], '#1fa8a0')];
}

/** One bay whose two ends are joined, or as many laid end to end. */
export function colonnade(world: World, isCut: boolean): void {
  const put = site(world, DAY);
  put([Transform({ position: [-0.23, 0.07, 0.9] }), Camera({ fovY: 1.3 })]);
  for (let depth = 0; depth <= (isCut ? 0 : DEPTH); depth++) bay(-depth * BAY).forEach(put);
  if (!isCut) return;
  const end = (z: number, rotation: Quat): Entity =>
    put([Aperture({ width: 3.2, height: 3 }), Transform({ position: [0, 0, z], rotation })]);
  link(world, end(-BAY / 2, yaw(0)), end(BAY / 2, yaw(Math.PI)));
  world.configure(ViewBudget, { maxDepth: DEPTH, minShare: 0 });
}
