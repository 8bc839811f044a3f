import { Aperture, ChildOf, Collider, Force, isAsleep, Joint, roll, Transform, yaw } from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { ball, box, doorway, hall, moving, near, PLACINGS, race } from './fixture.ts';

const CUBE = [0.5, 0.5, 0.5];
const PEBBLE = [0.1, 0.1, 0.1];
const WEDGE = {
  shape: 'hull',
  points: [
    [-0.3, 0, -0.3],
    [0.3, 0, -0.3],
    [-0.3, 0, 0.3],
    [0.3, 0, 0.3],
    [0, 0.3, 0],
  ],
};
const rolling = ball([0, 0.2, 2], 0.2, moving([0, 0, -2], [-10, 0, 0]));
const SOLID_WALLS = { nearOnly: [box([0, 1, -0.5], [10, 6, 1])], farOnly: [box([0, 1, 0.5], [10, 6, 1])] };
const ramp = (z, length) => box([0, -0.1, z], [3, 0.2, length]);
const bouncy = (z, speed = 0) => ball([0, 1, z], 0.2, { collider: { restitution: 1 }, ...moving([0, 0, speed]) });
const BRIDGE = {
  near: [box([0, 0.55, 0.25], [0.4, 0.1, 2], moving()), box([0, 0.25, 1.1], [0.6, 0.5, 0.4], moving())],
  far: [box([0, 0.25, -0.6], [0.6, 0.5, 0.4], moving())],
};

