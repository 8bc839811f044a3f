import { App, defaultPlugins, query, Room, Stats } from 'transom-engine';
import { launch } from 'transom-engine/worker';
import { isBlank } from './compare.ts';
import type { Scene } from './scenes.ts';

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Setup {
  readonly samples: 1 | 4;
  readonly optionalFeatures: boolean;
}

/** Thrown by a check that this browser gives no way to make. */
export class Unavailable extends Error {}

const Rooms = query(Room);
const STILLS = { precompile: false, pointerLock: false, maxPixelRatio: 1 };
const PATIENCE_MS = 60_000;

/** An App on a canvas out of sight, which takes one picture at a time. */
export class Studio {
  readonly #app = new App({ maxEntities: 1024 });
  readonly #canvas: HTMLCanvasElement;

  constructor(size: Size) {
    this.#canvas = addCanvas(size);
  }

  get device(): GPUDevice {
    return (this.#canvas.getContext('webgpu') as GPUCanvasContext).getConfiguration()?.device as GPUDevice;
  }

  get views(): number {
    return this.#app.world.resource(Stats).views;
  }

  async open(setup: Setup): Promise<void> {
    await this.#app.addPlugins(defaultPlugins({ canvas: this.#canvas, ...STILLS, ...setup }));
  }

  /** It rejects if WebGPU finds fault with the frame. */
  async shoot(scene: Scene, isCut: boolean): Promise<ImageData> {
    const { world } = this.#app;
    for (const room of world.query(Rooms)) world.despawn(room);
    scene(world, isCut);
    this.device.pushErrorScope('validation');
    const picture = this.#frame();
    const error = await this.device.popErrorScope();
    if (error) throw new Error(error.message);
    return picture;
  }

  /** Destroys the device under the running world, and gives the first picture on the next. */
  async survive(): Promise<ImageData> {
    const lost = this.device;
    lost.destroy();
    await lost.lost;
    return firstPicture(() => {
      const picture = this.#frame();
      return this.device && this.device !== lost ? picture : null;
    });
  }

  close(): void {
    this.#app.dispose();
    this.#canvas.remove();
  }

  /** A page can read its WebGPU canvas only in the task that drew it. */
  #frame(): ImageData {
    this.#app.update(0);
    return read(this.#canvas);
  }
}

/** What a worker that runs game.ts shows on the page. */
export async function shootInWorker(size: Size, setup: Setup): Promise<ImageData> {
  const canvas = addCanvas(size);
  const worker = (): Worker => new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  const game = await launch({ canvas, worker, main: () => import('./game.ts'), silenceSeconds: PATIENCE_MS / 1000, ...STILLS, ...setup });
  try {
    if (game.placement !== 'worker') throw new Unavailable(`Games run on the main thread here. ${game.reason}`);
    return await firstPicture(() => read(game.canvas));
  } finally {
    await game.dispose();
    game.canvas.remove();
  }
}

async function firstPicture(look: () => ImageData | null): Promise<ImageData> {
  // Counted in animation frames, so time in a hidden tab is not held against the GPU.
  for (let waited = 0, last = performance.now(); waited < PATIENCE_MS; ) {
    const now = await new Promise<number>(requestAnimationFrame);
    const picture = look();
    if (picture && !isBlank(picture)) return picture;
    waited += Math.min(now - last, 1000);
    last = now;
  }
  throw new Error('No picture came.');
}

function addCanvas({ width, height }: Size): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width, height, className: 'studio', tabIndex: -1 });
  // A page that is zoomed out has fewer pixels than CSS counts.
  const zoom = Math.min(devicePixelRatio, 1);
  Object.assign(canvas.style, { width: `${width / zoom}px`, height: `${height / zoom}px` });
  return document.body.appendChild(canvas);
}

function read(canvas: HTMLCanvasElement): ImageData {
  const { width, height } = canvas;
  const copy = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  copy.drawImage(canvas, 0, 0);
  return copy.getImageData(0, 0, width, height);
}
