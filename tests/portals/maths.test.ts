import fc from 'fast-check';
import { combine, pitch, roll, Similarity, turn, yaw } from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { mat4d, vec3d } from 'wgpu-matrix';
import { isSimilarity } from '../../engine/math/matrix.ts';
import { heightAbove, mapPlane, openPlane, planeOf } from '../../engine/math/plane.ts';
import { Polygon } from '../../engine/math/polygon.ts';
import { rotate, rotationBetween } from '../../engine/math/rotation.ts';
import { takeSimilarity } from '../../engine/math/similarity.ts';
import { vector3 } from '../../engine/math/vector.ts';
import { Opening, through } from '../../systems/portals/opening.ts';
import { always, anyPoint, anyPose, anyRotation, between, matrixOf, near, product } from './fixture.ts';

const similarity = (pose) => takeSimilarity(matrixOf(pose), new Similarity());
const anyAxis = anyPoint(1).filter((axis) => vec3d.length(axis) > 0.1);

describe('through', () => {
  const anyEnd = fc.record({ pose: anyPose, width: between(0.5, 4) });
  const opening = ({ pose, width }) => {
    const end = Object.assign(new Opening(1), { halfWidth: width / 2, halfHeight: width });
    similarity(pose).copy(end.simulated.pose);
    return end;
  };
  const mapping = (a, b) => through(opening(a), opening(b), 'simulated', new Similarity());

  test('is B · half turn · ratio of widths · A⁻¹', () =>
    always([anyEnd, anyEnd], (a, b) => {
      const across = mat4d.uniformScale(mat4d.rotationY(Math.PI), b.width / a.width);
      expect([...mapping(a, b).matrix()]).toEqual(near(product(matrixOf(b.pose), across, mat4d.inverse(matrixOf(a.pose)))));
    }));

  test('there and back changes nothing', () =>
    always([anyEnd, anyEnd], (a, b) => {
      expect([...mapping(b, a).times(mapping(a, b)).matrix()]).toEqual(near(mat4d.identity()));
    }));

  test('takes the rim to the rim, and what is behind the entry to the front of the exit', () =>
    always([anyEnd, anyEnd], (a, b) => {
      const corner = mapping(a, b).point(similarity(a.pose).point([a.width / 2, a.width, -a.width]));
      expect([...similarity(b.pose).localPoint(corner)]).toEqual(near([-b.width / 2, b.width, b.width]));
    }));
});

describe('a Similarity', () => {
  test('maps points, vectors and directions as its matrix does', () =>
    always([anyPose, anyPoint(10)], (pose, point) => {
      const [frame, matrix] = [similarity(pose), matrixOf(pose)];
      expect([...frame.matrix()]).toEqual(near(matrix));
      expect([...frame.point(point)]).toEqual(near(vec3d.transformMat4(point, matrix)));
      expect([...frame.localPoint(point)]).toEqual(near(vec3d.transformMat4(point, mat4d.inverse(matrix))));
      expect([...frame.vector(point)]).toEqual(near(vec3d.transformMat4Upper3x3(point, matrix)));
      expect([...frame.direction(point)]).toEqual(near(vec3d.transformQuat(point, pose.rotation)));
    }));

  test('multiplies and inverts as its matrix does, even into one of its inputs', () =>
    always([anyPose, anyPose], (a, b) => {
      const [left, right, inverted] = [similarity(a), similarity(b), similarity(a)];
      const expected = near(product(matrixOf(a), matrixOf(b)));
      expect([...left.times(similarity(b), left).matrix()]).toEqual(expected);
      expect([...similarity(a).times(right, right).matrix()]).toEqual(expected);
      expect([...inverted.inverse(inverted).matrix()]).toEqual(near(mat4d.inverse(matrixOf(a))));
    }));

  test.each([yaw(Math.PI), pitch(Math.PI), roll(Math.PI), turn([1, 1, 0], Math.PI)].map((rotation) => ({ rotation })))(
    'is taken from a half turn, $rotation',
    (pose) => expect([...similarity(pose).matrix()]).toEqual(near(matrixOf(pose), 12)),
  );
});

