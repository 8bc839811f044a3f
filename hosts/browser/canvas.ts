import { Resolution, Screen } from '../../components/camera.ts';
import type { App } from '../../engine/app/app.ts';
import { PreUpdate } from '../../engine/app/frame.ts';
import type { World } from '../../engine/ecs/world.ts';
import { TransomError } from '../../engine/error.ts';
import type { Surface } from '../../systems/render/surface.ts';

export function canvasSurface(canvas: HTMLCanvasElement, device: GPUDevice): Surface {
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
export function followCanvasSize(app: App, canvas: HTMLCanvasElement, { maxPixelRatio, maxSide }: SizeLimits): void {
  app.onDispose(pinNaturalSize(canvas));
  const box = { width: canvas.clientWidth, height: canvas.clientHeight };
  const observer = new ResizeObserver(([{ contentRect }]) => Object.assign(box, { width: contentRect.width, height: contentRect.height }));
  observer.observe(canvas);
  app.onDispose(() => observer.disconnect());

  // Resizing clears a canvas, so it waits for the start of a frame that will draw it again.
  function fitCanvas(world: World): void {
    const wanted = Math.min(devicePixelRatio, maxPixelRatio) * world.resource(Resolution).scale;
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

/**
 * Where CSS leaves a side open, a canvas takes its size or its shape from its pixels, and fitting those to it would grow it without
 * end. This cuts that tie, and returns a function that puts the canvas back as it was.
 */
function pinNaturalSize(canvas: HTMLCanvasElement): () => void {
  const { style, width, height } = canvas;
  const { contain, containIntrinsicSize, aspectRatio } = style;
  const shapeIsNatural = /^(auto|$)/.test(getComputedStyle(canvas).aspectRatio);
  style.contain = 'size';
  style.containIntrinsicSize = `${width}px ${height}px`;
  if (shapeIsNatural) style.aspectRatio = `auto ${width} / ${height}`;
  return () => {
    Object.assign(canvas, { width, height });
    Object.assign(style, { contain, containIntrinsicSize, aspectRatio });
  };
}
