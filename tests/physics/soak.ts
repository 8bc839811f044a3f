import { Aperture, Interior, link, RigidBody, roomOf, Transform, Traveler, teleport, unlink, yaw } from 'transom-engine';
import { ball, box, DOWN, lab, meshRoom, similarity, UP } from './fixture.ts';

const [SIDE, HEIGHT] = [8, 5];
const RUSH_STEPS = 50;

function seeded(seed) {
  let state = seed;
  return (low = 0, high = 1) => {
    state = (state * 48271) % 2147483647;
    return low + ((high - low) * state) / 2147483647;
  };
}

/** Three closed rooms, each with two portals on its walls, floor or ceiling, and bodies of each shape to throw through them. */
export async function soak(seed, steps, eachStep = () => {}) {
  const scene = await lab();
  const { world, put, app } = scene;
  const random = seeded(seed);
  const pick = (list) => list[Math.floor(random(0, list.length))];
  const rooms = [scene.room(), scene.room(), scene.room()];
  for (const room of rooms.slice(0, 2)) world.add(room, Interior({ size: [SIDE, HEIGHT, SIDE], thickness: 0.5 }));
  put({ room: rooms[2], collider: meshRoom([SIDE, HEIGHT, SIDE]) });

  /** The two apertures of a room keep to their own halves of it, and so never overlap. */
  function anySpot(side) {
    const [x, y, z] = [side * random(1.3, 2.7), pick([1, random(1, 3.5)]), random(-2.5, 2.5)];
    return pick([
      { position: [x, 0, z], rotation: UP },
      { position: [x, HEIGHT, z], rotation: DOWN },
      { position: [x, y, -SIDE / 2], rotation: yaw(0) },
      { position: [x, y, SIDE / 2], rotation: yaw(Math.PI) },
      { position: [(side * SIDE) / 2, y, z], rotation: yaw((-side * Math.PI) / 2) },
    ]);
  }
  const ends = rooms.flatMap((room) =>
    [1, -1].map((side) => ({ side, entity: put({ room, ...anySpot(side), also: Aperture({ width: 2, height: 2 }) }) })),
  );
  for (let i = 0; i < ends.length; i += 2) link(world, ends[i + 1].entity, ends[(i + 2) % ends.length].entity);

  const shapes = [
    box([0, 0, 0], [0.5, 0.5, 0.5]),
    ball([0, 0, 0], 0.25),
    box([0, 0, 0], [0.3, 0.2, 1.4]),
    { collider: { shape: 'capsule', radius: 0.2, height: 1 } },
    {
      collider: {
        shape: 'hull',
        points: [
          [-0.4, -0.2, -0.3],
          [0.4, -0.2, -0.3],
          [0, -0.2, 0.5],
          [0, 0.4, 0],
        ],
      },
    },
  ];
  const bodies = rooms.flatMap((room) =>
    [0, 1, 2].map((i) => put({ ...pick(shapes), room, position: [2 * i - 2, 1, 0], body: { damping: 0.2, angularDamping: 0.2 } })),
  );

  function throwOne() {
    const body = pick(bodies);
    const from = scene.position(body);
    const target = scene.position(pick(ends.filter(({ entity }) => roomOf(world, entity) === roomOf(world, body))).entity);
    const speed = pick([random(2, 8), random(8, 30)]) / (Math.hypot(...target.map((lane, i) => lane - from[i])) + 0.1);
    const velocity = target.map((lane, i) => (lane - from[i]) * speed + random(-1, 1) + (i === 1 ? 2 : 0));
    world.set(body, RigidBody, { velocity, angularVelocity: [random(-6, 6), random(-6, 6), random(-6, 6)] });
  }

  /** Rapier's buffers stay as large as a room's busiest step made them, so the run opens by sending every body at each aperture in turn. */
  function rushAt({ entity }) {
    const pose = similarity({ position: scene.position(entity), rotation: world.get(entity, Transform).rotation });
    bodies.forEach((body, i) => {
      const position = pose.point([0.6 * ((i % 3) - 1), 0.6 * (Math.floor(i / 3) - 1), 0.8]);
      teleport(world, body, { room: roomOf(world, entity), position, rotation: pose.rotation });
      world.set(body, RigidBody, { velocity: pose.direction([0, 0, -4]) });
    });
  }

  function upsetOne() {
    const [end, other] = [pick(ends), pick(ends)];
    const [x, y, z] = scene.position(end.entity);
    pick([
      () => teleport(world, end.entity, anySpot(end.side)),
      () => world.set(end.entity, Transform, { position: Math.abs(z) < 2.5 ? [x, y, z * 0.9] : [end.side * 2, y, z] }),
      () => end !== other && link(world, end.entity, other.entity, { oneWay: random() < 0.2 }),
      () => end !== other && link(world, end.entity, other.entity),
      () => world.set(end.entity, Aperture, { open: random() < 0.8 }),
      () => random() < 0.2 && unlink(world, end.entity),
    ])();
  }

  function faultOf(body) {
    const { position, rotation } = world.get(body, Transform);
    const { velocity, angularVelocity } = world.get(body, RigidBody);
    const numbers = [...position, ...rotation, ...velocity, ...angularVelocity, world.get(body, Traveler).scale];
    if (!numbers.every(Number.isFinite)) return 'NaN';
    const [x, y, z] = position;
    // Its middle may be knocked into a wall for a moment, but never further than this.
    return Math.max(Math.abs(x) - SIDE / 2, Math.abs(z) - SIDE / 2, -y, y - HEIGHT) > 0.7 ? 'lost' : undefined;
  }

  let crossings = 0;
  for (let step = 1; step <= steps; step++) {
    const rushed = ends[(step - 1) / RUSH_STEPS];
    if (rushed) rushAt(rushed);
    if (random() < 0.05) throwOne();
    if (random() < 0.015) upsetOne();
    app.update();
    crossings += scene.crossed.splice(0).length;
    scene.started.length = scene.ended.length = 0;
    for (const body of bodies)
      if (faultOf(body)) return { crossings, fault: { step, body, kind: faultOf(body), position: scene.position(body) } };
    eachStep(step, scene, bodies, ends);
  }
  return { crossings, warnings: scene.warnings };
}
