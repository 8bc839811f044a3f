import fc from 'fast-check';
import { Aperture, Camera, combine, InRoom, link, pitch, roll, Similarity, Transform, ViewBudget, yaw } from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { anyPoint, anyRotation, between } from '../portals/fixture.ts';
import { box, MAGENTA, SETUPS, stage } from './fixture.ts';
import { count, expectColor, middle, pixel, rgb, toByte, toLinear } from './pictures.ts';
import { ABOUT_FACE, enfilade, site } from './scenes.ts';

const GREEN = '#00c000';
const BLUE = '#0040c0';

describe.each(SETUPS)('$name', (setup) => {
  /** An aperture flush on a wall, with the eye aimed at it. Returns how many pixels show only what is beyond. */
  async function flushWall(scene, { place, slant, distance, wallSize, isNested }, { hasWall }) {
    const { world } = scene;
    const [porch, room, beyond] = [scene.room(), scene.room(), scene.room({ background: GREEN })];
    const put = site(world, room, place);
    const door = Aperture({ width: 2, height: 2 });
    link(world, put(door)[0], world.spawn(InRoom(beyond), door));
    if (hasWall) put(box([1.3, -0.7, -0.25], [wallSize, 0.7 * wallSize, 0.5], MAGENTA));
    const aim = new Similarity();
    aim.rotation.set(slant);
    const pose = { position: [...aim.point([0, 0, distance])], rotation: slant };
    const lens = Camera({ toneMapping: 'none', fovY: Math.min(1.3, 3 / distance) });
    if (isNested) {
      // The eye looks through another aperture first, so the wall's depth is that of a clipped view.
      const [exit] = put([door, Transform({ position: [...aim.point([0, 0, distance - 0.4])], rotation: combine(slant, ABOUT_FACE) })]);
      link(world, world.spawn(InRoom(porch), door, Transform({ position: [0, 0, -0.4] })), exit, { oneWay: true });
      world.spawn(InRoom(porch), lens);
    } else put([Transform(pose), lens]);
    const image = await scene.picture();
    for (const each of [porch, room, beyond]) world.despawn(each);
    return count(image, GREEN);
  }

  test('an aperture wins every sample from a wall in its own plane', async () => {
    const scene = await stage(setup, { width: 48, height: 32 });
    const poses = fc.record({
      place: fc.record({ position: anyPoint(200), rotation: anyRotation }),
      slant: fc.tuple(between(-1.3, 1.3), between(-0.8, 0.8), between(0, 6)).map(([a, b, c]) => combine(yaw(a), pitch(b), roll(c))),
      distance: between(-0.3, 2).map((power) => 10 ** power),
      wallSize: between(1, 3.3).map((power) => 10 ** power),
      isNested: fc.boolean(),
    });
    for (const pose of fc.sample(poses, { seed: 7, numRuns: 50, unbiased: true })) {
      const whole = await flushWall(scene, pose, { hasWall: false });
      expect(whole).toBeGreaterThan(30);
      expect(await flushWall(scene, pose, { hasWall: true }), JSON.stringify(pose)).toBe(whole);
    }
  });

  test('a poster 5 mm in front of an aperture hides it', async () => {
    const scene = await stage(setup);
    const [room] = enfilade(scene, [{}, { background: GREEN }]);
    scene.world.spawn(InRoom(room), box([0, 0, -2], [3, 3, 0.01], BLUE));
    scene.eye(room, { position: [1, 0.3, 0], rotation: yaw(0.45) });
    expect(count(await scene.picture(), GREEN)).toBe(0);
    expect(scene.stats.views).toBe(2);
  });

  test('an ellipse shows its destination inside its outline, and nowhere else', async () => {
    const scene = await stage(setup);
    const [room] = enfilade(scene, [{ background: BLUE }, { background: GREEN }], 'ellipse');
    scene.eye(room, {}, { fovY: 2 * Math.atan(32 / 60) });
    const image = await scene.picture();
    for (let y = 0; y < 64; y++) {
      for (let x = 0; x < 96; x++) {
        const outside = Math.hypot(x + 0.5 - 48, y + 0.5 - 32) - 30;
        if (Math.abs(outside) > 0.65) expectColor(pixel(image, x, y), rgb(outside > 0 ? BLUE : GREEN));
      }
    }
  });

  test('an aperture hides one behind it, and is not seen from its back', async () => {
    const scene = await stage(setup);
    const { world } = scene;
    const [room] = enfilade(scene, [{}, { background: GREEN }]);
    const door = Aperture({ width: 1, height: 1 });
    const leadToMagenta = (pose) =>
      link(world, world.spawn(InRoom(room), door, Transform(pose)), world.spawn(InRoom(scene.room({ background: MAGENTA })), door));
    scene.eye(room);
    const before = await scene.picture();
    leadToMagenta({ position: [0, 0, -2.5] });
    leadToMagenta({ position: [0, 0, -1], rotation: ABOUT_FACE });
    expect(await scene.picture()).toEqual(before);
    expect(scene.stats.views).toBe(3);
  });

  test("an aperture with no view is flat in its destination's background, and hides what is behind it", async () => {
    const scene = await stage(setup);
    const [room, beyond] = enfilade(scene, [{}, { background: GREEN }]);
    scene.world.spawn(InRoom(beyond), box([0, 0, -1], [9, 9, 0.1], BLUE));
    scene.world.spawn(InRoom(room), box([0, 0, -3], [1, 1, 0.1], MAGENTA, { opacity: 0.5 }));
    scene.eye(room);
    const open = count(await scene.picture(), BLUE);
    scene.world.configure(ViewBudget, { maxDepth: 0 });
    const flat = await scene.picture();
    expect(open).toBeGreaterThan(2000);
    expect([count(flat, GREEN), count(flat, BLUE)]).toEqual([open, 0]);
  });

  test('a view fades evenly to its background as it nears the greatest distance', async () => {
    const scene = await stage(setup);
    const [room, beyond] = enfilade(scene, [{}, { background: GREEN }]);
    scene.world.spawn(InRoom(beyond), box([0, 0, -1], [9, 9, 0.1], BLUE));
    scene.world.configure(ViewBudget, { maxDistance: 10, fadeDistance: 4 });
    const camera = scene.eye(room);
    for (const [distance, fade] of [
      [5, 0],
      [7, 0.25],
      [9, 0.75],
      [9.999, 1],
      [11, 1],
    ]) {
      scene.world.set(camera, Transform, { position: [0, 0, distance - 2] });
      const wanted = rgb(BLUE).map((byte, i) => toByte(toLinear(byte) * (1 - fade) + toLinear(rgb(GREEN)[i]) * fade));
      expectColor(middle(await scene.picture()), wanted);
    }
  });
});
