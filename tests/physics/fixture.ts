import {
  Aperture,
  App,
  Collider,
  CollisionEnded,
  CollisionStarted,
  Crossed,
  combine,
  corePlugins,
  InRoom,
  JointBroken,
  PortalLink,
  physicsPlugin,
  pitch,
  Render,
  RigidBody,
  Room,
  roll,
  roomOf,
  Similarity,
  Transform,
  Traveler,
  Warn,
  yaw,
} from 'transom-engine';
import { expect, onTestFinished } from 'vitest';
import { vec3d } from 'wgpu-matrix';

export const UP = pitch(-Math.PI / 2);
export const DOWN = pitch(Math.PI / 2);
export const ABOUT_FACE = yaw(Math.PI);
export const WEIGHTLESS = { gravity: [0, 0, 0] };

export function similarity({ position = [0, 0, 0], rotation = [0, 0, 0, 1], scale = 1 } = {}) {
  const map = new Similarity();
  map.position.set(position);
  map.rotation.set(rotation);
  map.scale = scale;
  return map;
}

/** Where the far half of a cut hall may be put. */
export const PLACINGS = {
  turned: { position: [30, 2, -12], rotation: yaw(2) },
  'on its side': { position: [-4, 7, 3], rotation: combine(yaw(1), pitch(0.6), roll(-2)) },
  'a tenth the size': { position: [1, 0.5, -2], rotation: yaw(-1), scale: 0.1 },
  'five times the size': { position: [9, 0, 4], rotation: roll(Math.PI / 2), scale: 5 },
};

export const box = (position, size, more = {}) => ({ position, ...more, collider: { shape: 'box', size, ...more.collider } });
export const ball = (position, radius, more = {}) => ({ position, ...more, collider: { shape: 'sphere', radius, ...more.collider } });
export const moving = (velocity = [0, 0, 0], angularVelocity = [0, 0, 0], more = {}) => ({ body: { velocity, angularVelocity }, ...more });

/** A hollow box of twelve triangles, with the middle of its floor at the origin. */
export function meshRoom([x, y, z]) {
  const points = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => [(i & 1 ? x : -x) / 2, i & 2 ? y : 0, (i & 4 ? z : -z) / 2]);
  const quads = [
    [0, 4, 5, 1],
    [2, 3, 7, 6],
    [0, 1, 3, 2],
    [4, 6, 7, 5],
    [0, 2, 6, 4],
    [1, 5, 7, 3],
  ];
  return { shape: 'mesh', points, triangles: quads.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]) };
}

/** An empty world with physics, and verbs to furnish it, run it and see what came of that. */
export async function lab() {
  const app = await new App({ maxEntities: 1024 }).addPlugins(corePlugins, physicsPlugin);
  onTestFinished(() => app.dispose());
  const { world } = app;
  const log = { crossed: [], started: [], ended: [], broken: [], warnings: [] };
  world.insertResource(Warn, (fault) => log.warnings.push(fault));
  app.addSystems(Render, () => {
    log.crossed.push(...world.read(Crossed));
    log.started.push(...world.read(CollisionStarted));
    log.ended.push(...world.read(CollisionEnded));
    log.broken.push(...world.read(JointBroken));
  });

  /** A thing with a `body` is a traveler unless it says otherwise. `map` takes the whole of it somewhere else. */
  function put({ room, position, rotation, collider, body, travels = true, also = [] }, map = new Similarity()) {
    const pose = map.times(similarity({ position, rotation }));
    const motion = body && {
      velocity: map.vector(body.velocity ?? [0, 0, 0]),
      angularVelocity: map.direction(body.angularVelocity ?? [0, 0, 0]),
    };
    return world.spawn(
      Transform({ position: pose.position, rotation: pose.rotation, scale: [map.scale, map.scale, map.scale] }),
      room ? InRoom(room) : [],
      collider ? Collider(collider) : [],
      body ? [RigidBody({ ...body, ...motion }), travels ? Traveler({ scale: map.scale }) : []] : [],
      also,
    );
  }

  return {
    app,
    world,
    ...log,
    put,
    room: (values = {}) => world.spawn(Room(values)),
    portal(from, to, outline = {}, options = {}, map = undefined) {
      const also = Aperture({ width: 2, height: 2, ...outline });
      const exit = put({ ...to, also, travels: false }, map);
      return [put({ ...from, also: [also, PortalLink({ to: exit, ...options })], travels: false }), exit];
    },
    run(seconds, eachStep = () => {}) {
      for (let step = 0; step < Math.round(seconds * 60); step++) {
        app.update();
        eachStep(step);
      }
    },
    position: (entity) => world.get(entity, Transform).position,
    velocity: (entity) => world.get(entity, RigidBody).velocity,
  };
}

