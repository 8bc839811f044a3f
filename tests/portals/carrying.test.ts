import {
  Aperture,
  ChildOf,
  Crossed,
  combine,
  DirectionalLight,
  FixedUpdate,
  GlobalTransform,
  PointLight,
  PortalSystems,
  RigidBody,
  Room,
  roll,
  SpotLight,
  Transform,
  Traveler,
  yaw,
} from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { ABOUT_FACE, ASKEW, always, anyPoint, anyPose, anyRotation, cutHall, matrixOf, near, product, scene } from './fixture.ts';

const STEP = 1 / 60;
const turned = (pose, vector, factor = 1) => near(vec3d.mulScalar(vec3d.transformQuat(vector, pose.rotation), factor));

test('a traveler and its children come out where they would be in the uncut hall', () =>
  always([anyPose, anyRotation, anyPose], async (pose, rotation, held) => {
    const { world, home, far, entry, exit, traveler, place, moveTo, uncut, crossings } = await cutHall(pose);
    const walker = traveler({ room: home, position: [0.2, 0.1, 1], rotation });
    const lantern = place(held, ChildOf(walker));
    moveTo(walker, [-0.4, 0.3, -1]);
    const twin = matrixOf({ position: [-0.4, 0.3, -1], rotation });
    expect([...uncut(world.get(walker, GlobalTransform))]).toEqual(near(twin));
    expect([...uncut(world.get(lantern, GlobalTransform))]).toEqual(near(product(twin, matrixOf(held))));
    expect(world.get(walker, Traveler).scale).toBeCloseTo(pose.scale, 12);
    expect(crossings).toMatchObject([{ traveler: walker, entry, exit, from: home, to: far }]);
    expect([...crossings[0].through.matrix()]).toEqual(near(matrixOf(pose)));
  }));

test("a link's scale is the ratio of world widths, whether they come from the Aperture or the Transform", async () => {
  const { world, portal, traveler, moveTo } = await scene();
  const [, exit] = portal({ scale: 2 }, { position: [100, 0, 0], scale: 3 });
  const walker = traveler({ position: [0, 0, 1] });
  world.set(exit, Aperture, { width: 8, height: 8 });
  moveTo(walker, [0, 0, -1]);
  expect(world.get(walker, Transform)).toMatchObject({ position: near([100, 0, 6]), scale: near([6, 6, 6]) });
});

describe('velocity', () => {
  test('is turned and scaled, and spin is only turned', () =>
    always([anyPose, anyPoint(10), anyPoint(10)], async (pose, velocity, angularVelocity) => {
      const { world, home, traveler, moveTo } = await cutHall(pose);
      const ball = traveler({ room: home, position: [0, 0, 1] }, RigidBody({ velocity, angularVelocity }));
      moveTo(ball, [0, 0, -1]);
      const expected = { velocity: turned(pose, velocity, pose.scale), angularVelocity: turned(pose, angularVelocity) };
      expect(world.get(ball, RigidBody)).toMatchObject(expected);
    }));

  test("loses the entry's and gains the exit's", () =>
    always([anyPose, anyPoint(5), anyPoint(5)], async (pose, ofEntry, ofExit) => {
      const { world, home, entry, exit, traveler, step } = await cutHall(pose);
      const ball = traveler({ room: home, position: [0, 0, 0.25] }, RigidBody({ velocity: [0, 0, -30] }));
      step(() => {
        world.set(ball, Transform, { position: [0, 0, -0.25] });
        world.set(entry, Transform, { position: [...vec3d.mulScalar(ofEntry, STEP)] });
        world.set(exit, Transform, { position: [...vec3d.addScaled(pose.position, ofExit, STEP)] });
      });
      const relative = vec3d.transformQuat(vec3d.subtract([0, 0, -30], ofEntry), pose.rotation);
      expect(world.get(ball, RigidBody).velocity).toEqual(near(vec3d.addScaled(ofExit, relative, pose.scale)));
    }));

  test('is measured at the point of crossing when the ends spin', async () => {
    const { world, home, entry, exit, traveler, step } = await cutHall();
    const ball = traveler({ room: home, position: [0.5, 0, 0.1] }, RigidBody({ velocity: [0, 0, -12] }));
    step(() => {
      world.set(ball, Transform, { position: [0.5, 0, -0.1] });
      world.set(entry, Transform, { rotation: roll(0.02 * STEP) });
      world.set(exit, Transform, { rotation: combine(roll(0.06 * STEP), ABOUT_FACE) });
    });
    // Spin × radius, which the chord that a step measures matches to first order in the step's angle.
    expect(world.get(ball, RigidBody)).toMatchObject({ velocity: near([0, 0.04 * 0.5, -12], 4), angularVelocity: near([0, 0, 0.04]) });
  });

  test('gains nothing from an end that has stopped', async () => {
    const { world, home, exit, traveler, moveTo } = await cutHall();
    const ball = traveler({ room: home, position: [0, 0, 1] }, RigidBody({ velocity: [0, 0, -1] }));
    moveTo(exit, [9, 0, 0]);
    moveTo(ball, [0, 0, -1]);
    expect(world.get(ball, RigidBody).velocity).toEqual(near([0, 0, -1]));
  });
});