describe('isSimilarity', () => {
  test('accepts a chain of ten poses, each rounded to 32-bit floats, at any size', () =>
    always([fc.array(anyPose, { minLength: 10, maxLength: 10 }), between(-12, 12)], (poses, power) => {
      const rounded = poses.map((pose) => matrixOf(pose).map(Math.fround));
      expect(isSimilarity(mat4d.uniformScale(product(...rounded), 10 ** power))).toBe(true);
    }));

  test('allows as much shear as unevenness: about one part in ten thousand', () =>
    always([anyPose], (pose) => {
      const sheared = (by) => product(matrixOf(pose), [1, 0, 0, 0, by, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
      const stretched = (by) => mat4d.scale(matrixOf(pose), [1, 1 + by, 1]);
      expect([sheared(9e-5), stretched(9e-5), sheared(2e-4), stretched(2e-4)].map(isSimilarity)).toEqual([true, true, false, false]);
    }));

  test.each([
    [-1, 1, 1],
    [-1, -1, -1],
    [0, 0, 0],
    [1, 1, 0],
    [Number.NaN, 1, 1],
  ])('refuses the scale %d, %d, %d', (...scale) => expect(isSimilarity(mat4d.scaling(scale))).toBe(false));
});

describe('rotations', () => {
  test('combine as their matrices multiply', () =>
    always([anyRotation, anyRotation], (a, b) => {
      expect([...mat4d.fromQuat(combine(a, b))]).toEqual(near(product(mat4d.fromQuat(a), mat4d.fromQuat(b))));
    }));

  test('turn a vector about their axis, either way', () =>
    always([anyAxis, between(-6, 6), anyPoint(10)], (axis, angle, point) => {
      for (const sense of [1, -1]) {
        const expected = vec3d.transformMat4(point, mat4d.axisRotation(axis, sense * angle));
        expect([...rotate(turn(axis, angle), sense, point, vector3())]).toEqual(near(expected));
      }
    }));

  test('differ by an axis times an angle, the short way round', () =>
    always([anyRotation, anyAxis, between(-3, 3), fc.constantFrom(0, 2 * Math.PI)], (from, axis, angle, extra) => {
      const to = combine(turn(axis, angle + extra), from);
      expect([...rotationBetween(from, to, vector3())]).toEqual(near(vec3d.setLength(axis, angle)));
    }));
});

describe('a plane', () => {
  test("measures height along its frame's Z, in the metres of wherever it is mapped", () =>
    always([anyPose, anyPose, anyPoint(10), fc.constantFrom(1, -1)], (a, b, local, side) => {
      const point = similarity(a).point(local);
      const plane = planeOf(similarity(a), side, openPlane());
      expect(heightAbove(plane, point)).toBeCloseTo(side * local[2] * a.scale, 8);
      expect(heightAbove(mapPlane(similarity(b), plane, plane), similarity(b).point(point))).toBeCloseTo(
        side * local[2] * a.scale * b.scale,
        8,
      );
    }));

  test('that is open stays below everything, however it is mapped', () =>
    always([anyPose, anyPoint(1e6)], (pose, point) => {
      expect(heightAbove(mapPlane(similarity(pose), openPlane(), openPlane()), point)).toBeGreaterThan(0);
    }));
});

describe('a polygon', () => {
  const regular = (corners) => {
    const polygon = new Polygon();
    for (let i = 0; i < corners; i++) polygon.add(Math.cos((2 * Math.PI * i) / corners), Math.sin((2 * Math.PI * i) / corners));
    return polygon;
  };

  test('is split by a line into two parts that add up to it', () =>
    always([fc.integer({ min: 3, max: 100 }), anyAxis], (corners, [a, b, d]) => {
      const [kept, rest] = [regular(corners).clip(a, b, 0, d), regular(corners).clip(-a, -b, 0, -d)];
      expect(kept.signedArea() + rest.signedArea()).toBeCloseTo((corners / 2) * Math.sin((2 * Math.PI) / corners), 12);
      expect(kept.reach(-a, -b)).toBeLessThan(d + 1e-12);
    }));

  test('gains no corner from a cut through two of its own', () => {
    const half = new Polygon().add(0, 0).add(1, 0).add(1, 1).add(0, 1).clip(1, -1, 0, 0);
    expect([half.count, half.signedArea()]).toEqual([3, 0.5]);
  });

  test('is cut in three dimensions, and apart from its copy', () => {
    const slope = new Polygon().add(0, 0, 0).add(4, 0, 4).add(0, 4, 4);
    const tip = slope.copy(new Polygon()).clip(0, 0, -1, 1);
    expect([tip.signedArea(), tip.reach(0, 0, 1), slope.signedArea()]).toEqual([0.5, 1, 8]);
    expect(tip.clip(0, 0, 1, -2).count).toBe(0);
  });
});
