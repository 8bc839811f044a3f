// One small picture, saved in the many ways that programs save pictures. Each case says what it must decode to.
import { crc32, deflateSync } from 'node:zlib';
import sharp from 'sharp';

export function paintPixels(width, height, colourAt) {
  const data = Uint8Array.from({ length: width * height * 4 }, (_, i) => colourAt((i >> 2) % width, Math.floor(i / 4 / width))[i & 3]);
  return { width, height, data };
}

const [WIDTH, HEIGHT] = [24, 16];
const paint = (colourAt) => paintPixels(WIDTH, HEIGHT, colourAt);
const colour = (x, y) => [40 + x * 6, 200 - y * 7, 60 + x * 2 + y * 3];
const grey = (x, y) => Array(3).fill(10 + x * 7 + y * 5);
/** It starts at 0, where premultiplying would lose the colour altogether. */
const alpha = (x) => x * 11;
const swatch = (x, y) => (x + y) % 4;
const SWATCHES = [
  [255, 0, 0, 255],
  [10, 200, 30, 128],
  [90, 60, 250, 0],
  [1, 2, 3, 255],
];

export const OPAQUE = paint((x, y) => [...colour(x, y), 255]);
export const SHEER = paint((x, y) => [...colour(x, y), alpha(x)]);
const GREY = paint((x, y) => [...grey(x, y), 255]);
const SHEER_GREY = paint((x, y) => [...grey(x, y), alpha(x)]);

export const source = ({ width, height, data }) => sharp(data, { raw: { width, height, channels: 4 } });

function chunk(type, bytes) {
  const body = Buffer.concat([Buffer.from(type), Buffer.from(bytes)]);
  return Buffer.concat([bigEndian(bytes.length), body, bigEndian(crc32(body))]);
}

const bigEndian = (number) => Buffer.from(number.toString(16).padStart(8, '0'), 'hex');

/** Written by hand, so that the decoders are not checked against their own encoders alone. */
export function png(colourType, depth, samplesAt, chunks = {}, [width, height] = [WIDTH, HEIGHT]) {
  const row = (y) => {
    const bits = Array.from({ length: WIDTH }, (_, x) => samplesAt(x, y).map((sample) => sample.toString(2).padStart(depth, '0')));
    const octets = bits.flat().join('').match(/.{8}/g);
    return [0, ...octets.map((octet) => Number.parseInt(octet, 2))];
  };
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', [...bigEndian(width), ...bigEndian(height), depth, colourType, 0, 0, 0]),
    ...Object.entries(chunks).map(([type, bytes]) => chunk(type, bytes)),
    chunk('IDAT', deflateSync(Buffer.from(Array.from({ length: HEIGHT }, (_, y) => row(y)).flat()))),
    chunk('IEND', []),
  ]);
}

/** The low byte is neither 0 nor a copy of the high one, as in a real height map. */
const deep = (samples) => samples.map((sample) => sample * 256 + 100);

/** For each Exif orientation, the stored pixel that is shown at x, y. From 5 on, the sides change places. */
const STORED_AT = {
  2: (x, y) => [WIDTH - 1 - x, y],
  3: (x, y) => [WIDTH - 1 - x, HEIGHT - 1 - y],
  4: (x, y) => [x, HEIGHT - 1 - y],
  5: (x, y) => [y, x],
  6: (x, y) => [y, HEIGHT - 1 - x],
  7: (x, y) => [WIDTH - 1 - y, HEIGHT - 1 - x],
  8: (x, y) => [WIDTH - 1 - y, x],
};

function shown({ data }, orientation) {
  const [width, height] = orientation < 5 ? [WIDTH, HEIGHT] : [HEIGHT, WIDTH];
  return paintPixels(width, height, (x, y) => {
    const [column, row] = STORED_AT[orientation](x, y);
    return data.subarray((row * WIDTH + column) * 4);
  });
}

const BEST = { quality: 100, chromaSubsampling: '4:4:4' };
const EXACT = { lossless: true, exact: true };
const turned = (pixels, orientation) => source(pixels).withMetadata({ orientation });
const { icc: P3 } = await sharp(await source(OPAQUE).withIccProfile('p3').png().toBuffer()).metadata();

/** Puts a profile on a JPEG, and leaves its pixels as they are. */
function withProfile(jpeg) {
  const body = Buffer.concat([Buffer.from('ICC_PROFILE\0\x01\x01'), P3]);
  return Buffer.concat([jpeg.subarray(0, 2), Buffer.of(0xff, 0xe2), bigEndian(body.length + 2).subarray(2), body, jpeg.subarray(2)]);
}

const exact = (name, bytes, wanted) => ({ name, bytes, wanted, loss: 0 });
/** `loss` is how far the encoder itself may have moved a value. */
const lossy = (name, bytes, wanted, loss = 4) => ({ name, bytes, wanted, loss });

