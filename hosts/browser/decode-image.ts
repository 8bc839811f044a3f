import type { Decoded } from '../../systems/assets/host.ts';
import { takeOrientation } from './exif.ts';

/** Browsers turn a JPEG by its Exif data. Chromium leaves a WebP as it is, and premultiplies a PNG to turn it, so those are turned here. */
export async function decodeImage(bytes: Uint8Array): Promise<Decoded> {
  const untagged = takeOrientation(bytes);
  const blob = new Blob((untagged?.parts ?? [bytes]) as BlobPart[]);
  // A texture holds numbers, which may not be colours at all, so the browser must leave them as they are.
  const bitmap = await createImageBitmap(blob, { premultiplyAlpha: 'none', colorSpaceConversion: 'none' });
  const { width, height } = bitmap;
  if (untagged) return turn(await readPixels(bitmap), width, height, untagged.orientation);
  return { width, height, format: 'rgba8unorm', texels: bitmap };
}

/** A canvas would premultiply them too, as would asking the frame for any format but its own. */
async function readPixels(bitmap: ImageBitmap): Promise<Uint8Array> {
  const frame = new VideoFrame(bitmap, { timestamp: 0 });
  try {
    const pixels = new Uint8Array(bitmap.width * bitmap.height * 4);
    await frame.copyTo(pixels);
    const [isSwapped, isOpaque] = [frame.format?.startsWith('BGR'), frame.format?.endsWith('X')];
    for (let at = 0; at < pixels.length; at += 4) {
      if (isSwapped) [pixels[at], pixels[at + 2]] = [pixels[at + 2], pixels[at]];
      if (isOpaque) pixels[at + 3] = 255;
    }
    return pixels;
  } finally {
    frame.close();
    bitmap.close();
  }
}

function turn(pixels: Uint8Array, columns: number, rows: number, orientation: number): Decoded {
  const swapsSides = orientation >= 5;
  const fromRight = [2, 3, 7, 8].includes(orientation);
  const fromBottom = [3, 4, 6, 7].includes(orientation);
  const [width, height] = swapsSides ? [rows, columns] : [columns, rows];
  const stored = new Uint32Array(pixels.buffer);
  const shown = new Uint32Array(stored.length);
  for (let row = 0; row < rows; row++) {
    const down = fromBottom ? rows - 1 - row : row;
    for (let column = 0; column < columns; column++) {
      const across = fromRight ? columns - 1 - column : column;
      shown[swapsSides ? across * width + down : down * width + across] = stored[row * columns + column];
    }
  }
  return { width, height, format: 'rgba8unorm', texels: [new Uint8Array(shown.buffer)] };
}
