import fc from 'fast-check';
import { Aperture, Collider, castRay, fitPortal, Interior, PortalLink, RigidBody, Transform, teleport, yaw } from 'transom-engine';
import { expect, test } from 'vitest';
import { refusal } from '../ecs/refusal.ts';
import { ABOUT_FACE, always, anyPoint, anyRotation, between, near, scene, shell, similarity } from './fixture.ts';

const DOOR = { width: 1, height: 2 };
const HALL = [
  [-3, 0, -3],
  [3, 4, 3],
];
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const axesOf = ({ rotation }) => ({
  top: [...similarity({ rotation }).direction([0, 1, 0])],
  front: [...similarity({ rotation }).direction([0, 0, 1])],
});

/** Shoots at (x, y) on a wall that faces +Z. */
function shoot(world, room, [x, y], options = {}) {
  const { hit } = castRay(world, room.ray([x, y, 1], [0, 0, -1]));
  return fitPortal(world, { ...hit, ...DOOR, up: room.map.direction([0, 1, 0]), ...options });
}

test.each([
  ['slabs', Interior({ size: [6, 4, 6] })],
  ['one mesh', shell(HALL)],
  ['a finely cut mesh', shell(HALL, 7)],
])('in a room of %s, turned anyhow, a portal slides just clear of floor, ceiling and side walls', async (_, walls) => {
  const { world, room } = await scene({ maxEntities: 1024 });
  const shapes = fc.constantFrom('rectangle', 'ellipse');
  await always(
    [anyPoint(20), anyRotation, between(-2.99, 2.99), between(0.01, 3.99), shapes],
    (position, rotation, x, y, shape) => {
      const hall = room({ position, rotation });
      hall.put({}, walls);
      const fit = shoot(world, hall, [x, y], { shape });
      expect(fit).toMatchObject({ fits: true, room: hall.entity });
      expect([...hall.map.localPoint(fit.position)]).toEqual(near([clamp(x, -2.5, 2.5), clamp(y, 1, 3), -3], 4));
      expect(axesOf(fit)).toEqual({ top: near(hall.map.direction([0, 1, 0])), front: near(hall.map.direction([0, 0, 1])) });
    },
    40,
  );
});

test('it sits exactly on the floor, and a ray then goes through it', async () => {
  const { world, room } = await scene();
  const [hall, yard] = [room({}, Interior({ size: [6, 4, 6] })), room()];
  const portal = hall.put({ position: [0, 1, 2] }, Aperture(DOOR), PortalLink({ to: yard.aperture({}, DOOR) }));
  const { room: where, position, rotation, surface } = shoot(world, hall, [0, 0.2], { ignore: [portal] });
  expect(position).toEqual(near([0, 1, -3], 12));
  expect(world.get(surface, Transform).position).toEqual(near([0, 2, -3.1]));
  teleport(world, portal, { room: where, position, rotation });
  expect(castRay(world, hall.ray([0, 0.01, 0], [0, 0, -1])).segments.at(-1).room).toBe(yard.entity);
});

test('on floors and ceilings the top follows `up`, or -Z when that says nothing', async () => {
  const { world, room } = await scene();
  const hall = room({}, Interior({ size: [6, 4, 6] }));
  for (const way of [1, -1]) {
    const { hit } = castRay(world, hall.ray([0, 1, 0], [0, way, 0]));
    expect(axesOf(fitPortal(world, { ...hit, ...DOOR, up: [3, 5, 4] }))).toEqual({ top: near([0.6, 0, 0.8]), front: near([0, -way, 0]) });
    expect(axesOf(fitPortal(world, { ...hit, ...DOOR }))).toEqual({ top: near([0, 0, -1]), front: near([0, -way, 0]) });
  }
  expect(axesOf(shoot(world, hall, [0, 2], { up: [0, 0, 1] })).top).toEqual(near([0, 1, 0]));
});

test('it spans slabs that abut, fills a panel of its own size, and bridges neither a gap nor a step', async () => {
  const { world, room } = await scene();
  const beside = (position) => {
    const wall = room();
    wall.box([-0.25, 0, -0.5], [0.5, 2, 1]);
    wall.box(position, [0.5, 2, 1]);
    return shoot(world, wall, [-0.2, 0.3]);
  };
  expect(beside([0.25, 0, -0.5]).position).toEqual(near([0, 0, 0]));
  expect(beside([0.27, 0, -0.5])).toMatchObject({ fits: false, reason: 'too-small', message: expect.stringContaining('too small') });
  expect(beside([0.25, 0, -0.52]).reason).toBe('too-small');
});

