import {
  Aperture,
  App,
  Character,
  Collider,
  Crossed,
  combine,
  corePlugins,
  FirstPerson,
  Footing,
  HoldLost,
  Input,
  InRoom,
  Interior,
  link,
  physicsPlugin,
  pitch,
  Render,
  RigidBody,
  Room,
  roll,
  roomOf,
  Similarity,
  Steering,
  Timing,
  Transform,
  Traveler,
  ViewTree,
  yaw,
} from 'transom-engine';
import { expect, onTestFinished } from 'vitest';

export const G = 9.81;
export const QUARTER = Math.PI / 2;
export const ABOUT_FACE = yaw(Math.PI);
export const FACING_UP = pitch(-QUARTER);
export const FACING_DOWN = pitch(QUARTER);

/** Where the far half of a cut hall may be. */
export const PLACINGS = [
  ['moved', { position: [30, 2, -5] }],
  ['askew and three times the size', { position: [12, -7, 9], rotation: combine(yaw(1), pitch(0.6), roll(-2)), scale: 3 }],
  ['turned and a quarter the size', { position: [2, 1, 0], rotation: yaw(2), scale: 0.25 }],
];

/** Matches a list of numbers that are each within `slack` of these. */
export const within = (slack, numbers) => [...numbers].map((number) => expect.closeTo(number, -Math.log10(2 * slack)));
export const distance = (a, b) => Math.hypot(...[...a].map((lane, i) => lane - b[i]));

export function similarity({ position = [0, 0, 0], rotation = [0, 0, 0, 1], scale = 1 }) {
  const map = Object.assign(new Similarity(), { scale });
  map.position.set(position);
  map.rotation.set(rotation);
  return map;
}

/** An empty world with physics, and verbs to furnish it, run it and see what came of that. */
export async function scene() {
  const app = await new App({ maxEntities: 256 }).addPlugins(corePlugins, physicsPlugin);
  const { world } = app;
  const [crossings, losses] = [[], []];
  onTestFinished(() => app.dispose());
  app.addSystems(Render, () => {
    crossings.push(...world.read(Crossed));
    losses.push(...world.read(HoldLost));
  });

  const place = ({ room, scale = 1, ...pose }, ...rest) =>
    world.spawn(Transform({ ...pose, scale: [scale, scale, scale] }), room ? InRoom(room) : [], rest);
  const block = ({ size, density = 1000, ...pose }, ...rest) => place(pose, Collider({ size, density }), rest);
  const aperture = (pose, outline = {}) => place(pose, Aperture({ width: 2, height: 2.4, ...outline }));
  const at = (entity) => world.get(entity, Transform).position;
  /** Runs whole steps, and returns what `watch` gave after each. */
  const run = (seconds, watch = () => {}) =>
    Array.from({ length: Math.round(seconds / world.resource(Timing).step) }, (_, step) => {
      app.update();
      return watch(step);
    });
  return {
    app,
    world,
    crossings,
    losses,
    place,
    block,
    aperture,
    at,
    run,
    until(isDone) {
      for (let step = 0; step < 600 && !isDone(); step++) app.update();
      expect(isDone()).toBe(true);
    },
    input: world.resource(Input),
    floor: (room?) => block({ room, position: [0, -0.5, 0], size: [60, 1, 60] }),
    chamber: (size = [8, 5, 8]) => world.spawn(Room, Interior({ size })),
    character: (pose = {}, ...rest) => place(pose, Character, rest),
    player: (pose = {}, ...rest) => place(pose, Character, FirstPerson, rest),
    /** 27 kg unless told otherwise. */
    cube: (pose) => block({ size: [0.3, 0.3, 0.3], ...pose }, RigidBody, Traveler({ scale: pose.scale ?? 1 })),
    portal(from, to, options = {}, outline = {}) {
      const ends = [aperture(from, outline), aperture(to, outline)];
      link(world, ...ends, options);
      return ends;
    },
    steer: (entity, velocity) => world.set(entity, Steering, { velocity }),
    jump: (entity) => world.set(entity, Steering, { jump: true }),
    roomOf: (entity) => roomOf(world, entity),
    velocityOf: (entity) => world.get(entity, RigidBody).velocity,
    upOf: (entity) => [...similarity({ rotation: world.get(entity, Transform).rotation }).direction([0, 1, 0])],
    isGrounded: (entity) => world.get(entity, Footing).isGrounded,
    /** The first camera's view in the latest frame. */
    view: () => world.resource(ViewTree).roots[0],
  };
}

/**
 * A hall 8 m wide and 16 long, with a partition across it at z = 0 and a doorway 2 m wide in that. Given a `placing`, it is two
 * `Interior`s with a portal flush on their solid walls, and the half beyond z = 0 is put there. Without, it is the uncut twin.
 */
export async function hall(placing?, { sill = 0, ...options } = {}) {
  const stage = await scene();
  const { world, block, place } = stage;
  const far = similarity(placing ?? {});
  const home = world.spawn(Room);
  const away = placing ? world.spawn(Room({ gravity: far.direction([0, -G, 0]) })) : home;
  /** The pose, in whichever room that is, of something that the twin has here. */
  const put = ({ position, rotation = [0, 0, 0, 1], ...rest }, isBeyond = position[2] < 0) =>
    isBeyond
      ? { ...rest, room: away, position: far.point(position), rotation: far.orientation(rotation), scale: far.scale }
      : { ...rest, room: home, position, rotation };
  const uncut = (room, point) => [...(room === home ? point : far.localPoint(point))];
  const door = [0, sill + 1.2, 0];
  let ends = [];
  if (placing) {
    for (const z of [4, -4]) place(put({ position: [0, 0, z] }), Interior({ size: [8, 5, 8] }));
    ends = stage.portal(put({ position: door }), put({ position: door, rotation: ABOUT_FACE }, true), options);
  } else {
    place({ room: home }, Interior({ size: [8, 5, 16] }));
    for (const x of [-2.5, 2.5]) block({ room: home, position: [x, 2.5, 0], size: [3, 5, 0.002] });
    for (const y of [sill - 2.5, sill + 4.9]) block({ room: home, position: [0, y, 0], size: [2, 5, 0.002] });
  }
  return { ...stage, home, away, far, ends, put, uncut, where: (entity) => uncut(stage.roomOf(entity), stage.at(entity)) };
}

/** Plays a scene in a cut hall and in its twin. It returns a list of points, and the result has the furthest that they were apart. */
export async function againstTwin(placing, play, options = {}) {
  const [cut, twin] = [await hall(placing, options), await hall(undefined, options)];
  const [path, twinPath] = [play(cut), play(twin)];
  return { ...cut, path, end: path.at(-1), apart: Math.max(...path.map((point, i) => distance(point, twinPath[i]))) };
}