/** A wall at z = 0 round a doorway 2 m wide and 2.4 m high, on one side of the plane. */
export const doorway = (side) => [
  box([-3, 2, 0.05 * side], [4, 4, 0.1]),
  box([3, 2, 0.05 * side], [4, 4, 0.1]),
  box([0, 3.2, 0.05 * side], [2, 1.6, 0.1]),
];

/**
 * A hall with a floor, and things on its two sides. With a `placing` it is cut at z = 0, and its far half is put in another room
 * with a portal over the cut. With none it is the twin. `where` gives positions as they would be in the twin.
 */
export async function hall({ near = [], far = [], nearOnly = [], farOnly = [], floors = true, gravity = [0, -9.81, 0], link }, placing) {
  const scene = await lab();
  const map = similarity(placing);
  const home = scene.room({ gravity });
  const away = placing ? scene.room({ gravity: map.direction(gravity) }) : home;
  const nearThings = near.map((thing) => scene.put({ ...thing, room: home }));
  const farThings = far.map((thing) => scene.put({ ...thing, room: away }, map));
  if (floors && !placing) scene.put({ room: home, ...box([0, -0.25, 0], [10, 0.5, 20]) });
  let portal = [];
  if (placing) {
    const floor = (side) => (floors ? [box([0, -0.25, 5 * side], [10, 0.5, 10])] : []);
    for (const thing of [...floor(1), ...nearOnly]) scene.put({ ...thing, room: home });
    for (const thing of [...floor(-1), ...farOnly]) scene.put({ ...thing, room: away }, map);
    const ends = [
      { room: home, position: [0, 1.2, 0] },
      { room: away, position: [0, 1.2, 0], rotation: ABOUT_FACE },
    ];
    portal = scene.portal(...ends, { width: 2, height: 2.4 }, link, map);
  }
  const uncut = (entity) => (placing && roomOf(scene.world, entity) === away ? map.inverse() : new Similarity());
  return {
    ...scene,
    home,
    away,
    portal,
    things: [...nearThings, ...farThings],
    where: (entity) => [...uncut(entity).point(scene.position(entity))],
    speed: (entity) => [...uncut(entity).vector(scene.velocity(entity))],
  };
}

/** Runs a hall and its twin, and gives the farthest that any body was from its twin in any step, and where each twin ended. */
export async function race(plan, placing, seconds, prepare = () => {}) {
  const [cut, twin] = [await hall(plan, placing), await hall(plan)];
  for (const scene of [cut, twin]) prepare(scene);
  let apart = 0;
  cut.run(seconds, () => {
    twin.app.update();
    apart = Math.max(apart, ...cut.things.map((thing, i) => vec3d.distance(cut.where(thing), twin.where(twin.things[i]))));
  });
  expect([...cut.warnings, ...twin.warnings]).toEqual([]);
  return { cut, twin, apart, ends: twin.things.map(twin.where) };
}

export const near = (numbers, digits) => [...numbers].map((number) => expect.closeTo(number, digits));
