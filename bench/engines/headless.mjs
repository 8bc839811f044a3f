// Transom with its renderer on a stand-in device, for measuring the CPU alone.
import * as T from 'transom-engine';
import { ImageSurface } from 'transom-engine/node';
import { standInDevice } from '../stand-in.mjs';

const SIZE = { width: 1920, height: 1080 };

export async function headless(views, options) {
  const app = new T.App(options);
  const device = standInDevice();
  await app.addPlugins(T.corePlugins, T.renderPlugin({ device, surface: new ImageSurface(device, SIZE) }));
  app.world.configure(T.Screen, SIZE);
  app.world.configure(T.ViewBudget, { maxViews: views, maxDepth: 250, minShare: 0 });
  return app;
}
