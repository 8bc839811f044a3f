import { Input, InputSystems } from '../../components/input.ts';
import { type App, type Plugin, updateOrStop } from '../../engine/app/app.ts';
import { PreUpdate, Render } from '../../engine/app/frame.ts';
import { invalidValue } from '../../engine/ecs/schema.ts';
import { TransomError } from '../../engine/error.ts';
import { type DeviceOptions, requestDevice } from '../../engine/gpu/device.ts';
import { type RenderOptions, type RenderTarget, renderPlugin } from '../../systems/render/plugin.ts';
import { warnIfUnplugged } from '../../systems/warn-if-unplugged.ts';
import { corePlugins } from '../core-plugins.ts';
import { onAnimationFrames } from './animation-frames.ts';
import { type Canvas, canvasSurface, followCanvasSize } from './canvas.ts';
import { applyReport } from './reports.ts';
import { watchPage } from './watch-page.ts';
import { type WebFileOptions, webFiles } from './web-files.ts';

export interface CanvasOptions extends DeviceOptions, Pick<RenderOptions, 'precompile'>, Pick<WebFileOptions, 'base' | 'decoders'> {
  /** Samples a pixel. 4 by default. */
  readonly samples?: 1 | 4;
  /** The most pixels to draw for each CSS pixel, along each side. 2 by default. */
  readonly maxPixelRatio?: number;
}

/** For `defaultPlugins`. */
export interface BrowserOptions extends CanvasOptions {
  /** Size it with CSS. The engine sets its `width` and `height`. */
  readonly canvas: HTMLCanvasElement;
  /** Whether a click on the canvas captures the mouse, for looking around. True by default. */
  readonly pointerLock?: boolean;
}

/** The whole engine in a page: the core, the renderer on a canvas, the player's controls, and a loop on animation frames. */
export function defaultPlugins(options: BrowserOptions): Plugin {
  const { canvas, pointerLock } = options;
  if (typeof canvas?.getContext !== 'function') throw new TransomError(invalidValue('canvas', canvas, 'a canvas element'));
  const drawing = canvasPlugin(canvas, options);
  return async (app: App): Promise<void> => {
    const { world } = await app.addPlugins(corePlugins);
    const watching = new AbortController();
    app.onDispose(() => watching.abort());
    const isBound = (control: string): boolean => world.resource(Input).isBound(control);
    const pollPage = watchPage(canvas, (report) => applyReport(world, report), { pointerLock, isBound }, watching.signal);
    app.addSystems(PreUpdate, pollPage, { before: InputSystems.Gather });
    app.setRunner(() => onAnimationFrames((seconds) => updateOrStop(app, seconds)));
    await app.addPlugins(drawing).catch((error: unknown) => {
      watching.abort();
      throw error;
    });
  };
}

/** The part of those that needs no DOM, and so runs in a worker too: a device, files, and the renderer on a canvas. */
export function canvasPlugin(canvas: Canvas, options: CanvasOptions): Plugin {
  const { samples, precompile, maxPixelRatio = 2 } = options;
  if (!(maxPixelRatio > 0)) throw new TransomError(invalidValue('maxPixelRatio', maxPixelRatio, 'a number above 0'));
  return async (app: App): Promise<void> => {
    requireSecureContext();
    const open = async (): Promise<RenderTarget> => {
      const device = await requestDevice(navigator.gpu, options);
      if (app.disposed.aborted) device.destroy();
      app.disposed.throwIfAborted();
      app.onDispose(() => device.destroy());
      return { device, surface: canvasSurface(canvas, device) };
    };
    const { device, surface } = await open();
    await app.addPlugins(
      corePlugins,
      webFiles({ ...options, device }),
      renderPlugin({ device, surface, samples, precompile, reopen: open }),
    );
    followCanvasSize(app, canvas, { maxPixelRatio, maxSide: device.limits.maxTextureDimension2D });
    app.addSystems(Render, warnIfUnplugged);
  };
}

/** Rejects as `defaultPlugins` would in a browser that cannot draw. A page can ask this first, and spare such visitors the download. */
export async function checkWebGpu(): Promise<void> {
  requireSecureContext();
  (await requestDevice(navigator.gpu)).destroy();
}

function requireSecureContext(): void {
  if (isSecureContext) return;
  const message = 'Browsers offer WebGPU only to secure pages, and this one came over plain http.';
  throw new TransomError({ code: 'insecure-page', message, fix: 'Serve it over https, or from localhost.' });
}
