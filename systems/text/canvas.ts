import type { World } from '../../engine/ecs/world.ts';
import { TransomError } from '../../engine/error.ts';
import { Host } from '../assets/host.ts';

/** A 2D context. It does all the shaping, ordering and font fallback. `lang` is newer than TypeScript's declarations. */
export type Pen = OffscreenCanvasRenderingContext2D & { lang?: string };

export async function openPen(world: World): Promise<Pen> {
  const { createCanvas = createOffscreenCanvas } = world.resource(Host);
  return (await createCanvas()).getContext('2d', { willReadFrequently: true }) as Pen;
}

function createOffscreenCanvas(): OffscreenCanvas {
  if (globalThis.OffscreenCanvas) return new OffscreenCanvas(1, 1);
  const fix = 'In Node, add nodeFiles() from "transom-engine/node" before textPlugin.';
  throw new TransomError({ code: 'no-canvas', message: 'This App has no canvas to draw text on.', fix });
}

/** Clears the canvas, and with it the pen's font. */
export function resize({ canvas }: Pen, width: number, height: number): void {
  canvas.width = width;
  canvas.height = height;
}