test('an ellipse fits on a diamond that is too small for its rectangle', async () => {
  const { world, room } = await scene();
  const wall = room();
  const points = [0, -1].flatMap((z) => [
    [0.75, 0, z],
    [0, 1.5, z],
    [-0.75, 0, z],
    [0, -1.5, z],
  ]);
  wall.put({}, Collider({ shape: 'hull', points }));
  expect(shoot(world, wall, [0, 0], { shape: 'ellipse' }).position).toEqual(near([0, 0, 0], 5));
  expect(shoot(world, wall, [0, 0]).reason).toBe('too-small');
});

test('it steps aside for what stands on the wall, within its nudge, and never across it', async () => {
  const { world, room } = await scene();
  const wall = room();
  wall.box([0, 0, -0.5], [20, 20, 1]);
  wall.box([0.3, 0, 0.5], [0.1, 20, 1]);
  expect(shoot(world, wall, [0, 0]).position).toEqual(near([-0.25, 0, 0]));
  expect(shoot(world, wall, [0, 0], { nudge: 0.2 }).reason).toBe('obstructed');
  const second = wall.box([-0.5, 0, 0.5], [0.1, 20, 1]);
  expect(shoot(world, wall, [0.2, 0], { nudge: 3 }).reason).toBe('obstructed');
  expect(shoot(world, wall, [0, 0], { ignore: [second] }).fits).toBe(true);
});

test('it keeps off other apertures, but not off the one being moved, one on the far face or one in another room', async () => {
  const { world, room } = await scene();
  const wall = room();
  wall.box([0, 0, -0.01], [20, 20, 0.02]);
  wall.aperture({ position: [0, 0, -0.02], rotation: ABOUT_FACE });
  room().aperture({});
  const other = wall.aperture({ scale: 0.5 });
  expect(shoot(world, wall, [0.2, 0]).position).toEqual(near([1, 0, 0]));
  expect(shoot(world, wall, [0.2, 0], { nudge: 0.5 }).reason).toBe('overlaps-portal');
  expect(shoot(world, wall, [0.2, 0], { ignore: [other] }).position).toEqual(near([0.2, 0, 0]));
});

test('it says what is wrong with the surface, and opens under bodies and sensors', async () => {
  const { world, room } = await scene();
  const yard = room();
  yard.put({ position: [10, 0, -5] }, Collider({ shape: 'sphere', radius: 5 }));
  yard.box([20, 0, -0.5], [4, 4, 1], RigidBody);
  yard.box([30, 0, -0.5], [4, 4, 1], RigidBody({ type: 'kinematic' }));
  yard.box([40, 0, -0.5], [4, 4, 1]);
  yard.box([40.3, 0, 0.1], [0.2, 0.2, 0.2], RigidBody);
  yard.put({ position: [40, 0, 0] }, Collider({ sensor: true }));
  expect([10, 20, 30].map((x) => shoot(world, yard, [x, 0]).reason)).toEqual(['not-flat', 'on-a-body', 'on-a-body']);
  expect(shoot(world, yard, [40, 0]).position).toEqual(near([40, 0, 0]));
  const reasonAt = (point, normal, where = yard.entity) => fitPortal(world, { room: where, point, normal, ...DOOR }).reason;
  expect(reasonAt([0, 0, 0], [0, 0, 1])).toBe('no-surface');
  expect(reasonAt([40, 0, 0], [0, 0, 1], null)).toBe('no-surface');
  expect(reasonAt([40, 0, 0], similarity({ rotation: yaw(0.5) }).direction([0, 0, 1]))).toBe('not-flat');
});

test.each([{ width: 0 }, { height: undefined }, { normal: [0, 0, 0] }, { point: [0, Number.NaN, 0] }, { nudge: -1 }, { shape: 'star' }])(
  'it refuses %o',
  async (slip) => {
    const { world } = await scene();
    const error = refusal(() => fitPortal(world, { room: null, point: [0, 0, 0], normal: [0, 0, 1], ...DOOR, ...slip }));
    expect(error).toMatchObject({ code: 'invalid-value', field: `fitPortal.${Object.keys(slip)[0]}` });
  },
);
