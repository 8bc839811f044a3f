import fc from 'fast-check';
import { Camera, combine, pitch, Screen, Stats, Transform, Traveler, yaw } from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { mat4d, vec3d } from 'wgpu-matrix';
import { heightAbove } from '../../engine/math/plane.ts';
import {
  ABOUT_FACE,
  ASKEW,
  always,
  anyPoint,
  anyPose,
  anyRotation,
  between,
  corridor,
  cutHall,
  matrixOf,
  near,
  product,
  scene,
} from './fixture.ts';

/** The default screen, and a lens under which 1 m at 1 m covers `FOCAL` pixels. */
const [WIDTH, HEIGHT, FOCAL] = [1280, 720, 360];
const LENS = { fovY: Math.PI / 2 };
const WHOLE_SCREEN = { x: 0, y: 0, width: WIDTH, height: HEIGHT };
const anyShape = fc.constantFrom('rectangle', 'ellipse');

/** The view through the cut hall's 2 m entry from `eye`, if there is one. */
async function viewFrom(eye, outline = {}, pose = ASKEW) {
  const { home, camera, look } = await cutHall(pose, {}, outline);
  camera({ room: home, ...eye }, LENS);
  return look().roots[0].children[0];
}

const holds = ({ x, y, width, height }, [px, py]) => px >= x && px <= x + width && py >= y && py <= y + height;
const PIXELS = Array.from({ length: 64 * 36 }, (_, i) => [(i % 64) * 20 + 10.5, Math.floor(i / 64) * 20 + 10.5]);

/** Where a pixel's ray goes into the 2 m aperture at the origin, if it does. */
function hitOf([x, y], { position, rotation }, shape) {
  const ray = vec3d.transformQuat([x - WIDTH / 2, HEIGHT / 2 - y, -FOCAL], rotation);
  const hit = vec3d.addScaled(position, ray, -position[2] / ray[2]);
  const isInside = shape === 'ellipse' ? Math.hypot(hit[0], hit[1]) < 1 : Math.abs(hit[0]) < 1 && Math.abs(hit[1]) < 1;
  return ray[2] < 0 && isInside ? hit : null;
}

/** How many pixels inside a convex polygon a point is. Negative outside. */
function depthInside(polygon, [x, y]) {
  const depths = Array.from({ length: polygon.count }, (_, i) => {
    const next = (i + 1) % polygon.count;
    const [dx, dy] = [polygon.x(next) - polygon.x(i), polygon.y(next) - polygon.y(i)];
    return Math.hypot(dx, dy) < 1e-3 ? Infinity : (dx * (y - polygon.y(i)) - dy * (x - polygon.x(i))) / Math.hypot(dx, dy);
  });
  return Math.min(...depths);
}

/** The outline must hold just the pixels whose rays go in, to within a third of a pixel, and the scissor must be one that a GPU takes. */
async function expectRaysToAgree(eye, shape) {
  const view = await viewFrom(eye, { shape });
  const wrong = PIXELS.filter((pixel) => {
    const depth = view ? depthInside(view.outline, pixel) : -Infinity;
    return hitOf(pixel, eye, shape) ? !(depth > -0.33 && holds(view.scissor, pixel)) : !(depth < 0.33);
  });
  expect(wrong).toEqual([]);
  if (!view) return;
  const { x, y, width, height } = view.scissor;
  expect([x, y, width, height].every(Number.isInteger) && width > 0 && height > 0).toBe(true);
  expect(holds(WHOLE_SCREEN, [x, y]) && holds(WHOLE_SCREEN, [x + width, y + height])).toBe(true);
}

