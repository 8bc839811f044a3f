import { TransomError } from '../../engine/error.ts';

/** The place of a game's canvas in the page. Control of a canvas can be given away once and never comes back, so a copy takes over. */
export class CanvasSlot {
  canvas: HTMLCanvasElement;
  /** Its size before it was given away, for as long as it is. */
  #natural: { readonly width: number; readonly height: number } | undefined;

  constructor(canvas: HTMLCanvasElement) {
    this.canvas = canvas;
  }

  transfer(): OffscreenCanvas {
    const { width, height } = this.canvas;
    const offscreen = this.canvas.transferControlToOffscreen();
    this.#natural = { width, height };
    return offscreen;
  }

  renew(): void {
    if (!this.#natural) return;
    const spent = this.canvas;
    this.canvas = Object.assign(spent.cloneNode(true) as HTMLCanvasElement, this.#natural);
    this.#natural = undefined;
    spent.replaceWith(this.canvas);
  }

  requireUsable(): void {
    try {
      this.canvas.getContext('webgpu');
    } catch (cause) {
      const fix = "Use the last game's `canvas`, once that game is disposed.";
      throw new TransomError({ code: 'canvas-taken', message: 'The canvas has been given to a worker.', fix }, { cause });
    }
  }
}
