import { Camera, combine, pitch, roll, Transform, yaw } from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { box, MAGENTA, SETUPS } from './fixture.ts';
import { count, differences, expectAlike, magentaIn } from './pictures.ts';
import { gatehouse, laidOut, loop, MOVES, twins } from './scenes.ts';

describe.each(SETUPS)('$name', (setup) => {
  test.each(Object.keys(MOVES))('a gatehouse whose far half is %s looks like its twin', async (name) => {
    const { cut, pictures } = await twins(setup, { move: MOVES[name] });
    const [image, twin] = await pictures();
    expectAlike(image, twin);
    expect(count(image, '#d04010')).toBeGreaterThan(20);
    expect(magentaIn(image)).toBe(0);
    expect(cut.clippings()).toEqual(['none', setup.optionalFeatures ? 'distances' : 'oblique']);
  });

  test.each(setup.samples === 1 ? ['shrunk', 'laid on its back'] : ['enlarged'])(
    'lit, with its far half %s, it looks like its twin',
    async (name) => {
      const [image, twin] = await (await twins(setup, { move: MOVES[name], isLit: true })).pictures();
      expectAlike(image, twin);
      expect(differences(image, await (await gatehouse(setup)).picture())).toBeGreaterThan(4000);
    },
  );

  test('an eye next to the plane sees the twin, whichever way it looks', async () => {
    const { cut, pictures } = await twins(setup);
    const looks = [pitch(-0.5), yaw(0.8), combine(yaw(-Math.PI / 2), pitch(-0.4)), combine(yaw(1.9), roll(0.7)), pitch(-Math.PI / 2)];
    for (const z of [0, 2e-6, 5e-5, 1e-3, 0.03]) {
      for (const rotation of looks) {
        const [image, twin] = await pictures({ position: [0.21, 1.33, z], rotation });
        expectAlike(image, twin, `${z} m off, turned ${rotation}`);
        expect(cut.clippings()).toEqual(['none', setup.optionalFeatures ? 'distances' : 'fragments']);
      }
    }
  });

  test.each([2.6, 0.04])('a beam through the exit is cut off there, seen from %d m', async (z) => {
    const { cut, twin, pictures } = await twins(setup);
    cut.putFar(box([0.3, 0.9, 0], [0.2, 0.2, 3], '#ffffff'), box([0, 1.2, 0.02], [0.6, 0.6, 0.01], MAGENTA));
    twin.putFar(box([0.3, 0.9, -0.75], [0.2, 0.2, 1.5], '#ffffff'));
    // The cut beam is open at the exit, where the twin's has a face. A cap hides both.
    for (const scene of [cut, twin]) scene.putNear(box([0.3, 0.9, 0.005], [0.21, 0.21, 0.01], '#ffffff'));
    const [image, wanted] = await pictures({ position: [-0.2, 1.3, z], rotation: combine(yaw(-0.3), pitch(-0.3)) });
    expectAlike(image, wanted);
    expect(count(image, '#ffffff')).toBeGreaterThan(10);
  });

  test.each([0, 1, 7, 250])('a looped corridor to depth %d looks like one that is laid out', async (depth) => {
    const scenes = [await loop(setup, depth), await laidOut(setup, depth)];
    const images = [];
    for (const scene of scenes) {
      scene.eye(scene.hall, { position: [0.11, 0.07, 0.7] }, { fovY: depth > 100 ? 0.12 : 1.9 });
      images.push(await scene.picture());
    }
    expectAlike(...images);
    expect(count(images[0], '#507050')).toBeGreaterThan(100);
    expect(scenes[0].stats).toMatchObject({ depth, views: depth + 1, flatApertures: 1 });
  });

  test('a wide lens at the jamb sees the twin', async () => {
    const { pictures } = await twins(setup, {}, ({ world, camera }) => {
      world.set(camera, Camera, { fovY: 2.4 });
      world.set(camera, Transform, { position: [0.77, 2.1, 0.015], rotation: yaw(-0.4) });
    });
    expectAlike(...(await pictures()));
  });
});

test.each(SETUPS.filter(({ samples }) => samples === 1))('a flush wall does not show along a near jamb, on a $name', async (setup) => {
  const scene = await gatehouse(setup, { move: MOVES.turned, isBacked: false, size: { width: 320, height: 180 } });
  scene.putNear(box([0, 2, -0.5], [12, 6, 1], MAGENTA));
  scene.world.set(scene.camera, Camera, { fovY: 1.3544 });
  scene.world.set(scene.camera, Transform, { position: [-0.70917, 1.66305, 0.14975], rotation: [0.40964, 0.21075, 0.88365, 0.08333] });
  const image = await scene.picture();
  expect(count(image, '#6090b0')).toBeGreaterThan(500);
  expect(magentaIn(image)).toBe(0);
});
