import {
  App,
  ChildOf,
  Collider,
  castRay,
  castShape,
  Interior,
  isAsleep,
  link,
  overlap,
  RigidBody,
  roomOf,
  Transform,
  Traveler,
  teleport,
  yaw,
} from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { refusal } from '../ecs/refusal.ts';
import { ABOUT_FACE, near, scene } from './fixture.ts';

const BEAD = { shape: 'sphere', radius: 0.05 };
const AHEAD = [0, 0, -1];
const CUBE = [1, 1, 1];
const TURNED = { position: [7, -3, 2], rotation: yaw(1), scale: 2 };

describe.each([
  ['castRay', castRay, 0],
  ['castShape', (world, options) => castShape(world, { shape: BEAD, ...options }), BEAD.radius],
])('%s', (name, cast, radius) => {
  test('it gives a segment a room, and measures in the first room', async () => {
    const { world, cut } = await scene();
    const { here, there, entry, exit } = cut(TURNED);
    const crate = there.box([0, 0, -3], CUBE);
    const { hit, distance, segments, hops, through } = cast(world, here.ray([0.2, 0, 2], AHEAD));
    expect(hit).toMatchObject({ entity: crate, body: crate, room: there.entity });
    expect([...hit.point, ...hit.normal]).toEqual(near([...there.map.point([0.2, 0, -2.5]), ...there.map.direction([0, 0, 1])], 2));
    expect(distance).toBeCloseTo(4.5 - radius, 3);
    expect(hops).toEqual([{ entry, exit }]);
    expect(segments.map(({ room }) => room)).toEqual([here.entity, there.entity]);
    expect([...segments[0].to, ...segments[1].from]).toEqual(near([0.2, 0, 0, ...there.map.point([0.2, 0, 0])]));
    expect(through.scale).toBeCloseTo(2);
    expect(cast(world, { ...here.ray([0.2, 0, 2], AHEAD), maxDistance: 4.4 })).toMatchObject({ hit: null, distance: 4.4 });
  });

  test('between two facing portals it ends at the hop limit, or when its length runs out', async () => {
    const { world, room, join } = await scene();
    const hall = room({}, Interior({ size: [4, 4, 4] }));
    join(hall.aperture({ position: [0, 2, -2] }), hall.aperture({ position: [0, 2, 2], rotation: ABOUT_FACE }));
    const outcome = (options) => {
      const { hit, hops, segments, distance } = cast(world, { ...hall.ray([0, 2, 0], AHEAD), ...options });
      return [hit, hops.length, segments.length, distance];
    };
    expect(outcome({})).toEqual([null, 16, 17, expect.closeTo(66)]);
    expect(outcome({ maxHops: 0 })).toEqual([null, 0, 1, expect.closeTo(2)]);
    expect(outcome({ maxDistance: 11 })).toEqual([null, 3, 4, 11]);
    expect(outcome({ maxDistance: 0 })).toEqual([null, 0, 1, 0]);
  });

  test('a flush ellipse opens its outline and not its corners', async () => {
    const { world, cut } = await scene();
    const { here, there } = cut(TURNED, { shape: 'ellipse' });
    const wall = here.box([0, 0, -0.1], [8, 8, 0.2]);
    there.box([0, 0, 0.1], [8, 8, 0.2]);
    expect(cast(world, here.ray([0.6, 0.6, 2], AHEAD)).hit).toBeNull();
    expect(cast(world, here.ray([0.8, 0.8, 2], AHEAD)).hit.entity).toBe(wall);
  });

  test('an aperture is not there from behind, nor a window for matter', async () => {
    const { world, cut } = await scene();
    const [door, window] = [cut(), cut({}, {}, { viewOnly: true })];
    expect(cast(world, door.here.ray([0, 0, -1], [0, 0, 1])).hops).toEqual([]);
    expect(cast(world, window.here.ray([0, 0, 1], AHEAD)).hops).toEqual([]);
    expect(castRay(world, { ...window.here.ray([0, 0, 1], AHEAD), windows: true }).hops).toHaveLength(1);
  });

  test.each([0, 300])('after %i steps a straddler is hit on either side, and never in its ghost half', async (steps) => {
    const { world, cut, step } = await scene();
    const { here, there } = cut(TURNED);
    const plank = here.box([0, 0, 0.2], [0.4, 0.4, 2], RigidBody, Traveler);
    step(steps);
    const across = (half, z) => cast(world, half.ray([3, 0, z], [-1, 0, 0])).hit;
    expect(across(here, 0.5)).toMatchObject({ body: plank, room: here.entity });
    expect(across(there, -0.5)).toMatchObject({ body: plank, room: there.entity });
    expect([across(here, -0.5), across(there, 0.5)]).toEqual([null, null]);
    expect(isAsleep(world, plank)).toBe(steps > 0);
    expect(cast(world, here.ray([0, 0, -3], [0, 0, 1])).distance).toBeCloseTo(3 - radius, 3);
  });

  test('it meets what was spawned, teleported or despawned a moment ago', async () => {
    const { world, room, step } = await scene();
    const [hall, yard] = [room(), room()];
    const distanceIn = (where) => cast(world, { ...where.ray([0, 0, 0], AHEAD), maxDistance: 20 });
    for (const rest of [[], RigidBody, RigidBody({ type: 'kinematic' })]) {
      const crate = hall.box([0, 0, -3], CUBE, rest);
      expect(distanceIn(hall).distance).toBeCloseTo(2.5 - radius, 3);
      step(2);
      teleport(world, crate, { position: [0, 0, -9] });
      expect(distanceIn(hall).distance).toBeCloseTo(8.5 - radius, 3);
      teleport(world, crate, { room: yard.entity });
      expect([distanceIn(hall).hit, distanceIn(yard).hit.body]).toEqual([null, crate]);
      step();
      world.despawn(crate);
      expect(distanceIn(yard).hit).toBeNull();
    }
  });

  test.each([3, 40])('it finds a body where it is after each step of a crossing at %i m/s', async (speed) => {
    const { world, cut, step } = await scene();
    const { here, there } = cut(TURNED);
    const crate = here.box([0, 0, 1.51], CUBE, RigidBody({ velocity: [0, 0, -speed] }), Traveler);
    for (let i = 1; i <= 180 / speed; i++) {
      step();
      const z = 1.51 - (speed * i) / 60;
      expect(cast(world, here.ray([0, 0, 5], AHEAD)).distance).toBeCloseTo(4.5 - z - radius, 3);
      expect(cast(world, here.ray([0, 0, 5], AHEAD)).hit.body).toBe(crate);
      expect(castRay(world, there.ray([0, 0, -5], [0, 0, 1])).distance / 2).toBeCloseTo(4.5 + z, 3);
      const side = cast(world, (z > 0 ? here : there).ray([3, 0, z], [-1, 0, 0]));
      expect(side.hit?.body).toBe(crate);
    }
    expect(roomOf(world, crate)).toBe(there.entity);
  });

  test('filters pass over sensors, families and whatever `where` turns down', async () => {
    const { world, room } = await scene();
    const hall = room();
    const sensor = hall.put({ position: [0, 0, -2] }, Collider({ sensor: true }));
    const cart = hall.put({ position: [0, 0, -4] }, RigidBody);
    const wheel = world.spawn(ChildOf(cart), Transform, Collider);
    const wall = hall.box([0, 0, -6], CUBE);
    const hitBy = (filter) => cast(world, { ...hall.ray([0, 0, 0], AHEAD), ...filter }).hit;
    expect(hitBy({})).toMatchObject({ entity: wheel, body: cart });
    expect(hitBy({ sensors: true }).entity).toBe(sensor);
    expect(hitBy({ ignore: [cart] }).entity).toBe(wall);
    expect(hitBy({ where: (entity) => entity !== wheel }).entity).toBe(wall);
    expect(hitBy({ where: (entity) => entity === hitBy({ ignore: [cart] }).entity }).entity).toBe(wall);
    expect(() => hitBy({ where: () => JSON.parse('{') })).toThrow(SyntaxError);
    expect(hitBy({}).entity).toBe(wheel);
  });

  test('one that starts inside something meets it at once', async () => {
    const { world, room } = await scene();
    const hall = room();
    const crate = hall.box([0, 0, -0.2], CUBE);
    const { hit, distance } = cast(world, hall.ray([0, 0, 0], AHEAD));
    expect([hit.entity, distance, Math.hypot(...hit.normal)]).toEqual([crate, 0, expect.closeTo(1)]);
  });

  test.each([{ direction: [0, 0, 0] }, { origin: [0, 0] }, { maxDistance: Infinity }, { maxHops: -1 }, { room: 'hall' }, { ignore: 3 }])(
    'it refuses %o',
    async (slip) => {
      const { world } = await scene();
      const error = refusal(() => cast(world, { room: null, origin: [0, 0, 0], direction: AHEAD, ...slip }));
      expect(error).toMatchObject({ code: 'invalid-value', field: `${name}.${Object.keys(slip)[0]}` });
    },
  );

  test('it says so when the world has no physics', () => {
    const { world } = new App({ maxEntities: 16 });
    expect(refusal(() => cast(world, { room: null, origin: [0, 0, 0], direction: AHEAD })).code).toBe('no-physics');
  });
});

