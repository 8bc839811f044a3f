import fc from 'fast-check';
import {
  Aperture,
  App,
  Camera,
  Crossed,
  combine,
  corePlugins,
  DrawnTransform,
  FixedUpdate,
  GlobalTransform,
  InRoom,
  PortalClosed,
  PortalLink,
  PortalMoved,
  PortalOpened,
  PortalRelinked,
  pitch,
  Render,
  Room,
  roll,
  Straddling,
  Transform,
  Traveler,
  ViewTree,
  Warn,
  yaw,
} from 'transom-engine';
import { expect } from 'vitest';
import { mat4d } from 'wgpu-matrix';

export const ABOUT_FACE = yaw(Math.PI);
const NEWS = { closed: PortalClosed, opened: PortalOpened, relinked: PortalRelinked, moved: PortalMoved };

/** Matches a list of numbers that differs from this one only by rounding. */
export const near = (numbers, digits = 8) => [...numbers].map((number) => expect.closeTo(number, digits));

/** A pose is a position, a rotation and one number for its scale, each of which may be left out. */
export const matrixOf = ({ position = [0, 0, 0], rotation = [0, 0, 0, 1], scale = 1 }) =>
  mat4d.uniformScale(mat4d.multiply(mat4d.translation(position), mat4d.fromQuat(rotation)), scale);
export const product = (...matrices) => matrices.reduce((a, b) => mat4d.multiply(a, b));
export const originOf = (matrix) => [...matrix.slice(12, 15)];

/** Spread evenly, where `fc.double` would spend most runs next to zero. */
export const between = (low, high) => fc.integer({ min: 0, max: 1e6 }).map((n) => low + ((high - low) * n) / 1e6);
export const anyPoint = (reach) => fc.tuple(between(-reach, reach), between(-reach, reach), between(-reach, reach));
export const anyRotation = anyPoint(Math.PI).map(([a, b, c]) => combine(yaw(a), pitch(b), roll(c)));
export const anyPose = fc.record({ position: anyPoint(50), rotation: anyRotation, scale: between(-1, 1).map((power) => 10 ** power) });
export const always = (arbitraries, check, numRuns = 60) => fc.assert(fc.asyncProperty(...arbitraries, check), { seed: 1, numRuns });

/** An empty world, with verbs to furnish it, move things in it and see what came of that. */
export async function scene() {
  const app = await new App({ maxEntities: 256 }).addPlugins(corePlugins);
  const { world } = app;
  const [crossings, news, warnings, actions] = [[], [], [], []];
  world.insertResource(Warn, (fault) => warnings.push(fault));
  app.addSystems(FixedUpdate, () => {
    for (const action of actions.splice(0)) action();
  });
  app.addSystems(Render, () => {
    crossings.push(...world.read(Crossed));
    for (const [kind, type] of Object.entries(NEWS)) news.push(...world.read(type).map((event) => ({ kind, ...event })));
  });

  const place = ({ room, scale = 1, ...pose }, ...rest) =>
    world.spawn(Transform({ ...pose, scale: [scale, scale, scale] }), room ? InRoom(room) : [], rest);
  const aperture = (pose = {}, outline = {}) => place(pose, Aperture({ width: 2, height: 2, ...outline }));
  /** One frame of one step, inside which `action` runs. */
  const step = (action = () => {}) => {
    actions.push(action);
    app.update();
  };
  return {
    app,
    world,
    crossings,
    warnings,
    place,
    aperture,
    step,
    room: (values = {}) => world.spawn(Room(values)),
    traveler: (pose, ...rest) => place(pose, Traveler, rest),
    camera: (pose = {}, values = {}) => place(pose, Camera(values)),
    portal(from, to, options = {}, outline = {}) {
      const [entry, exit] = [aperture(from, outline), aperture(to, outline)];
      world.add(entry, PortalLink({ to: exit, ...options }));
      return [entry, exit];
    },
    moveTo: (entity, position) => step(() => world.set(entity, Transform, { position })),
    /** Moves an entity along its own axes, in its own metres, as it would move in the twin. */
    advance(entity, offset) {
      const { matrix } = world.get(entity, GlobalTransform);
      world.set(entity, Transform, { position: originOf(mat4d.translate(matrix, offset)) });
    },
    /** Runs a step, and returns the portal events sent since it was last asked. */
    news(action) {
      step(action);
      return news.splice(0);
    },
    /** Lets the drawn poses catch up with the simulation. */
    settle: () => step(),
    where(entity) {
      const { room, matrix } = world.get(entity, GlobalTransform);
      return { room, position: originOf(matrix) };
    },
    drawn: (entity) => world.get(entity, DrawnTransform),
    straddles: (entity) => (world.has(entity, Straddling) ? world.get(entity, Straddling).portals : []),
    /** Plans a frame with no step. */
    look() {
      app.update(0);
      return world.resource(ViewTree);
    },
  };
}

/** A hall cut across at z = 0, with the part behind the cut put at `pose` in the room `far`. A portal covers the cut. */
export async function cutHall(pose = {}, options = {}, outline = {}) {
  const hall = await scene();
  const [home, far] = [hall.room(), hall.room()];
  const rotation = combine(pose.rotation ?? [0, 0, 0, 1], ABOUT_FACE);
  const [entry, exit] = hall.portal({ room: home }, { ...pose, rotation, room: far }, options, outline);
  const back = mat4d.inverse(matrixOf(pose));
  /** Where a matrix in either room would be had the hall not been cut. */
  const uncut = ({ room, matrix }) => (room === far ? product(back, matrix) : matrix);
  return { ...hall, home, far, entry, exit, uncut };
}

/** One room whose two ends, `length` apart along Z, lead to each other. */
export async function corridor(length = 4, outline = {}) {
  const loop = await scene();
  const [ahead, behind] = loop.portal(
    { position: [0, 0, -length / 2] },
    { position: [0, 0, length / 2], rotation: ABOUT_FACE },
    {},
    outline,
  );
  return { ...loop, ahead, behind };
}

/** Moved, turned about every axis and three times the size. */
export const ASKEW = { position: [40, -7, 12], rotation: combine(yaw(1), pitch(0.6), roll(-2)), scale: 3 };
