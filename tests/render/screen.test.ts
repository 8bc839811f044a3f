import { Camera, renderPlugin, Screen, Transform, yaw } from 'transom-engine';
import { ImageSurface } from 'transom-engine/node';
import { describe, expect, test } from 'vitest';
import { deviceFor, PLAIN, SETUPS } from './fixture.ts';
import { count, crop, differences, expectAlike } from './pictures.ts';
import { gatehouse, MOVES, VISITOR } from './scenes.ts';

const CUT = { move: MOVES.turned };

describe.each(SETUPS)('$name', (setup) => {
  test('each camera fills its viewport as it would a screen of that size, and the higher order is on top', async () => {
    const { world, near, camera, eye, picture, stats } = await gatehouse(setup, { ...CUT, fog: { density: 0.1 } });
    const shots = [
      { at: [0, 0, 48, 64], entity: camera },
      { at: [48, 0, 48, 32], entity: eye(near, { position: [0, 1, 0.02], rotation: yaw(0.4) }, { exposure: 0.5 }) },
    ];
    const alone = [];
    for (const { at, entity } of shots) {
      world.configure(Screen, { width: at[2], height: at[3] });
      for (const shot of shots) world.set(shot.entity, Camera, { active: shot.entity === entity });
      alone.push(await picture());
    }
    world.configure(Screen, { width: 96, height: 64 });
    for (const { at, entity } of shots)
      world.set(entity, Camera, { active: true, viewport: at.map((lane, i) => lane / (i % 2 ? 64 : 96)) });
    const split = await picture();
    for (const [i, { at }] of shots.entries()) expectAlike(crop(split, ...at), alone[i]);
    expect(count(crop(split, 48, 32, 48, 32), '#000000')).toBe(48 * 32);
    expect(stats).toMatchObject({ views: 4, passes: 4 });

    world.set(camera, Camera, { viewport: [0, 0, 1, 1] });
    expectAlike(crop(await picture(), ...shots[1].at), alone[1]);
    world.set(camera, Camera, { order: 1 });
    expect(differences(crop(await picture(), ...shots[1].at), alone[1])).toBeGreaterThan(1000);
  });

  test('the picture comes back after any size, and memory follows the size', async () => {
    const { world, frame, picture, stats } = await gatehouse(setup, CUT);
    const first = await picture();
    const bytesPerPixel = stats.targetBytes / (96 * 64);
    for (const [width, height] of [
      [1, 1],
      [101, 3],
      [2, 77],
    ]) {
      world.configure(Screen, { width, height });
      expect(count(await picture(), '#000000')).toBe(0);
      expect(stats.targetBytes).toBe(width * height * bytesPerPixel);
    }
    for (const [width, height] of [
      [0, 0],
      [40, 0],
    ]) {
      world.configure(Screen, { width, height });
      await frame();
      expect(stats).toMatchObject({ passes: 0, drawCalls: 0 });
    }
    world.configure(Screen, { width: 96, height: 64 });
    expect(await picture()).toEqual(first);
  });
});

test('with no active camera the screen is black', async () => {
  const { world, camera, picture } = await gatehouse(PLAIN, CUT);
  await picture();
  world.set(camera, Camera, { active: false });
  expect(count(await picture(), '#000000')).toBe(96 * 64);
});

test('a screen too large for the GPU is refused, and drawing carries on once it shrinks', async () => {
  const { world, device, frame, picture } = await gatehouse(PLAIN, CUT);
  const first = await picture();
  world.configure(Screen, { width: device.limits.maxTextureDimension2D + 1 });
  await expect(frame()).rejects.toMatchObject({ code: 'bad-image-size' });
  world.configure(Screen, { width: 96 });
  expect(await picture()).toEqual(first);
});

test('two Apps on one device share nothing, and one outlives the other', async () => {
  const [one, other] = [await gatehouse(PLAIN, CUT), await gatehouse(PLAIN, { ...CUT, isLit: true })];
  const first = await one.picture();
  other.world.set(other.camera, Transform, { ...VISITOR, rotation: yaw(-0.3) });
  expect(differences(await other.picture(), first)).toBeGreaterThan(1000);
  expect(await one.picture()).toEqual(first);
  other.app.dispose();
  expect(await one.picture()).toEqual(first);
});

test('only 1 or 4 samples are taken', async () => {
  const device = await deviceFor(PLAIN);
  const surface = new ImageSurface(device, { width: 1, height: 1 });
  expect(() => renderPlugin({ device, surface, samples: 2 })).toThrow(expect.objectContaining({ field: 'samples' }));
});
