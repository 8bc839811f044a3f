import type { App, Plugin } from '../../engine/app/app.ts';
import { Render } from '../../engine/app/frame.ts';
import { invalidValue } from '../../engine/ecs/schema.ts';
import { TransomError } from '../../engine/error.ts';
import { type DeviceOptions, requestDevice } from '../../engine/gpu/device.ts';
import { type RenderOptions, renderPlugin } from '../../systems/render/plugin.ts';
import { warnIfUnplugged } from '../../systems/warn-if-unplugged.ts';
import { corePlugins } from '../core-plugins.ts';
import { runOnAnimationFrames } from './animation-frames.ts';
import { canvasSurface, followCanvasSize } from './canvas.ts';
import { listenToGamepads } from './gamepad.ts';
import { listenToKeyboard } from './keyboard.ts';
import { listenToMouse } from './mouse.ts';
import { listenToTouch } from './touch.ts';
import { type WebFileOptions, webFiles } from './web-files.ts';

export interface BrowserOptions extends DeviceOptions, Pick<RenderOptions, 'precompile'>, Pick<WebFileOptions, 'base' | 'decoders'> {
  /** Size it with CSS. The engine sets its `width` and `height`. */
  readonly canvas: HTMLCanvasElement;
  /** Samples a pixel. 4 by default. */
  readonly samples?: 1 | 4;
  /** The most pixels to draw for each CSS pixel, along each side. 2 by default. */
  readonly maxPixelRatio?: number;
  /** Whether a click on the canvas captures the mouse, for looking around. True by default. */
  readonly pointerLock?: boolean;
}

/** The whole engine in a page: the core, the renderer on a canvas, the player's controls, and a loop on animation frames. */
export function defaultPlugins(options: BrowserOptions): Plugin {
  const { canvas, samples, precompile, maxPixelRatio = 2, pointerLock = true } = options;
  if (typeof canvas?.getContext !== 'function') throw new TransomError(invalidValue('canvas', canvas, 'a canvas element'));
  if (!(maxPixelRatio > 0)) throw new TransomError(invalidValue('maxPixelRatio', maxPixelRatio, 'a number above 0'));
  return async (app: App): Promise<void> => {
    requireSecureContext();
    const device = await requestDevice(navigator.gpu, options);
    const listening = new AbortController();
    app.onDispose(() => device.destroy()).onDispose(() => listening.abort());
    await app.addPlugins(
      corePlugins,
      webFiles({ ...options, device }),
      renderPlugin({ device, surface: canvasSurface(canvas, device), samples, precompile }),
    );
    followCanvasSize(app, canvas, { maxPixelRatio, maxSide: device.limits.maxTextureDimension2D });
    listenToKeyboard(app.world, canvas, listening.signal);
    listenToMouse(app.world, canvas, pointerLock, listening.signal);
    listenToTouch(app.world, canvas, listening.signal);
    listenToGamepads(app);
    app.addSystems(Render, warnIfUnplugged);
    app.setRunner(runOnAnimationFrames);
  };
}

function requireSecureContext(): void {
  if (isSecureContext) return;
  const message = 'Browsers offer WebGPU only to secure pages, and this one came over plain http.';
  throw new TransomError({ code: 'insecure-page', message, fix: 'Serve it over https, or from localhost.' });
}
