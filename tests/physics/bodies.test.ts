import {
  Aperture,
  applyAngularImpulse,
  applyImpulse,
  ChildOf,
  Collider,
  Force,
  isAsleep,
  Joint,
  Mesh,
  massOf,
  RigidBody,
  Room,
  stateHash,
  Transform,
  teleport,
} from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { Spaces } from '../../systems/physics/space.ts';
import { ball, box, hall, lab, meshRoom, moving, near, PLACINGS, WEIGHTLESS } from './fixture.ts';

const CUBE = [0.5, 0.5, 0.5];
const FLOOR = box([0, -0.5, 0], [20, 1, 20]);
const CORNERS = meshRoom([1, 1, 1]);

describe('a body', () => {
  test.each([
    ['box', { shape: 'box', size: [1, 2, 3] }, 6],
    ['sphere', { shape: 'sphere', radius: 1 }, (4 * Math.PI) / 3],
    ['capsule', { shape: 'capsule', radius: 1, height: 3 }, (7 * Math.PI) / 3],
    ['hull', { shape: 'hull', points: CORNERS.points }, 1],
    ['mesh', CORNERS, 1],
  ])('with a %s weighs its volume times its density, scale included', async (_, collider, volume) => {
    const { world, put } = await lab();
    const body = put({ collider: { ...collider, density: 10 }, body: {} });
    expect(massOf(world, body) / volume).toBeCloseTo(10, 3);
    world.set(body, Transform, { scale: [2, 2, -2] });
    expect(massOf(world, body) / volume).toBeCloseTo(80, 2);
  });

  test('takes the shape of its mesh, and follows when that changes', async () => {
    const { world, put, run, position } = await lab();
    put(FLOOR);
    const body = put({ position: [0, 1, 0], collider: {}, body: {}, also: Mesh({ shape: 'sphere', radius: 0.3 }) });
    run(2);
    expect(position(body)[1]).toBeCloseTo(0.3, 2);
    world.set(body, Mesh, { radius: 0.1 });
    run(1);
    expect(position(body)[1]).toBeCloseTo(0.1, 2);
  });

  test('falls by the gravity of its room, even with no collider or under a turned parent', async () => {
    const { world, room, put, run, velocity, position } = await lab();
    const moon = room({ gravity: [1, 0, 0] });
    const bare = put({ room: moon, body: { gravityScale: 2 } });
    const parent = put({ room: moon, rotation: [0, 1, 0, 0] });
    const child = world.spawn(ChildOf(parent), RigidBody, Collider({ shape: 'box' }));
    run(1);
    expect([velocity(bare), velocity(child), position(child)]).toEqual([near([2, 0, 0], 4), near([1, 0, 0], 4), near([-0.5, 0, 0], 1.7)]);
    world.set(moon, Room, { gravity: [-1, 0, 0] });
    run(1);
    expect(velocity(bare)).toEqual(near([0, 0, 0], 4));
  });

  test('answers to impulses, forces and damping as the formulas say', async () => {
    const { world, room, put, run, velocity } = await lab();
    const space = room(WEIGHTLESS);
    const [struck, pushed, damped] = [0, 9, 18].map((y) =>
      put({ room: space, ...box([0, y, 0], [1, 1, 1], { collider: { density: 6 }, body: {} }) }),
    );
    applyImpulse(world, struck, [6, 0, 0], [0, 0.5, 0]);
    applyAngularImpulse(world, struck, [0, 0, 1]);
    world.add(pushed, Force({ force: [12, 0, 0], torque: [0, 1, 0] }));
    world.set(damped, RigidBody, { velocity: [4, 0, 0], damping: 1 });
    run(1);
    expect(world.get(struck, RigidBody)).toMatchObject({ velocity: near([1, 0, 0], 4), angularVelocity: near([0, 0, -2], 4) });
    expect(world.get(pushed, RigidBody)).toMatchObject({ velocity: near([2, 0, 0], 4), angularVelocity: near([0, 1, 0], 4) });
    expect(velocity(damped)[0]).toBeCloseTo(4 / Math.E, 1);
    expect(() => applyImpulse(world, space, [1, 0, 0])).toThrow(expect.objectContaining({ code: 'not-a-body' }));
  });

  test.each([
    ['applyImpulse.impulse', applyImpulse, [{ x: 1, y: 0, z: 0 }]],
    ['applyImpulse.point', applyImpulse, [[1, 0, 0], [0]]],
    ['applyAngularImpulse.impulse', applyAngularImpulse, [[0, Number.NaN, 0]]],
  ])('refuses a bad %s by that name', async (field, apply, vectors) => {
    const { world, put, velocity } = await lab();
    const body = put(box([0, 0, 0], CUBE, moving()));
    expect(() => apply(world, body, ...vectors)).toThrow(expect.objectContaining({ code: 'invalid-value', field }));
    expect(velocity(body)).toEqual([0, 0, 0]);
  });

  test('that is asleep costs no step, and wakes when what it rests on goes', async () => {
    const { world, put, run, position } = await lab();
    const floor = put(FLOOR);
    const [lower, upper] = [0.25, 0.75].map((y) => put(box([0, y, 0], CUBE, moving())));
    run(2);
    expect([isAsleep(world, upper), world.resource(Spaces).restless.size]).toEqual([true, 0]);
    world.despawn(lower);
    run(2);
    expect(position(upper)[1]).toBeCloseTo(0.25, 2);
    teleport(world, floor, { position: [0, -1.5, 0] });
    run(2);
    expect(position(upper)[1]).toBeCloseTo(-0.75, 2);
  });

  test('does not fall asleep while it drifts, turns or starts to fall, however slowly', async () => {
    const { world, room, put, run, position } = await lab();
    const space = room(WEIGHTLESS);
    const drifting = put({ room: space, ...ball([0, 0, 0], 0.2, moving([0.01, 0, 0])) });
    const turning = put({ room: space, ...box([5, 0, 0], CUBE, moving([0, 0, 0], [0, 0.05, 0])) });
    const falling = put({ room: room({ gravity: [0, -0.05, 0] }), ...ball([0, 0, 0], 0.2, moving()) });
    run(4);
    expect([position(drifting), position(falling)]).toEqual([near([0.04, 0, 0], 4), near([0, -0.4, 0], 2)]);
    expect(world.get(turning, Transform).rotation).toEqual(near([0, Math.sin(0.1), 0, Math.cos(0.1)], 4));
  });

  test('that is a triangle mesh slides straight, and as far as a box does', async () => {
    const { world, put, run, position } = await lab();
    put(FLOOR);
    const mesh = put({ position: [0, 0, 0], collider: meshRoom(CUBE), ...moving([2, 0, 0]) });
    const solid = put(box([0, 0.25, 3], CUBE, moving([2, 0, 0])));
    run(2);
    expect(position(mesh)).toEqual(near([position(solid)[0], 0, 0], 2));
    expect(world.get(mesh, Transform).rotation).toEqual(near([0, 0, 0, 1], 2));
    expect(isAsleep(world, mesh)).toBe(true);
  });

  test('rides a kinematic platform, moved by its velocity or by its Transform', async () => {
    const { world, put, run, position } = await lab();
    const [, byHand] = [
      [1, 0, 0],
      [0, 0, 0],
    ].map((velocity, i) => put({ ...box([0, -0.1, 9 * i], [4, 0.2, 4]), body: { type: 'kinematic', velocity }, travels: false }));
    const riders = [0, 9].map((z) => put(box([0, 0.25, z], CUBE, moving([1, 0, 0]))));
    world.set(byHand, Transform, { position: [0, -0.1, 9] });
    run(3, (step) => world.set(byHand, Transform, { position: [(step + 1) / 60, -0.1, 9] }));
    expect(riders.map(position)).toEqual([near([3, 0.25, 0], 1), near([3, 0.25, 9], 1)]);
  });

  test('becomes scenery when it loses its RigidBody, and a body again when it gets one', async () => {
    const { world, put, run, position } = await lab();
    const shelf = put(box([0, 0, 0], [2, 0.2, 2], moving()));
    const cube = put(box([0, 0.35, 0], CUBE, moving()));
    world.remove(shelf, RigidBody);
    run(2);
    expect(position(cube)[1]).toBeCloseTo(0.35, 2);
    world.add(shelf, RigidBody);
    run(1);
    expect(position(cube)[1]).toBeLessThan(-4);
  });

  test.each([
    [
      'a flat hull',
      {
        shape: 'hull',
        points: [
          [0, 0, 0],
          [1, 0, 0],
          [0, 1, 0],
          [1, 1, 0],
        ],
      },
      [1, 1, 1],
    ],
    ['a mesh with a stray corner', { ...CORNERS, triangles: [0, 1, 8] }, [1, 1, 1]],
    ['a box scaled flat', { shape: 'box' }, [1, 0, 1]],
  ])('with %s gives a warning, and the world goes on', async (_, collider, scale) => {
    const { world, put, run, position, warnings } = await lab();
    world.set(put({ collider }), Transform, { scale });
    const cube = put(box([0, 9, 0], CUBE, moving()));
    run(1);
    expect(warnings.map(({ code }) => code)).toEqual(['bad-collider']);
    expect(position(cube)[1]).toBeCloseTo(9 - 9.81 / 2, 1);
  });
});

