// Runs in a page or a worker, and gives the test `look`, which takes a font file and returns pictures.
import { App, Camera, corePlugins, renderPlugin, Screen, Text, Transform, textPlugin, untilLoaded } from 'transom-engine';

async function look(file) {
  const canvas = new OffscreenCanvas(96, 64);
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  const context = canvas.getContext('webgpu');
  context.configure({ device, format: 'rgba8unorm', alphaMode: 'opaque' });
  const surface = { format: 'rgba8unorm', getCurrentTexture: () => context.getCurrentTexture() };
  const app = await new App().addPlugins(corePlugins, textPlugin, renderPlugin({ device, surface, samples: 1, precompile: false }));
  const { world } = app;
  world.configure(Screen, { width: 96, height: 64 });
  world.spawn(Camera({ toneMapping: 'none' }), Transform({ position: [0, 0, 2] }));
  const sign = world.spawn(Text({ size: 1.5 }));

  /** The red of each pixel. */
  function shoot(values = {}) {
    if (values.font) world.set(sign, Text, values);
    app.update(0);
    const copy = new OffscreenCanvas(96, 64).getContext('2d');
    copy.drawImage(canvas, 0, 0);
    return [...copy.getImageData(0, 0, 96, 64).data.filter((_, at) => at % 4 === 0)];
  }

  const fonts = globalThis.document?.fonts ?? globalThis.fonts;
  const plus = '\uea60';
  const blank = shoot();
  const latin = shoot({ text: 'Hi', font: 'serif' });

  const missing = shoot({ text: plus, font: 'Icons 1' });
  fonts.add(await new FontFace('Icons 1', file).load());
  const added = shoot();

  fonts.add(new FontFace('Fetched', `url(${URL.createObjectURL(new Blob([file]))})`));
  world.set(sign, Text, { font: 'Fetched' });
  await untilLoaded(app);
  const fetched = shoot();

  fonts.add(new FontFace('Broken', `url(${URL.createObjectURL(new Blob(['no font']))})`));
  world.set(sign, Text, { text: 'Hi', font: 'Broken, serif' });
  await untilLoaded(app);
  const broken = shoot();
  app.dispose();
  return { blank, latin, missing, added, fetched, broken };
}

Object.assign(globalThis, { look });
