import {
  App,
  Camera,
  corePlugins,
  Drawing,
  DrawOpaque,
  governorPlugin,
  Mesh,
  renderPlugin,
  Screen,
  Stats,
  setQuality,
  Transform,
} from 'transom-engine';
import { ImageSurface } from 'transom-engine/node';
import { expect, test, vi } from 'vitest';
import { standInDevice } from '../../bench/stand-in.mjs';
import { box, PLAIN, SETUPS, stage } from '../render/fixture.ts';

const PENNANT = `
  @vertex fn place(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return toClipSpace(vec3f(f32(i & 1), f32(i >> 1), -2));
  }
  @fragment fn paint() -> @location(0) vec4f { return vec4f(1); }`;

async function pennantIn(setup) {
  const scene = await stage(setup);
  const drawing = scene.world.resource(Drawing);
  const pipeline = await drawing.createPipeline({ label: 'pennant', code: PENNANT });
  scene.app.addSystems(DrawOpaque, () => {
    drawing.pass.setPipeline(pipeline);
    drawing.pass.draw(3);
  });
  scene.world.spawn(box([-1, 0.3, -3], [1, 1, 1], '#ff8000'));
  scene.world.spawn(Camera);
  return scene;
}

test("going to one sample and back draws just what a renderer loaded with each does, a game's own pipeline included", async () => {
  const { world, picture } = await pennantIn(PLAIN);
  const four = await picture();
  setQuality(world, { samples: 1 });
  const one = await picture();
  expect(one.data).toEqual((await (await pennantIn(SETUPS[2])).picture()).data);
  expect(one.data).not.toEqual(four.data);
  setQuality(world, { samples: 4 });
  expect((await picture()).data).toEqual(four.data);
});

/** A precompiling renderer on a device that draws nothing, and cannot compile except in the background. */
async function standIn(before, after) {
  const device = standInDevice();
  const compile = vi.spyOn(device, 'createRenderPipelineAsync');
  const size = { width: 8, height: 8 };
  const app = await new App().addPlugins(corePlugins, before, renderPlugin({ device, surface: new ImageSurface(device, size) }), after);
  app.world.configure(Screen, size);
  app.world.spawn(Camera);
  app.world.spawn(Mesh, Transform({ position: [0, 0, -3] }));
  const targetBytes = () => {
    app.update();
    return app.world.resource(Stats).targetBytes;
  };
  return { world: app.world, compile, targetBytes };
}

test.each(['before', 'after'])('a governor that is added %s the renderer has it compile all that one sample needs', async (when) => {
  const { world, compile, targetBytes } = await (when === 'before' ? standIn(governorPlugin(), []) : standIn([], governorPlugin()));
  const withFour = targetBytes();
  compile.mockClear();
  setQuality(world, 'low');
  expect(targetBytes()).toBeLessThan(withFour / 4);
  expect(compile).not.toHaveBeenCalled();
});

test('with no governor, the picture keeps its samples until that has been compiled in the background', async () => {
  const { world, targetBytes } = await standIn([], []);
  const withFour = targetBytes();
  setQuality(world, 'low');
  expect(targetBytes()).toBe(withFour);
  await vi.waitFor(() => expect(targetBytes()).toBeLessThan(withFour / 4));
});
