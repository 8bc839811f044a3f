import { bytesToHex } from '@noble/hashes/utils.js';
import { imageDimensionsFromData } from 'image-dimensions';
import { type Picture, picture } from '../../../engine/assets/picture.ts';
import { resource } from '../../../engine/ecs/resource.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { TransomError } from '../../../engine/error.ts';
import { blameFile, reasonIn } from '../file-error.ts';
import { type AssetHost, type Decoded, Host } from '../host.ts';
import { requirePictureSize } from './picture-size.ts';
import { requireRgbJpeg } from './require-rgb-jpeg.ts';

/** A world's pictures by the hash of their bytes. It keeps none alive: files and components do. */
class PictureCache {
  readonly #entries = new Map<string, Promise<Picture> | WeakRef<Picture>>();
  readonly #collected = new FinalizationRegistry<string>((key) => this.#find(key) ?? this.#entries.delete(key));

  async get(key: string, decode: () => Promise<Decoded>): Promise<Picture> {
    const known = this.#find(key);
    if (known) return known;
    const decoding = decode().then((decoded): Picture => Object.freeze({ kind: 'picture', key, ...decoded }));
    this.#entries.set(key, decoding);
    const decoded = await decoding.finally(() => this.#entries.delete(key));
    this.#entries.set(key, new WeakRef(decoded));
    this.#collected.register(decoded, key);
    return decoded;
  }

  #find(key: string): Promise<Picture> | Picture | undefined {
    const entry = this.#entries.get(key);
    return entry instanceof WeakRef ? entry.deref() : entry;
  }
}

const Pictures = resource('Pictures', () => new PictureCache());

/** Goes by what the bytes are, whatever the file is called. */
export async function decodePicture(world: World, bytes: Uint8Array, name: string): Promise<Picture> {
  const { decodeImage } = world.resource(Host);
  if (!decodeImage) return picture({ width: 1, height: 1, data: Uint8Array.of(255, 255, 255, 255) });
  try {
    // This hash, unlike `keyOf`, is worked out off the main thread.
    const key = bytesToHex(new Uint8Array(await crypto.subtle.digest('SHA-256', bytes as Uint8Array<ArrayBuffer>)));
    return await world.resource(Pictures).get(key, () => decode(world, bytes, decodeImage));
  } catch (cause) {
    throw blameFile(name, cause);
  }
}

async function decode(world: World, bytes: Uint8Array, decodeImage: Required<AssetHost>['decodeImage']): Promise<Decoded> {
  const start = String.fromCharCode(...bytes.subarray(0, 16));
  if (start.startsWith('«KTX 20»')) return (await import('./decode-ktx2.ts')).decodeKtx2(world, bytes);
  if (start.startsWith('#?')) return (await import('./decode-hdr.ts')).decodeHdr(bytes);
  const header = imageDimensionsFromData(bytes);
  if (!header || !['png', 'jpeg', 'webp'].includes(header.type)) refuse(start, header?.type.toUpperCase());
  requirePictureSize(header.width, header.height);
  if (header.type === 'jpeg') requireRgbJpeg(bytes);
  return decodeImage(bytes).catch((cause: unknown) => {
    if (cause instanceof TransomError) throw cause;
    const message = `It is a ${header.type.toUpperCase()} file that is damaged or cut short (${reasonIn(cause)}).`;
    throw new TransomError({ code: 'invalid-file', message, fix: 'Save it again.' }, { cause });
  });
}

/** How some files begin that people take for textures. */
const OTHER_FORMATS = {
  OpenEXR: 'v/1\x01',
  DDS: 'DDS ',
  BMP: 'BM',
  TIFF: 'II*',
  Photoshop: '8BPS',
  'KTX 1': '«KTX 11»',
  'SVG or HTML': '<',
};

function refuse(start: string, format = Object.entries(OTHER_FORMATS).find(([, magic]) => start.startsWith(magic))?.[0]): never {
  const cause = format ? `in the ${format} format, which Transom does not read` : 'not a picture that Transom reads, or is cut short';
  const fix = 'Save it as PNG, JPEG, WebP, KTX2 or Radiance HDR.';
  throw new TransomError({ code: 'unsupported-picture', message: `It is ${start === '' ? 'empty' : cause}.`, fix });
}