describe('collision events', () => {
  const pairs = (events) => events.map(({ a, b, isSensor }) => [a, b, isSensor]);

  test('name a compound body once, and end when either is despawned', async () => {
    const { world, put, run, started, ended } = await lab();
    const floor = put(FLOOR);
    const table = put({ position: [0, 0.5, 0], body: {} });
    for (const x of [-1, 1]) world.spawn(ChildOf(table), Transform({ position: [x, 0, 0] }), Collider({ shape: 'box', size: CUBE }));
    run(2);
    expect([pairs(started), ended]).toEqual([[[floor, table, false]], []]);
    world.despawn(table);
    run(0.1);
    expect(pairs(ended)).toEqual([[floor, table, false]]);
  });

  test.each(Object.keys(PLACINGS))('come once for two boxes that cross together, with the far room %s', async (placing) => {
    const plan = { near: [box([0, 0.1, 1.5], [0.8, 0.2, 1], moving([0, 0, -5])), box([0, 0.3, 1.5], [0.4, 0.2, 0.4], moving([0, 0, -5]))] };
    const { run, things, crossed, started, ended } = await hall(plan, PLACINGS[placing]);
    run(2);
    const theirs = (events) => pairs(events).filter(([a, b]) => things.includes(a) && things.includes(b));
    expect([crossed.length, theirs(started), theirs(ended)]).toEqual([2, [[...things, false]], []]);
  });

  test('name a wall beyond the portal, and sensors on both sides, once each and only while the body is there', async () => {
    const sensor = (z) => box([0, 1, z], [1, 1, 0.2], { collider: { sensor: true } });
    const plan = {
      near: [box([0, 1, 2], [0.2, 0.2, 2], moving([0, 0, -1])), sensor(0.5)],
      far: [sensor(-0.5), box([0, 1, -2.6], [2, 2, 0.2])],
      gravity: [0, 0, 0],
    };
    const { run, things, started, ended } = await hall({ ...plan, nearOnly: [sensor(-0.5)], farOnly: [sensor(0.5)] }, PLACINGS.turned);
    const [pole, before, beyond, wall] = things;
    run(1.3);
    expect(pairs(started)).toEqual([[before, pole, true]]);
    run(0.3);
    expect(pairs(started).slice(1)).toEqual([[beyond, pole, true]]);
    run(2.4);
    expect([pairs(started).slice(2), pairs(ended)[0]]).toEqual([[[pole, wall, false]], [before, pole, true]]);
  });

  test('do not come from another room at the same coordinates', async () => {
    const { room, put, run, started } = await lab();
    const [one, two] = [room(WEIGHTLESS), room(WEIGHTLESS)];
    put({ room: one, ...box([0, 0, 0], [4, 4, 4], { collider: { sensor: true } }) });
    put({ room: two, ...ball([0, 0, 0], 1, moving([1, 0, 0])) });
    run(1);
    expect(started).toEqual([]);
  });
});

