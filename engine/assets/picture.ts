import { invalidValue } from '../ecs/schema.ts';
import { TransomError } from '../error.ts';
import { type Asset, keyOf } from './asset.ts';

/** A decoded image. Whether its bytes are sRGB is decided by the use to which it is put. */
export interface Picture extends Asset {
  readonly kind: 'picture';
  readonly width: number;
  readonly height: number;
  /** `rgba8unorm`, `rgba16float` or a compressed format, and never the `-srgb` form of one. Alpha is not premultiplied. */
  readonly format: GPUTextureFormat;
  /** A bitmap, or the tightly packed rows of each mip level, top row first. One uncompressed level has the rest made from it. */
  readonly texels: ImageBitmap | readonly Uint8Array[];
}

export interface Pixels {
  readonly width: number;
  readonly height: number;
  /** Red, green, blue and alpha for each pixel, from the top left. */
  readonly data: Uint8Array | Uint8ClampedArray;
}

/** Makes a picture from pixels, such as a canvas's `ImageData`. They are copied. */
export function picture({ width, height, data }: Pixels): Picture {
  for (const [name, side] of Object.entries({ width, height })) {
    if (!Number.isInteger(side) || side < 1) throw new TransomError(invalidValue(`picture.${name}`, side, 'a whole number above 0'));
  }
  if (data?.length !== width * height * 4) throw new TransomError(invalidValue('picture.data', data, `${width * height * 4} bytes`));
  const texels = [Uint8Array.from(data)];
  return Object.freeze({ kind: 'picture', key: keyOf(Uint32Array.of(width), texels[0]), width, height, format: 'rgba8unorm', texels });
}
