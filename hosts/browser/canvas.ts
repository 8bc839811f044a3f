import { Resolution, Screen } from '../../components/camera.ts';
import type { App } from '../../engine/app/app.ts';
import { PreUpdate } from '../../engine/app/frame.ts';
import type { World } from '../../engine/ecs/world.ts';
import { TransomError } from '../../engine/error.ts';
import type { Surface } from '../../systems/render/surface.ts';
import { Display } from './reports.ts';

export type Canvas = HTMLCanvasElement | OffscreenCanvas;

export function canvasSurface(canvas: Canvas, device: GPUDevice): Surface {
  const context = canvas.getContext('webgpu') as GPUCanvasContext | null;
  if (!context) {
    const message = 'The canvas is already being drawn on by other means.';
    throw new TransomError({ code: 'canvas-taken', message, fix: 'Give Transom a canvas of its own.' });
  }
  const format = navigator.gpu.getPreferredCanvasFormat();
  context.configure({ device, format, alphaMode: 'opaque' });
  return { format, getCurrentTexture: () => context.getCurrentTexture() };
}

interface SizeLimits {
  readonly maxPixelRatio: number;
  readonly maxSide: number;
}

/** Keeps the canvas's pixels, and `Screen`, in step with its size on the page and the display's pixel ratio. */
export function followCanvasSize(app: App, canvas: Canvas, { maxPixelRatio, maxSide }: SizeLimits): void {
  const natural = { width: canvas.width, height: canvas.height };
  app.onDispose(() => Object.assign(canvas, natural));

  // Resizing clears a canvas, so it waits for the start of a frame that will draw it again.
  function fitCanvas(world: World): void {
    const box = world.resource(Display);
    const wanted = Math.min(box.pixelRatio, maxPixelRatio) * world.resource(Resolution).scale;
    const ratio = Math.min(wanted, maxSide / Math.max(box.width, box.height));
    const width = pixelsIn(box.width, ratio);
    const height = pixelsIn(box.height, ratio);
    const screen = world.resource(Screen);
    if (screen.width !== width || screen.height !== height) world.configure(Screen, { width, height });
    if (width * height > 0 && (canvas.width !== width || canvas.height !== height)) Object.assign(canvas, { width, height });
  }
  fitCanvas(app.world);
  app.addSystems(PreUpdate, fitCanvas);
}

function pixelsIn(length: number, ratio: number): number {
  return length > 0 ? Math.max(Math.round(length * ratio), 1) : 0;
}
