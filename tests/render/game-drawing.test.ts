import { Drawing, DrawOpaque, DrawTransparent, InRoom, Transform } from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { box, PLAIN, SETUPS, stage } from './fixture.ts';
import { count, differences, expectAlike } from './pictures.ts';
import { enfilade } from './scenes.ts';

/** A level strip, 0.6 m wide, from a metre behind the exit to a metre past it. */
const strip = (opacity) => `
  struct Corner { @builtin(position) position: vec4f, @location(0) eyePoint: vec3f }

  @vertex fn place(@builtin(vertex_index) index: u32) -> Corner {
    let eyePoint = toEyeSpace(vec3f(f32(index & 1) * 0.6 - 0.3, -0.4, f32(index >> 1) * 2 - 1));
    return Corner(toClipSpace(eyePoint), eyePoint);
  }

  @fragment fn paint(corner: Corner) -> @location(0) vec4f {
    if heightAboveExit(corner.eyePoint) < 0 { discard; }
    return vec4f(fogged(vec3f(1, 1, 0), corner.eyePoint), 1) * ${opacity};
  }`;

describe.each(SETUPS)('$name', (setup) => {
  test.each([
    ['opaque', DrawOpaque, 1],
    ['transparent', DrawTransparent, 0.5],
  ])("a game's own %s pipeline is masked, clipped, hidden and fogged like a mesh", async (label, phase, opacity) => {
    const scene = await stage(setup);
    const { app, world } = scene;
    const [near, far] = enfilade(scene, [{ fog: { density: 0.1 } }, { fog: { density: 0.3 } }]);
    world.spawn(InRoom(far), box([0.1, -0.4, -0.5], [0.2, 0.3, 0.1], '#0000ff'));
    const camera = scene.eye(near);
    const drawing = world.resource(Drawing);
    const options = { label, code: strip(opacity), transparent: opacity < 1, primitive: { topology: 'triangle-strip' } };
    const pipeline = await drawing.createPipeline(options);
    let isOn = false;
    function drawStrip() {
      if (drawing.view.room !== far) return;
      drawing.pass.setPipeline(pipeline);
      drawing.pass.draw(4);
    }
    app.addSystems(phase, drawStrip, { runIf: () => isOn });

    for (const z of [-0.9, -1.98]) {
      world.set(camera, Transform, { position: [0.05, 0.03, z] });
      const bare = await scene.picture();
      const mesh = world.spawn(InRoom(far), box([0, -0.4, -0.5], [0.6, 0, 1], '#ffff00', { opacity }));
      const wanted = await scene.picture();
      world.despawn(mesh);
      isOn = true;
      const image = await scene.picture();
      isOn = false;
      expectAlike(image, wanted, `from ${z}`);
      expect(differences(image, bare)).toBeGreaterThan(80);
    }
  });
});

test("a shader that does not compile is refused with the game's own line number, and drawing carries on", async () => {
  const { world, device, room, eye, picture } = await stage(PLAIN);
  eye(room({ background: '#00ff00' }));
  device.pushErrorScope('validation');
  const broken = world.resource(Drawing).createPipeline({ label: 'sparks', code: '\n\nconst glow = missing;' });
  await expect(broken).rejects.toMatchObject({ code: 'bad-shader', message: expect.stringMatching(/sparks, line 3.*missing/) });
  expect(await device.popErrorScope()).toBeNull();
  expect(count(await picture(), '#00ff00')).toBe(96 * 64);
});

test('a shader that compiles but does not fit the pass is refused too', async () => {
  const { world } = await stage(PLAIN);
  const unfit = world.resource(Drawing).createPipeline({ label: 'sparks', code: 'const glow = 1;' });
  await expect(unfit).rejects.toMatchObject({ code: 'bad-pipeline', message: expect.stringContaining('sparks') });
});