describe('a view through an aperture', () => {
  test("has the far room, and the twin's eye", () =>
    always([anyPose, anyPoint(0.5)], async (pose, [x, y, z]) => {
      const { home, far, entry, exit, camera, look, uncut } = await cutHall(pose);
      const from = { position: [x, y, 3 + z], rotation: combine(yaw(x), pitch(y)) };
      const viewer = camera({ room: home, ...from });
      const { roots, views } = look();
      expect(views).toHaveLength(2);
      expect(roots[0]).toMatchObject({ camera: viewer, room: home, aperture: null, exit: null, parent: null, depth: 0, share: 1 });
      expect(views[1]).toMatchObject({ camera: viewer, room: far, aperture: entry, exit, depth: 1, fade: 0, refusal: null });
      expect(views[1].parent === roots[0] && roots[0].children[0] === views[1]).toBe(true);
      expect([...uncut({ room: far, matrix: views[1].eye.matrix() })]).toEqual(near(matrixOf(from)));
    }));

  test('has the scissor, share and distance that perspective gives', async () => {
    const { scissor, share, distance } = await viewFrom({ position: [1.5, 0.25, 7] });
    const scale = FOCAL / 7;
    const [x, y] = [Math.floor(640 - 2.5 * scale), Math.floor(360 - 0.75 * scale)];
    expect({ ...scissor }).toEqual({ x, y, width: Math.ceil(640 - 0.5 * scale) - x, height: Math.ceil(360 + 1.25 * scale) - y });
    expect([share, distance]).toEqual(near([(2 * scale) ** 2 / (WIDTH * HEIGHT), Math.hypot(0.5, 7)]));
  });

  test('covers the pixels whose rays go in, though it be half off the screen or behind the eye', () =>
    always(
      [anyPoint(2), anyRotation, anyShape],
      ([x, y, z], rotation, shape) => expectRaysToAgree({ position: [x, y, Math.abs(z) + 0.01], rotation }, shape),
      120,
    ));

  test('covers them with the eye micrometres from the plane, looking any way', () =>
    always(
      [anyPoint(1.1), between(-6.5, -3), anyRotation, anyShape],
      ([x, y], power, rotation, shape) => expectRaysToAgree({ position: [x, y, 10 ** power], rotation }, shape),
      120,
    ));

  test.each([1e-6, 1e-12, 0])('is half the screen from %d m off, looking along the plane', async (z) => {
    const view = await viewFrom({ position: [0, 0, z], rotation: yaw(Math.PI / 2) });
    expect(view.share).toBeCloseTo(0.5, 5);
    expect(view.scissor.x + view.scissor.width).toBe(WIDTH);
    expect(view.children).toEqual([]);
  });

  test('is not there from behind, or with the aperture behind the eye', async () => {
    expect(await viewFrom({ position: [0, 0, -1e-6], rotation: ABOUT_FACE })).toBeUndefined();
    expect(await viewFrom({ position: [0, 0, 0.1], rotation: ABOUT_FACE })).toBeUndefined();
  });

  test("has a clip volume that holds what shows through it, and nothing on the eye's side of the exit", async () => {
    const { volume } = await viewFrom({ position: [0, 0, 2] });
    const isInside = (point) => volume.every((plane) => heightAbove(plane, vec3d.transformMat4(point, matrixOf(ASKEW))) >= 0);
    const edges = (r) => [-r, r].flatMap((at) => [isInside([at, 0, -2]), isInside([0, at, -2])]);
    expect([edges(1.99), edges(2.05)]).toEqual([Array(4).fill(true), Array(4).fill(false)]);
    expect([isInside([0, 0, -0.001]), isInside([0, 0, 0.001])]).toEqual([true, false]);
  });

  test("measures distance in the viewer's metres", async () => {
    const { world, home, camera, look } = await cutHall();
    world.add(camera({ room: home, position: [0, 0, 2] }), Traveler({ scale: 0.1 }));
    const [root, view] = look().views;
    expect([root.eye.scale, view.distance]).toEqual(near([0.1, 20]));
  });
});