describe('a joint', () => {
  test('hangs a pendulum from any entity, with the period that its length gives', async () => {
    const { world, put, run, position } = await lab();
    const bob = put(ball([0.2, -Math.sqrt(0.96), 0], 0.02, moving()));
    world.spawn(Joint({ type: 'ball', a: bob, b: put({}), anchor: [-0.2, Math.sqrt(0.96), 0] }));
    run(Math.PI / Math.sqrt(9.81));
    expect(position(bob)[0]).toBeCloseTo(-0.2, 2);
  });

  test('drives a hinge by its motor up to its limit', async () => {
    const { world, room, put, run } = await lab();
    const space = room(WEIGHTLESS);
    const door = put({ room: space, ...box([0, 0, 0], [1, 2, 0.1], moving()) });
    world.add(door, Joint({ type: 'hinge', a: door, b: put({ room: space }), motorSpeed: 1, limits: [-1, 1] }));
    const angle = () => 2 * Math.asin(world.get(door, Transform).rotation[1]);
    run(0.5);
    expect(angle()).toBeCloseTo(-0.5, 1);
    run(2);
    expect(angle()).toBeCloseTo(-1, 1);
  });

  describe.each([
    ['fixed', {}],
    ['kinematic', { body: { type: 'kinematic' }, travels: false }],
  ])('on a post that is %s', (_, kind) => {
    const post = box([-0.55, 1.1, 0.3], [0.1, 2, 0.2], kind);
    const door = box([0, 1.1, 0.3], [1, 2, 0.1], moving([0, 0, -0.5], [0, 1, 0]));

    async function swing(placing, collide, far = []) {
      const scene = await hall({ near: [door, post], far }, placing);
      const [a, b] = scene.things;
      const joint = scene.world.spawn(Joint({ type: 'hinge', a, b, anchor: [-0.5, 0, 0], collide }));
      scene.run(1);
      return { ...scene, joint, end: scene.where(a) };
    }

    test.each([undefined, PLACINGS.turned])('lets a door swing through it unless they are to collide (%#)', async (placing) => {
      expect((await swing(placing, false)).end).toEqual(near([0.5 * Math.cos(1) - 0.5, 1.1, 0.3 - 0.5 * Math.sin(1)], 1.7));
      expect((await swing(placing, true)).end).toEqual(near([0, 1.1, 0.3], 1));
    });

    test('leaves the door solid to everything else, and to the post once the joint has gone', async () => {
      const { world, run, things, where, joint, started } = await swing(undefined, false, [box([-0.1, 0.25, -0.5], CUBE, moving())]);
      const [a, post, crate] = things;
      const hasMet = (other) => started.some((pair) => pair.a === a && pair.b === other);
      expect([hasMet(crate), hasMet(post)]).toEqual([true, false]);
      world.despawn(joint);
      run(0.3);
      expect(hasMet(post)).toBe(true);
      expect(where(a)[1]).toBeGreaterThan(0.98);
    });
  });

  test('holds a rope through a portal, and breaks once when the portal closes', async () => {
    const scene = await hall(
      { near: [ball([0, 1, 1], 0.1, moving([0, 0, -2])), { position: [0, 1, 2] }], gravity: [0, 0, 0] },
      PLACINGS['a tenth the size'],
    );
    const { world, run, things, where, portal, broken } = scene;
    const joint = world.spawn(Joint({ type: 'rope', a: things[0], b: things[1], otherAnchor: [0, 0, 0], length: 5 }));
    let farthest = 0;
    run(3, () => {
      farthest = Math.min(farthest, where(things[0])[2]);
    });
    expect(farthest).toBeCloseTo(-3, 1);
    world.set(portal[0], Aperture, { open: false });
    run(0.5);
    expect([broken, world.has(joint, Joint)]).toEqual([[{ joint }], false]);
  });

  test('with no body to hold gives a warning', async () => {
    const { world, put, run, warnings } = await lab();
    world.spawn(Joint({ a: put({}), b: put({}) }));
    run(0.1);
    expect(warnings.map(({ code }) => code)).toEqual(['bad-joint']);
  });
});