test('nothing is sensed across rooms that overlap', async () => {
  const { world, room, step } = await scene();
  const [hall, yard] = [room(), room()];
  const things = [yard.box([0, 0, -2], CUBE), yard.box([0, 0, -4], CUBE, RigidBody), yard.put({}, Collider({ sensor: true }))];
  step();
  for (const where of [hall.entity, null]) {
    const ray = { room: where, origin: [0, 0, 2], direction: AHEAD, sensors: true };
    expect([castRay(world, ray).hit, castShape(world, { ...ray, shape: BEAD }).hit]).toEqual([null, null]);
    expect(overlap(world, { room: where, position: [0, 0, 0], shape: { shape: 'sphere', radius: 9 }, sensors: true })).toEqual([]);
  }
  expect(overlap(world, { ...yard.at([0, 0, 0]), shape: { shape: 'sphere', radius: 9 }, sensors: true })).toEqual(things);
});

test('overlap names a straddler once, and leaves out its ghost half', async () => {
  const { world, cut } = await scene();
  const { here, there } = cut(TURNED);
  const plank = here.box([0, 0, 0.2], [0.4, 0.4, 2], RigidBody, Traveler);
  const round = (half, z, radius) => overlap(world, { ...half.at([0, 0, z]), shape: { shape: 'sphere', radius } });
  expect([round(here, 0.1, 0.5), round(there, -0.5, 0.1)]).toEqual([[plank], [plank]]);
  expect([round(here, -0.5, 0.1), round(there, 0.5, 0.1)]).toEqual([[], []]);
});