describe('gravity', () => {
  test('that is carried is turned and scaled, there and back', async () => {
    const { world, home, traveler, step, advance } = await cutHall(ASKEW, { gravity: 'carry' });
    world.set(home, Room, { gravity: [1, -2, 0] });
    const walker = traveler({ room: home, position: [0, 0, 1] });
    world.set(walker, Traveler, { scale: 2 });
    step(() => advance(walker, [0, 0, -2]));
    expect(world.get(walker, Traveler).gravity).toEqual(turned(ASKEW, [1, -2, 0], 2 * ASKEW.scale));
    step(() => advance(walker, [0, 0, 2]));
    expect(world.get(walker, Traveler).gravity).toEqual(near([2, -4, 0]));
  });

  test("is given up at a link that leaves it to the room's", async () => {
    const { world, home, traveler, moveTo } = await cutHall(ASKEW);
    const walker = traveler({ room: home, position: [0, 0, 1] });
    world.set(walker, Traveler, { gravity: [5, 0, 0] });
    moveTo(walker, [0, 0, -1]);
    expect(world.get(walker, Traveler).gravity).toBeNull();
  });
});

test("a lamp's range grows with the link and its intensity with the square, and a sun's does not", async () => {
  const { world, home, traveler, place, moveTo } = await cutHall({ scale: 4 });
  const walker = traveler({ room: home, position: [0, 0, 1] }, PointLight({ intensity: 2, range: 3 }));
  const torch = place({}, ChildOf(place({}, ChildOf(walker))), SpotLight({ intensity: 5 }), DirectionalLight({ intensity: 7 }));
  moveTo(walker, [0, 0, -1]);
  expect(world.get(walker, PointLight)).toMatchObject({ intensity: 32, range: 12 });
  expect(world.get(torch, SpotLight)).toMatchObject({ intensity: 80, range: null });
  expect(world.get(torch, DirectionalLight).intensity).toBe(7);
});

test('a traveler that is carried through as a child has the state of one that went by itself', async () => {
  const { world, home, traveler, step, advance } = await cutHall(ASKEW, { gravity: 'carry' });
  const body = RigidBody({ velocity: [1, 2, 3], angularVelocity: [0, 1, 0] });
  const [porter, twin] = [0, 0.5].map((x) => traveler({ room: home, position: [x, 0, 1] }, body));
  const parcel = traveler({ position: [0.5, 0, 0] }, body, ChildOf(porter));
  step(() => [porter, twin].map((walker) => advance(walker, [0, 0, -2])));
  for (const type of [Traveler, RigidBody]) expect(world.get(parcel, type)).toEqual(world.get(twin, type));
});

test("a game's own controller keeps its velocity and heading through Crossed, and follows the twin's path", async () => {
  const { app, world, home, traveler, step, uncut, crossings } = await cutHall(ASKEW);
  const kart = traveler({ room: home, position: [0, 0, 0.51] });
  const own = { velocity: [0.5, 0, -3], heading: yaw(0.3) };
  app.addSystems(FixedUpdate, () => {
    const position = vec3d.addScaled(world.get(kart, Transform).position, own.velocity, STEP);
    world.set(kart, Transform, { position: [...position], rotation: [...own.heading] });
  });
  const follow = () => {
    for (const { through } of world.read(Crossed)) {
      Object.assign(own, { velocity: through.vector(own.velocity), heading: through.orientation(own.heading) });
    }
  };
  app.addSystems(FixedUpdate, follow, { after: PortalSystems.Crossing });
  for (let i = 1; i <= 30; i++) {
    step();
    const twin = matrixOf({ position: [0.5 * i * STEP, 0, 0.51 - 3 * i * STEP], rotation: yaw(0.3) });
    expect([...uncut(world.get(kart, GlobalTransform))]).toEqual(near(twin));
  }
  expect(crossings).toHaveLength(1);
});
