import { setFloat16 } from '@petamoriken/float16';
import { TransomError } from '../../../engine/error.ts';
import type { Decoded } from '../host.ts';
import { requirePictureSize } from './picture-size.ts';

const HEADER = /^(#\?.*?)\r?\n\r?\n([-+])Y +(\d+) +([-+])X +(\d+) *\r?\n/s;
const LONGEST_HEADER = 2 ** 16;
const LARGEST_HALF = 65504;
const HALF_ONE = 0x3c00;

/** Decodes Radiance RGBE. Its EXPOSURE line is ignored, as the programs that write skies expect. */
export function decodeHdr(bytes: Uint8Array): Decoded {
  const header = HEADER.exec(new TextDecoder('latin1').decode(bytes.subarray(0, LONGEST_HEADER)));
  if (!header) refuse('Its header does not end with a size such as "-Y 512 +X 1024".');
  const [{ length }, lines, ySign, rows, xSign, columns] = header;
  if (/^FORMAT=.*xyze/m.test(lines)) refuse('Its colours are XYZ, and not RGB.');
  const [width, height] = [Number(columns), Number(rows)];
  requirePictureSize(width, height);
  const scanlines = new Scanlines(bytes.subarray(length), width);
  const halves = halfTable();
  const texels = new Uint16Array(width * height * 4);
  for (let line = 0; line < height; line++) {
    const rgbe = scanlines.next();
    const row = ySign === '-' ? line : height - 1 - line;
    for (let x = 0; x < width; x++) {
      const texel = (row * width + (xSign === '+' ? x : width - 1 - x)) * 4;
      for (let lane = 0; lane < 3; lane++) texels[texel + lane] = halves[rgbe[x * 4 + 3] * 256 + rgbe[x * 4 + lane]];
      texels[texel + 3] = HALF_ONE;
    }
  }
  return { width, height, format: 'rgba16float', texels: [new Uint8Array(texels.buffer)] };
}

/** The half float for each exponent and mantissa. A sun can be brighter than the largest, and must not become infinite. */
function halfTable(): Uint16Array {
  const table = new DataView(new ArrayBuffer(256 * 256 * 2));
  for (let i = 256; i < 256 * 256; i++) setFloat16(table, i * 2, Math.min((i & 255) * 2 ** ((i >> 8) - 136), LARGEST_HALF), true);
  return new Uint16Array(table.buffer);
}

class Scanlines {
  readonly #bytes: Uint8Array;
  readonly #width: number;
  readonly #line: Uint8Array;
  #at = 0;

  constructor(bytes: Uint8Array, width: number) {
    this.#bytes = bytes;
    this.#width = width;
    this.#line = new Uint8Array(width * 4);
  }

  /** Four bytes a pixel, which last until the next call. */
  next(): Uint8Array {
    const [first, second, high, low] = this.#bytes.subarray(this.#at, this.#at + 4);
    if (first === 2 && second === 2 && high * 256 + low === this.#width && this.#width >= 8) {
      this.#at += 4;
      for (let lane = 0; lane < 4; lane++) this.#readRuns(lane);
    } else {
      this.#readPixels();
    }
    if (this.#at > this.#bytes.length) refuse('It is cut short.');
    return this.#line;
  }

  /** A count above 128 repeats one byte. Any other is followed by that many. */
  #readRuns(lane: number): void {
    for (let x = 0; x < this.#width && this.#at <= this.#bytes.length; ) {
      const code = this.#bytes[this.#at++];
      const isRun = code > 128;
      const end = x + (isRun ? code - 128 : (code ?? 0));
      if (code === 0 || end > this.#width) refuse('One of its rows is damaged.');
      for (; x < end; x++) this.#line[x * 4 + lane] = this.#bytes[isRun ? this.#at : this.#at++];
      if (isRun) this.#at++;
    }
  }

  /** In the older scheme a pixel of 1, 1, 1 holds one digit, in base 256, of how often the pixel before it repeats. */
  #readPixels(): void {
    for (let x = 0, place = 1; x < this.#width && this.#at <= this.#bytes.length; this.#at += 4) {
      const pixel = this.#bytes.subarray(this.#at, this.#at + 4);
      if (x > 0 && pixel[0] === 1 && pixel[1] === 1 && pixel[2] === 1) {
        for (const end = Math.min(x + pixel[3] * place, this.#width); x < end; x++) this.#line.copyWithin(x * 4, x * 4 - 4, x * 4);
        place *= 256;
      } else {
        this.#line.set(pixel, x++ * 4);
        place = 1;
      }
    }
  }
}

function refuse(message: string): never {
  throw new TransomError({ code: 'invalid-file', message, fix: 'Save it again as Radiance RGBE.' });
}