test('replacing one body with another, over and over, leaves nothing behind in the solver', async () => {
  const { world, put, run } = await lab();
  put(FLOOR);
  let crate = put(box([0, 0.25, 0], CUBE, moving()));
  const bytesAfter = (seconds) => {
    run(seconds, () => {
      world.despawn(crate);
      crate = put(box([0, 0.25, 0], CUBE, moving()));
    });
    return [...world.resource(Spaces).byRoom.values()].map(({ physics }) => physics.takeSnapshot().length);
  };
  expect(bytesAfter(1)).toEqual(bytesAfter(1));
});

test('the same scene gives the same state hash on every run, and a nudge changes it', async () => {
  async function hashOf(nudge) {
    const heap = Array.from({ length: 12 }, (_, i) =>
      box([(i % 3) * 0.3 - 0.3, 0.3 + i * 0.15, 1 + (i % 4) * 0.6], [0.25, 0.25, 0.25], moving([nudge, 0, -5], [i, 1, 0])),
    );
    const { world, run, crossed } = await hall({ near: heap }, PLACINGS['on its side']);
    run(2);
    expect(crossed.length).toBeGreaterThan(5);
    return stateHash(world);
  }
  const hashes = [await hashOf(0), await hashOf(0), await hashOf(1e-4)];
  expect(hashes[1]).toBe(hashes[0]);
  expect(hashes[2]).not.toBe(hashes[0]);
});