describe('beyond an exit', () => {
  async function sightsOf(...poses) {
    const { home, far, portal, room, camera, look } = await cutHall();
    for (const pose of poses) portal({ room: far, ...pose }, { room: room() });
    camera({ room: home, position: [0, 0, 4] }, LENS);
    return look().views[1].children;
  }

  test.each([
    ['behind it', { position: [0, 0, 1] }],
    ['back to back with it', {}],
    ['hidden by its jamb', { position: [3.01, 0, -4] }],
  ])('an aperture %s is not seen', async (_, pose) => expect(await sightsOf(pose)).toEqual([]));

  test('one that is half hidden has half the share', async () => {
    const [whole, half] = await sightsOf({ position: [0, 0, -4] }, { position: [2, 0, -4] });
    expect(half.share / whole.share).toBeCloseTo(0.5, 9);
  });

  test('a floor hatch that pokes back through the exit is cut at its plane', async () => {
    const [hatch] = await sightsOf({ position: [0, -0.5, 0], rotation: pitch(-Math.PI / 2) });
    expect([-hatch.outline.reach(0, -1), hatch.outline.reach(0, 1)]).toEqual(near([360 + (FOCAL * 0.5) / 5, 360 + (FOCAL * 0.5) / 4]));
  });

  test('apertures are listed nearest first', async () => {
    const sights = await sightsOf(...[-9, -3, -6].map((z) => ({ position: [0, 0, z] })));
    expect(sights.map(({ distance }) => distance)).toEqual(near([7, 10, 13]));
  });
});

test('a cycle of three rooms is seen round and round, from an eye that is each link applied in turn', async () => {
  const { portal, room, camera, look } = await scene();
  const rooms = [room(), room(), room()];
  for (const [i, from] of rooms.entries()) {
    portal({ room: from, position: [0, 0, -4] }, { room: rooms[(i + 1) % 3], rotation: ABOUT_FACE, scale: 0.9 });
  }
  camera({ room: rooms[0] });
  const link = product(matrixOf({ scale: 0.9 }), mat4d.translation([0, 0, 4]));
  const { views } = look();
  expect(views).toHaveLength(33);
  for (const [depth, view] of views.entries()) {
    expect([view.depth, view.room]).toEqual([depth, rooms[depth % 3]]);
    expect([...view.eye.matrix()]).toEqual(near(product(mat4d.identity(), ...Array(depth).fill(link))));
  }
});

test('the plan follows an aperture in the frame in which it moves', async () => {
  const { world, home, exit, camera, look } = await cutHall();
  camera({ room: home, position: [0, 0, 2] });
  look();
  world.set(exit, Transform, { position: [5, 0, 0] });
  expect([...look().views[1].eye.position]).toEqual(near([5, 0, 2]));
});

describe('cameras', () => {
  test('are drawn in their order, each inside its viewport, and neighbours meet on an odd screen', async () => {
    const { world, camera, look } = await corridor();
    world.configure(Screen, { width: 801, height: 601 });
    const right = camera({ position: [0, 0, -1.9] }, { viewport: [0.5, 0, 0.5, 1], order: 1 });
    const left = camera({ position: [0.9, 0, -1.5] }, { viewport: [0, 0, 0.5, 1] });
    const { roots, views } = look();
    expect(roots).toMatchObject([
      { camera: left, scissor: { x: 0, y: 0, width: 401, height: 601 }, share: 401 / 801 },
      { camera: right, scissor: { x: 401, y: 0, width: 400, height: 601 }, share: 400 / 801 },
    ]);
    expect(views).toHaveLength(66);
    for (const { camera, parent, scissor } of views.slice(2)) {
      const { x, y, width, height } = scissor;
      expect([camera, holds(parent.scissor, [x, y]), holds(parent.scissor, [x + width, y + height])]).toEqual([parent.camera, true, true]);
    }
  });

  test.each([{ active: false }, { viewport: [0, 0, 0, 1] }, { viewport: [1, 0, 1, 1] }])('get no view with %o', async (values) => {
    const { world, camera, look } = await corridor();
    const viewer = camera();
    look();
    world.set(viewer, Camera, values);
    expect(look()).toMatchObject({ roots: [], views: [] });
  });

  test('plan nothing on a screen of 0 x 0, and carry on at 1 x 1', async () => {
    const { world, camera, look } = await corridor();
    camera();
    look();
    world.configure(Screen, { width: 0, height: 0 });
    expect(look()).toMatchObject({ roots: [], views: [] });
    expect(world.resource(Stats)).toMatchObject({ views: 0, flatApertures: 0, depth: 0 });
    world.configure(Screen, { width: 1, height: 1 });
    expect({ ...look().views[1].scissor }).toEqual({ x: 0, y: 0, width: 1, height: 1 });
  });
});