const savedTurned = async (n) => [
  lossy(`JPEG of orientation ${n}`, await turned(OPAQUE, n).jpeg(BEST).toBuffer(), shown(OPAQUE, n)),
  exact(`PNG of orientation ${n}`, await turned(SHEER, n).png().toBuffer(), shown(SHEER, n)),
  exact(`WebP of orientation ${n}`, await turned(SHEER, n).webp(EXACT).toBuffer(), shown(SHEER, n)),
  exact(`opaque WebP of orientation ${n}`, await turned(OPAQUE, n).removeAlpha().webp(EXACT).toBuffer(), shown(OPAQUE, n)),
];

export const SAVED = [
  exact('RGB PNG', png(2, 8, colour), OPAQUE),
  exact(
    'RGBA PNG',
    png(6, 8, (x, y) => [...colour(x, y), alpha(x)]),
    SHEER,
  ),
  exact(
    '16-bit RGB PNG',
    png(2, 16, (x, y) => deep(colour(x, y))),
    OPAQUE,
  ),
  exact(
    '16-bit RGBA PNG',
    png(6, 16, (x, y) => deep([...colour(x, y), alpha(x)])),
    SHEER,
  ),
  exact(
    'grey PNG',
    png(0, 8, (x, y) => [grey(x, y)[0]]),
    GREY,
  ),
  exact(
    '16-bit grey PNG',
    png(0, 16, (x, y) => deep([grey(x, y)[0]])),
    GREY,
  ),
  exact(
    'grey PNG with alpha',
    png(4, 8, (x, y) => [grey(x, y)[0], alpha(x)]),
    SHEER_GREY,
  ),
  exact(
    '16-bit grey PNG with alpha',
    png(4, 16, (x, y) => deep([grey(x, y)[0], alpha(x)])),
    SHEER_GREY,
  ),
  exact(
    '1-bit PNG',
    png(0, 1, (x, y) => [(x + y) & 1]),
    paint((x, y) => [...Array(3).fill(((x + y) & 1) * 255), 255]),
  ),
  exact(
    '2-bit palette PNG with alpha',
    png(3, 2, (x, y) => [swatch(x, y)], { PLTE: SWATCHES.flatMap((rgba) => rgba.slice(0, 3)), tRNS: SWATCHES.map((rgba) => rgba[3]) }),
    paint((x, y) => SWATCHES[swatch(x, y)]),
  ),
  exact(
    'PNG with one transparent colour',
    png(2, 8, colour, { tRNS: colour(3, 2).flatMap((sample) => [0, sample]) }),
    paint((x, y) => [...colour(x, y), x === 3 && y === 2 ? 0 : 255]),
  ),
  exact('PNG with a gamma of 1', png(2, 8, colour, { gAMA: bigEndian(100_000) }), OPAQUE),
  exact('PNG with a P3 profile', png(2, 8, colour, { iCCP: [...Buffer.from('P3\0\0'), ...deflateSync(P3)] }), OPAQUE),
  exact(
    '16-bit PNG with a P3 profile',
    png(2, 16, (x, y) => deep(colour(x, y)), { iCCP: [...Buffer.from('P3\0\0'), ...deflateSync(P3)] }),
    OPAQUE,
  ),
  exact('interlaced PNG', await source(SHEER).png({ progressive: true }).toBuffer(), SHEER),
  exact('PNG with bytes after its end', Buffer.concat([png(2, 8, colour), Buffer.from('trailer')]), OPAQUE),
  lossy('JPEG', await source(OPAQUE).jpeg(BEST).toBuffer(), OPAQUE),
  lossy('JPEG with halved chroma', await source(OPAQUE).jpeg({ quality: 100 }).toBuffer(), OPAQUE, 8),
  lossy(
    'progressive JPEG',
    await source(OPAQUE)
      .jpeg({ ...BEST, progressive: true })
      .toBuffer(),
    OPAQUE,
  ),
  lossy('grey JPEG', await source(GREY).toColourspace('b-w').jpeg(BEST).toBuffer(), GREY),
  lossy('JPEG with a P3 profile', withProfile(await source(OPAQUE).jpeg(BEST).toBuffer()), OPAQUE),
  lossy('JPEG with a film after its end', Buffer.concat([await source(OPAQUE).jpeg(BEST).toBuffer(), Buffer.from('ftypmp42')]), OPAQUE),
  exact('lossless WebP', await source(SHEER).webp(EXACT).toBuffer(), SHEER),
  lossy('lossy WebP', await source(OPAQUE).webp({ quality: 100 }).toBuffer(), OPAQUE, 8),
  exact(
    'PNG with big-endian Exif',
    png(2, 8, colour, { eXIf: Buffer.from('4d4d002a000000080001011200030000000100030000', 'hex') }),
    shown(OPAQUE, 3),
  ),
  exact('PNG with broken Exif', png(2, 8, colour, { eXIf: Buffer.from('4d4d002affffff00', 'hex') }), OPAQUE),
  ...(await Promise.all([2, 3, 4, 5, 6, 7, 8].map(savedTurned))).flat(),
];

/** The most by which two pictures of one size differ in any value. */
export function greatestDifference(picture, other) {
  if (picture.width !== other.width || picture.height !== other.height) return Number.POSITIVE_INFINITY;
  return picture.data.reduce((most, value, i) => Math.max(most, Math.abs(value - other.data[i])), 0);
}