test('a blast reaches through a doorway from off to one side, and past one that stands free', async () => {
  const { world, cut } = await scene();
  const { here, there } = cut(TURNED);
  const [beyond, behind] = [there, here].map((half) => half.box([0, 0, -1], CUBE, RigidBody));
  const beside = here.box([3.5, 0, -1], CUBE, RigidBody);
  there.box([0, 0, 1], CUBE, RigidBody);
  const blast = (position, radius) => overlap(world, { ...here.at(position), shape: { shape: 'sphere', radius } });
  expect(blast([0, 0, 1], 5)).toEqual([beyond, beside]);
  expect(blast([-1.2, 0, 1], 2.5)).toEqual([beyond]);
  expect(blast([0, 0, -3], 3.5)).toEqual([behind, beside]);
});

test('shapes are checked', async () => {
  const { world } = await scene();
  const fieldOf = (shape) => refusal(() => overlap(world, { room: null, position: [0, 0, 0], shape })).field;
  expect(
    [undefined, { radius: 1 }, { shape: 'sphere' }, { shape: 'cone' }, { shape: 'sphere', radius: 0 }, { shape: 'box', width: 1 }].map(
      fieldOf,
    ),
  ).toEqual([
    'overlap.shape',
    'overlap.shape.shape',
    'overlap.shape.radius',
    'overlap.shape.shape',
    'overlap.shape.radius',
    'overlap.shape.width',
  ]);
});

test('a shape comes out of a one-way link whose exit is flush on a wall', async () => {
  const { world, cut } = await scene();
  const { here, there, entry, exit } = cut(TURNED);
  link(world, entry, exit, { oneWay: true });
  there.box([0, 0, 0.5], [9, 9, 1]);
  const crate = there.box([0, 0, -3], CUBE);
  expect(castShape(world, { shape: { shape: 'sphere', radius: 0.3 }, ...here.ray([0, 0, 2], AHEAD) }).hit.entity).toBe(crate);
});
