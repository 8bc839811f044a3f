import { App, type BrowserOptions, defaultPlugins, governorPlugin, untilLoaded } from 'transom-engine';
import { buildGallery, galleryPlugin } from '../gallery.ts';
import { controlsPlugin } from './controls.ts';
import { find } from './dom.ts';
import { hudPlugin } from './hud.ts';
import { hideLoading, showProgress } from './loading.ts';
import { menuPlugin } from './menu.ts';
import { touchPlugin } from './touch.ts';

export async function play(): Promise<void> {
  const app = await load({ maxPixelRatio: 1.5 });
  await app.addPlugins(governorPlugin({ targetMs: 1000 / 50 }));
  app.run();
}

export async function load(options: Partial<BrowserOptions>): Promise<App> {
  const canvas = find<HTMLCanvasElement>('canvas');
  const app = new App({ maxEntities: 16_384 });
  await showProgress(0.2, 'Compiling shaders');
  await app.addPlugins(defaultPlugins({ canvas, ...options }));
  await showProgress(0.35, 'Compiling shaders and fetching physics');
  await app.addPlugins(galleryPlugin);

  for (const share of buildGallery(app.world)) {
    await showProgress(0.6 + 0.35 * share, 'Building the exhibits');
    // A frame sets the text and makes the colliders of whatever is new. Left until the end, that would be one long freeze.
    app.update(0);
    await showProgress(0.6 + 0.35 * share, 'Building the exhibits');
  }
  await app.addPlugins(hudPlugin, controlsPlugin, touchPlugin, menuPlugin);
  await untilLoaded(app);
  hideLoading();
  canvas.focus({ preventScroll: true });
  return app;
}
