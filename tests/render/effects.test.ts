import {
  Camera,
  combine,
  InRoom,
  Material,
  Mesh,
  PointLight,
  picture,
  pitch,
  Room,
  Sky,
  surfaceShader,
  Transform,
  Traveler,
  Warn,
  yaw,
} from 'transom-engine';
import { describe, expect, test, vi } from 'vitest';
import { box, MAGENTA, PLAIN, SKY, stage } from './fixture.ts';
import { LIT, matt, nightTwins } from './night.ts';
import { count, differences, expectAlike, expectColor, magentaIn, middle, pixel, rgb, toByte } from './pictures.ts';
import { enfilade, loop, MOVES } from './scenes.ts';

const DAY = { ambient: '#ffffff' };

describe('ambient occlusion', () => {
  const crates = ({ put, world, camera }) => {
    world.set(camera, Camera, { ambientOcclusion: 1 });
    put[0](matt([0.6, 0.25, 0.25], [0.5, 0.5, 0.5]));
    put[1](matt([0.1, 0.3, -0.3], [0.5, 0.6, 0.6]), matt([-0.5, 0.5, -2], [1, 1, 1]));
  };

  test.each([
    ['shrunk', LIT],
    ['laid on its back', PLAIN],
  ])('shades corners on both sides of a door, and across it, with the far yard %s', async (move, setup) => {
    const { cut, pictures } = await nightTwins(setup, [MOVES[move]], crates, DAY);
    const [image, twin] = await pictures();
    expectAlike(image, twin);
    cut.world.set(cut.camera, Camera, { ambientOcclusion: 0 });
    const plain = await cut.picture();
    expect(differences(image, plain)).toBeGreaterThan(300);
    expect(pixel(image, 48, 62)).toEqual(pixel(plain, 48, 62));
  });

  test('darkens neither glass nor fog', async () => {
    const scene = await stage(LIT);
    const room = scene.room({ ...DAY, fog: { color: '#00ff00', density: 0.2 } });
    const camera = scene.eye(room, { position: [0, 1, 2], rotation: pitch(-0.5) });
    // The corner has only red of its own, the fog only green and the glass only blue.
    for (const thing of [matt([0, -0.5, 0], [9, 1, 9], { color: '#ff0000' }), matt([0, 0, -0.5], [9, 9, 1], { color: '#ff0000' })]) {
      scene.world.spawn(InRoom(room), thing);
    }
    scene.world.spawn(InRoom(room), matt([0, 0.5, 0.1], [9, 1, 0.01], { color: '#0000ff', opacity: 0.5 }));
    const plain = await scene.picture();
    scene.world.set(camera, Camera, { ambientOcclusion: 2 });
    const shaded = await scene.picture();
    const changed = [0, 1, 2].map((lane) => shaded.data.filter((byte, i) => i % 4 === lane && byte !== plain.data[i]).length);
    expect([changed[0] > 200, changed[1], changed[2]]).toEqual([true, 0, 0]);
  });
});

test('bloom spreads a glow over the frame of the door through which it is seen, and leaves dim things alone', async () => {
  const { cut, things, pictures } = await nightTwins(LIT, [MOVES.turned], ({ put, world, camera }) => {
    world.set(camera, Camera, { bloom: 0.5 });
    return put[1](matt([1, 1, -0.6], [0.3, 0.3, 0.3], { emissive: '#ffffff', emissiveIntensity: 30 }))[0];
  });
  const [image, twin] = await pictures();
  expectAlike(image, twin);
  cut.world.set(cut.camera, Camera, { bloom: 0 });
  expect(differences(image, await cut.picture())).toBeGreaterThan(300);
  cut.world.set(things[0], Material, { emissiveIntensity: 0.5 });
  const dim = await cut.picture();
  cut.world.set(cut.camera, Camera, { bloom: 1 });
  expect(differences(dim, await cut.picture())).toBe(0);
});

test('effects take the same passes and memory for 60 views as for one', async () => {
  const costs = [];
  for (const depth of [0, 59]) {
    const scene = await loop(LIT, depth);
    scene.eye(scene.hall, { position: [0, 0, 0.7] }, { fovY: 0.12, bloom: 1, ambientOcclusion: 1 });
    await scene.frame();
    expect(scene.stats.views).toBe(depth + 1);
    costs.push([scene.stats.passes, scene.stats.targetBytes]);
  }
  expect(costs[1]).toEqual(costs[0]);
});

