// Each query is put to one uncut room, and to the same place cut in two with its far half moved, turned and scaled.
import fc from 'fast-check';
import { Collider, castRay, castShape, overlap, RigidBody, Traveler } from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { always, anyFrame, anyRotation, between, near, scene, shell } from './fixture.ts';

const within = (x, y, low, high) => fc.tuple(between(-x, x), between(-y, y), between(low, high));
const anyShape = fc.oneof(
  fc.record({ shape: fc.constant('sphere'), radius: between(0.05, 0.25) }),
  fc.record({
    shape: fc.constant('box'),
    size: within(0.1, 0.1, -0.1, 0.1).map((size) => size.map((side) => side + 0.2)),
    rotation: anyRotation,
  }),
  fc.record({ shape: fc.constant('capsule'), radius: between(0.05, 0.1), height: between(0.3, 0.5), rotation: anyRotation }),
);

const square = (half) => [0, 1, 2, 3].map((i) => [i % 3 ? half : -half, i < 2 ? -half : half, 0]);
const PARTITION = Collider({
  shape: 'mesh',
  points: [...square(1), ...square(3)],
  triangles: [0, 1, 2, 3].flatMap((i) => [i, i + 4, ((i + 1) % 4) + 4, i, ((i + 1) % 4) + 4, (i + 1) % 4]),
});

/** Two halls joined by a 2 m square opening at z = 0, with a plank in it. In the twin the wall between them has no thickness. */
async function twins(frame, walls, plankAt) {
  const { world, room, cut } = await scene();
  const [twin, { here, there }] = [room(), cut(frame)];
  const names = new Map();
  const both = (name, half, make) => names.set(make(twin), name).set(make(half), name);
  const plank = [Collider({ shape: 'box', size: [0.3, 0.2, 1.6] }), RigidBody, Traveler];
  both('plank', plankAt > 0 ? here : there, (half) => half.put({ position: [0.5, -0.4, plankAt] }, plank));
  both('ball', there, (half) => half.put({ position: [-0.6, 0.3, -0.5] }, Collider({ shape: 'sphere', radius: 0.3 })));
  both('crate', here, (half) => half.box([-0.5, -0.6, 0.4], [0.4, 0.4, 0.4], RigidBody));
  both('post', there, (half) => half.box([0.8, 0, -2], [0.3, 3, 0.3]));

  names.set(
    twin.put(
      {},
      shell([
        [-3, -3, -4],
        [3, 3, 4],
      ]),
    ),
    'wall',
  );
  names.set(twin.put({}, PARTITION), 'wall');
  for (const side of [1, -1]) {
    const half = side > 0 ? here : there;
    if (walls === 'one mesh')
      names.set(
        half.put(
          {},
          shell([
            [-3, -3, Math.min(0, 4 * side)],
            [3, 3, Math.max(0, 4 * side)],
          ]),
        ),
        'wall',
      );
    else {
      names.set(
        half.put(
          {},
          shell([
            [-3, -3, -4],
            [3, 3, 4],
          ]),
        ),
        'wall',
      );
      names.set(half.box([0, 0, -0.25 * side], [6, 6, 0.5]), 'wall');
    }
    // Behind the wall, where the other half really is.
    names
      .set(half.box([0, 0.3, -0.9 * side], [1, 1, 0.3]), 'ghost')
      .set(half.box([0, 0, -0.2 * side], [0.3, 0.3, 0.3], RigidBody), 'ghost');
  }
  const halfOf = (point) => (point[2] >= 0 ? here : there);
  const shapeIn = ({ map }, shape) => ({
    ...shape,
    rotation: map.orientation(shape.rotation ?? [0, 0, 0, 1]),
    radius: shape.radius && shape.radius * map.scale,
    height: shape.height && shape.height * map.scale,
    size: shape.size?.map((side) => side * map.scale),
  });
  const unmapped = ({ room: entity, point, normal }) => {
    const back = (entity === there.entity ? there : here).map.inverse();
    return { point: [...back.point(point)], normal: [...back.direction(normal)] };
  };
  return { world, twin, halfOf, shapeIn, names, unmapped };
}

describe.each(['slabs', 'one mesh'])('with the portal flush on %s', (walls) => {
  const inTwins = (arbitrary, check) =>
    always(
      [anyFrame, fc.constantFrom(0.3, -0.2), fc.array(arbitrary, { minLength: 25, maxLength: 25 })],
      async (frame, plankAt, cases) => {
        const both = await twins(frame, walls, plankAt);
        for (const one of cases) check(both, ...one);
      },
      12,
    );
  const anyStart = fc.tuple(within(1.5, 1.5, 1.2, 1.5), fc.boolean()).map(([[x, y, z], isFar]) => [x, y, isFar ? -z : z]);
  const anyAim = within(1.2, 1.2, 0, 0);

  test('a ray hits what it hits in the twin', () =>
    inTwins(fc.tuple(anyStart, anyAim), ({ world, twin, halfOf, names, unmapped }, start, aim) => {
      const direction = vec3d.subtract(aim, start);
      const expected = castRay(world, twin.ray(start, direction));
      const { hit, distance } = castRay(world, halfOf(start).ray(start, direction));
      expect(names.get(hit.body)).toBe(names.get(expected.hit.body));
      expect(distance / halfOf(start).map.scale).toBeCloseTo(expected.distance, 3);
      expect(unmapped(hit)).toEqual({ point: near(expected.hit.point, 3), normal: near(expected.hit.normal, 2) });
    }));

  test('a shape stops where it stops in the twin', () =>
    inTwins(fc.tuple(anyStart, anyAim, anyShape), ({ world, twin, halfOf, shapeIn, names }, start, aim, shape) => {
      const [half, direction] = [halfOf(start), vec3d.subtract(aim, start)];
      const expected = castShape(world, { ...twin.ray(start, direction), shape });
      const { hit, distance } = castShape(world, { ...half.ray(start, direction), shape: shapeIn(half, shape) });
      const closing = -vec3d.dot(expected.hit.normal, vec3d.normalize(direction));
      expect(names.get(hit.body)).toBe(names.get(expected.hit.body));
      // The far wall's jambs are a skin 1 mm thick, which stands that proud of the near wall.
      expect(Math.abs(distance / half.map.scale - expected.distance) * closing).toBeLessThan(0.002);
    }));

  test('a shape overlaps what it overlaps in the twin', () =>
    inTwins(fc.tuple(within(0.98, 0.98, -0.6, 0.6), anyShape), ({ world, twin, halfOf, shapeIn, names }, position, shape) => {
      const half = halfOf(position);
      const named = (options) => [...new Set(overlap(world, options).map((entity) => names.get(entity)))].sort();
      expect(named({ ...half.at(position), shape: shapeIn(half, shape) })).toEqual(named({ ...twin.at(position), shape }));
    }));
});
