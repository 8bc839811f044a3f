import { TransomError } from '../../engine/error.ts';

/** Skia, as Chromium's canvas is, with the machine's fonts. */
export async function createCanvas(): Promise<OffscreenCanvas> {
  const skia = await import('@napi-rs/canvas').catch(explainMissingCanvas);
  return skia.createCanvas(1, 1) as unknown as OffscreenCanvas;
}

function explainMissingCanvas(cause: NodeJS.ErrnoException): never {
  const trouble = cause.code === 'ERR_MODULE_NOT_FOUND' ? 'is not installed' : `did not load (${cause.message})`;
  const message = `Drawing text in Node needs the "@napi-rs/canvas" package, which ${trouble}.`;
  throw new TransomError({ code: 'no-canvas', message, fix: 'Run: npm install @napi-rs/canvas' }, { cause });
}