/** Each is a plan, seconds to run, the millimetres by which it may stray from its twin, and the z between which its first body ends. */
const SCENES = {
  'a ball rolls through': [{ near: [rolling] }, 2, 2, [-2.1, -1.9]],
  'a ball rolls through solid walls that the portal is flush on': [{ near: [rolling], ...SOLID_WALLS }, 2, 2, [-2.1, -1.9]],
  'a box slides over the sill of solid walls': [
    { near: [box([0, 0.25, 1], CUBE, moving([0, 0, -5]))], ...SOLID_WALLS },
    2,
    5,
    [-1.7, -1.4],
  ],
  'a spinning box slides through a doorway': [
    { near: [box([0, 0.25, 1], CUBE, moving([0, 0, -5], [0, 3, 0])), ...doorway(1)], far: doorway(-1) },
    2,
    10,
    [-2, -1],
  ],
  'a hull slides through': [{ near: [{ position: [0, 0, 1], collider: WEDGE, ...moving([0, 0, -4]) }] }, 2, 10, [-1, -0.4]],
  'a capsule rolls through': [
    {
      near: [
        {
          position: [0, 0.2, 1],
          rotation: roll(Math.PI / 2),
          collider: { shape: 'capsule', radius: 0.2, height: 1 },
          ...moving([0, 0, -1], [-5, 0, 0]),
        },
      ],
    },
    2,
    10,
    [-1.1, -0.9],
  ],
  'a pole goes in at a slant, with its middle outside the outline': [
    { near: [box([1.9, 0.1, 1.6], [0.1, 0.2, 4], { rotation: yaw(0.9), ...moving([-3.9, 0, -3.1]) })], ...SOLID_WALLS },
    2,
    10,
    [-0.2, 0.2],
  ],
  'a plank bridges two blocks': [
    {
      near: [box([0, 0.55, 0.25], [0.4, 0.1, 2], moving()), box([0, 0.25, 1.1], [0.6, 0.5, 0.3])],
      far: [box([0, 0.25, -0.6], [0.6, 0.5, 0.3])],
    },
    3,
    1,
    [0.24, 0.26],
  ],
  'a stack stands on the sill': [
    { near: [0, 1].map((i) => box([0, 0.25 + i / 2, 0.1 - i * 0.05], CUBE, moving())), far: [box([0, 1.25, -0.02], CUBE, moving())] },
    3,
    2,
    [0.09, 0.11],
  ],
  'a plank rams a box beyond': [
    { near: [box([0, 0.1, 1.3], [0.4, 0.2, 2], moving([0, 0, -4]))], far: [box([0, 0.25, -0.8], CUBE, moving())] },
    2,
    10,
    [0, 0.4],
  ],
  'a box beyond rams a sleeping plank': [
    { near: [box([0, 0.1, 0.3], [0.4, 0.2, 2], moving())], far: [box([0, 0.15, -5], [0.5, 0.3, 0.5], moving([0, 0, 8]))] },
    3,
    20,
    [0.35, 1.5],
  ],
  // No two of their edges are level, or rounding would choose the points of contact.
  'a plank passes a blow from one side to the other': [
    {
      near: [box([0, 1, 0.3], [0.4, 0.3, 2], moving()), box([0, 1, 2], [0.6, 0.5, 1], moving([0, 0, -5]))],
      far: [box([0, 1, -0.96], CUBE, moving())],
      gravity: [0, 0, 0],
    },
    0.6,
    1,
    [-1.2, -0.9],
  ],
  'a ball in the doorway passes on a bounce': [
    { near: [bouncy(1.5, -3), bouncy(0.05)], far: [bouncy(-0.36)], gravity: [0, 0, 0] },
    1,
    1,
    [0, 1],
  ],
  'a row of crates is pushed through': [
    {
      near: [0, 1, 2, 3].map((i) =>
        box([0, 0.25, 0.4 + i / 2], CUBE, i < 3 ? moving() : { body: { type: 'kinematic', velocity: [0, 0, -1] } }),
      ),
    },
    2,
    2,
    [-1.7, -1.5],
  ],
  'a ball bounces off a wall just past the exit': [
    {
      near: [ball([0, 1.2, 2], 0.3, { collider: { restitution: 1 }, ...moving([0, 0, -3]) })],
      far: [box([0, 1.2, -0.3], [3, 3, 0.2], { collider: { restitution: 1 } })],
      gravity: [0, 0, 0],
    },
    1.5,
    2,
    [2, 3],
  ],
  'a bullet hits a wall just past the exit': [
    { near: [ball([0, 1.2, 3], 0.05, moving([0, 0, -300]))], far: [box([0, 1.2, -0.35], [3, 3, 0.1])], gravity: [0, 0, 0] },
    0.3,
    10,
    [-0.3, -0.2],
  ],
  'a bullet hits a box just past the exit': [
    { near: [ball([0, 1.2, 3], 0.1, moving([0, 0, -200]))], far: [box([0, 1.2, -0.8], [1, 1, 1], moving())], gravity: [0, 0, 0] },
    0.3,
    30,
    [-1, -0.2],
  ],
  // Crossing makes its contacts anew, while the twin's linger on the edge and give it 2 cm/s upwards.
  'a box tips off a sill with no floor beyond': [
    { near: [box([0, 0.25, 0.6], CUBE, moving([0, 0, -3])), ramp(1, 2)], far: [box([0, -1.1, -3], [6, 0.2, 6])], floors: false },
    0.6,
    25,
    [-1, -0.1],
  ],
  'a plank rides a lift that is beyond': [
    {
      near: [box([0, 0.25, 0.1], [0.4, 0.1, 2], moving())],
      far: [box([0, 0.1, -0.7], [1, 0.2, 0.6], { body: { type: 'kinematic', velocity: [0, 0.3, 0] }, travels: false })],
    },
    1.5,
    10,
    [-0.1, 0.3],
  ],
  'a kinematic traveler pushes a box beyond': [
    {
      near: [box([0, 0.3, 1.2], [0.4, 0.4, 2], { body: { type: 'kinematic', velocity: [0, 0, -1] } })],
      far: [box([0, 0.25, -0.5], CUBE, moving())],
    },
    2,
    15,
    [-0.81, -0.79],
  ],
  'a steady force drives a box through': [
    { near: [box([0, 0.25, 1], CUBE, { ...moving(), also: Force({ force: [0, 0, -800] }) })] },
    1.5,
    10,
    [-1, -0.4],
  ],
};