describe('a sky', () => {
  /** Red behind, green to the left, blue ahead and white to the right. */
  const bands = ['#ff0000', '#00ff00', '#00ff00', '#0000ff', '#0000ff', '#ffffff', '#ffffff', '#ff0000'].flatMap((color) =>
    Array(8).fill(color),
  );
  const image = picture({
    width: 64,
    height: 32,
    data: Uint8Array.from(
      Array(32)
        .fill(bands)
        .flat()
        .flatMap((color) => [...rgb(color), 255]),
    ),
  });

  test('is seen the right way round, turns, and is reflected', async () => {
    const scene = await stage(LIT, { width: 9, height: 9 });
    const { world } = scene;
    const room = scene.room({ ambient: '#000000' });
    const camera = scene.eye(room, {}, { fovY: 0.2 });
    const towards = (angle) => {
      world.set(camera, Transform, { rotation: yaw(angle) });
      return scene.picture().then(middle);
    };
    world.add(room, Sky({ image }));
    expect([await towards(0), await towards(Math.PI / 2), await towards(Math.PI)]).toEqual(['#0000ff', '#00ff00', '#ff0000'].map(rgb));
    world.set(room, Sky, { rotation: yaw(Math.PI / 2), intensity: 0.5 });
    expectColor(await towards(Math.PI / 2), [0, 0, toByte(0.5)]);
    world.set(room, Sky, { rotation: yaw(0), intensity: 1, visible: false });
    expect(await towards(0)).toEqual(rgb(SKY));
    world.spawn(
      InRoom(room),
      Transform({ position: [0, 0, -3], rotation: yaw(-Math.PI / 4) }),
      Mesh,
      Material({ color: '#ffffff', metallic: 1, roughness: 0 }),
    );
    world.set(camera, Transform, { position: [-0.35, 0, 0] });
    expect(await towards(0)).toEqual(rgb('#00ff00'));
    world.remove(room, Sky);
    expect(await towards(0)).toEqual([0, 0, 0]);
    expect(scene.stats.pictureBytes).toBeLessThan(100);
  });

  test('of one colour hides a white ball of any finish', async () => {
    const scene = await stage(LIT, { width: 16, height: 16 });
    const room = scene.room({ ambient: '#000000' });
    scene.world.add(room, Sky({ zenith: '#8090a0', horizon: '#8090a0', ground: '#8090a0' }));
    scene.eye(room, { position: [0, 0, 1] });
    const ball = scene.world.spawn(InRoom(room), Mesh({ shape: 'sphere' }));
    for (const [roughness, metallic] of [
      [0, 0],
      [0.5, 1],
      [1, 0],
      [1, 1],
    ]) {
      scene.world.set(ball, Material, { color: '#ffffff', roughness, metallic });
      expect(count(await scene.picture(), '#8090a0')).toBe(256);
    }
  });

  test('belongs to its room, and is the same through a portal as in the twin', async () => {
    const move = MOVES['laid on its back'];
    const { cut, pictures } = await nightTwins(LIT, [move], ({ world, rooms, put }, isTwin) => {
      world.add(rooms[0], Sky({}));
      if (!isTwin) world.add(rooms[1], Sky({ rotation: move.rotation }));
      put[1]([Transform({ position: [0, 0.6, -1.5] }), Mesh({ shape: 'sphere' }), Material({ metallic: 1, roughness: 0.3 })]);
    });
    const [seen, twin] = await pictures();
    expectAlike(seen, twin);
    cut.world.remove(cut.rooms[1], Sky);
    const without = await cut.picture();
    expect([differences(seen, without) > 300, pixel(without, 4, 60)]).toEqual([true, pixel(seen, 4, 60)]);
  });
});

describe("a game's surface shader", () => {
  // Its names are ones that the engine's own WGSL has too.
  const stripes = surfaceShader({
    name: 'stripes',
    code: `const PI = 3.14159;
      fn place(site: Site) -> f32 { return sin(2 * PI * site.position.z * site.parameters.x + site.time); }
      fn paint(site: Site, given: Surface) -> Surface {
        var surface = given;
        surface.color *= vec3f(1, 0.5 + 0.5 * place(site), 0);
        surface.opacity = 0.5 + site.position.x - 0.1 * place(site) + 0.15;
        return surface;
      }`,
  });
  const striped = Material({ color: '#ffffff', shader: 'stripes', parameters: [1.5, 0, 0, 0], alphaMode: 'mask', doubleSided: true });

  test('is lit, fogged, sliced, clipped at the exit and cut out of its shadow, as in the twin', async () => {
    const furnish = async ({ app, world, put, spawn, rooms, scales }, isTwin) => {
      await app.addPlugins(stripes);
      for (const [i, room] of rooms.entries()) world.set(room, Room, { fog: { density: 0.02 / scales[i], skyDistance: 10 * scales[i] } });
      put[0]([Transform({ position: [0.6, 2, 1.5] }), PointLight({ shadows: true, intensity: 20 })]);
      if (!isTwin)
        put[1]([Transform({ position: [0, 1.2, 0.6] }), Mesh, striped], box([0, 1, 0.3], [1, 1, 0.1], MAGENTA, { shader: 'stripes' }));
      return spawn(
        Traveler,
        Transform({ position: [0, 0.6, 0.1], rotation: combine(yaw(0.4), pitch(0.2)) }),
        Mesh({ size: [0.9, 0.2, 2] }),
        striped,
      );
    };
    const { cut, things, pictures } = await nightTwins(LIT, [MOVES.shrunk], furnish);
    const [image, twin] = await pictures();
    expectAlike(image, twin);
    expect(magentaIn(image)).toBe(0);
    expect(differences(image, await cut.picture(0.25)), 'it moves with the time').toBeGreaterThan(30);
    cut.world.set(things[0], Material, { shader: null });
    expect(differences(image, await cut.picture())).toBeGreaterThan(100);
  });

  test('is refused with its name and line, and one that is missing is a warning', async () => {
    const scene = await stage(LIT, { width: 8, height: 8 });
    const add = (code) => scene.app.addPlugins(surfaceShader({ name: 'lava', code }));
    await expect(add('fn paint(site: Site, surface: Surface) -> Surface {\n\n  return surfice;\n}')).rejects.toMatchObject({
      code: 'bad-shader',
      message: expect.stringMatching(/"lava", line 3: .*surfice/),
    });
    await expect(add('fn tint() {}')).rejects.toMatchObject({ code: 'bad-shader', message: expect.stringMatching(/"lava": .*paint/) });
    const warn = vi.fn();
    scene.world.insertResource(Warn, warn);
    const [room] = enfilade(scene, [{}]);
    scene.eye(room);
    for (const z of [-2, -3]) scene.world.spawn(InRoom(room), box([0, 0, z], [1, 1, 1], '#c08040', { shader: 'lava' }));
    expect(middle(await scene.picture())).toEqual(rgb('#c08040'));
    expect(warn.mock.calls).toEqual([[expect.objectContaining({ code: 'unknown-shader' })]]);
  });
});