describe.each(Object.entries(PLACINGS))('with the far room %s', (_, placing) => {
  test.each(Object.entries(SCENES))('%s', async (_, [plan, seconds, millimetres, [least, most]]) => {
    const { apart, ends } = await race(plan, placing, seconds);
    expect(ends[0][2]).toSatisfy((z) => z > least && z < most);
    expect(apart * 1000).toBeLessThan(millimetres);
  });

  test('a plank bridges two loose blocks, falls asleep, and is heard to touch each once', async () => {
    const { cut, apart } = await race(BRIDGE, placing, 2);
    expect(apart).toBeLessThan(0.001);
    expect(isAsleep(cut.world, cut.things[0])).toBe(true);
    expect(cut.started.filter(({ a, b }) => a === cut.things[0] || b === cut.things[0])).toHaveLength(2);
    expect(cut.ended).toEqual([]);
  });

  test('the blocks under a plank stay put when the portal closes', async () => {
    const { world, run, portal, things, where } = await hall(BRIDGE, placing);
    run(1);
    world.set(portal[0], Aperture, { open: false });
    run(1);
    expect(things.slice(1).map(where)).toEqual([near([0, 0.25, 1.1], 1.7), near([0, 0.25, -0.6], 1.7)]);
  });

  // So many are not gathered into one solver. The plank's mass is shared instead, and the blow takes some steps to pass.
  test('a plank passes a blow between two heaps, and momentum is kept', async () => {
    const row = (z) => Array.from({ length: 18 }, (_, i) => box([(i % 6) * 0.15 - 0.375, 0.85 + Math.floor(i / 6) * 0.15, z], PEBBLE));
    const plan = {
      near: [box([0, 1, 0.3], [1, 0.5, 2], moving()), ...row(1.5).map((pebble) => ({ ...pebble, ...moving([0, 0, -5]) }))],
      far: row(-0.76).map((pebble) => ({ ...pebble, ...moving() })),
      gravity: [0, 0, 0],
    };
    const { run, things, speed } = await hall(plan, placing);
    run(0.2);
    const [plank, ...pebbles] = things.map((thing) => speed(thing)[2]);
    expect(pebbles.reduce((sum, pebble) => sum + pebble, 1000 * plank)).toBeCloseTo(18 * -5, 0);
    expect(Math.max(...pebbles.slice(18))).toBeLessThan(-0.07);
  });

  test('a compound body slides through', async () => {
    const addMast = ({ world, things }) =>
      world.spawn(ChildOf(things[0]), Transform({ position: [0.2, 0.5, 0.3] }), Collider({ shape: 'sphere', radius: 0.15 }));
    const { apart, ends } = await race({ near: [box([0, 0.1, 1], [0.8, 0.2, 1], moving([0, 0, -4.5]))] }, placing, 2, addMast);
    expect(ends[0][2]).toBeLessThan(-0.8);
    expect(apart).toBeLessThan(0.01);
  });

  test.each(['hinge', 'fixed', 'ball', 'slider', 'rope', 'spring'])('two boxes with a %s joint cross as one thing', async (type) => {
    const plan = {
      near: [box([0, 0.15, 1], [0.4, 0.3, 0.5], moving([0, 0, -7])), box([0, 0.15, 1.8], [0.4, 0.3, 0.5], moving([0, 0, -5]))],
    };
    const anchors =
      type === 'rope' || type === 'spring' ? { otherAnchor: [0, 0, 0], length: 0.8 } : { anchor: [0, 0, 0.4], axis: [1, 0, 0] };
    const tie = ({ world, things: [a, b] }) => world.spawn(Joint({ type, a, b, ...anchors, stiffness: 4000, damping: 200 }));
    const { apart, ends, cut } = await race(plan, placing, 2, tie);
    expect(ends[1][2]).toBeLessThan(-1);
    expect(ends[1][2] - ends[0][2]).toBeCloseTo(0.8, 0);
    expect(apart).toBeLessThan(0.02);
    expect(cut.crossed).toHaveLength(2);
    expect(cut.broken).toEqual([]);
  });

  test('a chain is hauled through link by link', async () => {
    const links = [0, 1, 2, 3, 4].map((i) => box([0, 0.1, 0.5 + 0.6 * i], [0.3, 0.2, 0.4], moving()));
    const { apart, ends } = await race({ near: links }, placing, 2.5, ({ world, things }) => {
      world.add(things[0], Force({ force: [0, 0, -800] }));
      for (let i = 1; i < 5; i++)
        world.spawn(Joint({ type: 'hinge', a: things[i - 1], b: things[i], anchor: [0, 0, 0.3], axis: [0, 1, 0] }));
    });
    expect(ends[4][2]).toBeLessThan(-1);
    expect(apart).toBeLessThan(0.05);
  });
});
