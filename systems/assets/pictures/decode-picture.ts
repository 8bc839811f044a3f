import { bytesToHex } from '@noble/hashes/utils.js';
import { imageDimensionsFromData } from 'image-dimensions';
import { type Picture, picture } from '../../../engine/assets/picture.ts';
import { resource } from '../../../engine/ecs/resource.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { TransomError } from '../../../engine/error.ts';
import { blameFile } from '../file-error.ts';
import { type AssetHost, type Decoded, Host } from '../host.ts';
import { requirePictureSize } from './picture-size.ts';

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

async function decode(_world: World, bytes: Uint8Array, decodeImage: Required<AssetHost>['decodeImage']): Promise<Decoded> {
  const header = imageDimensionsFromData(bytes);
  if (!header || !['png', 'jpeg', 'webp'].includes(header.type)) {
    const message =
      bytes.length === 0
        ? 'It is empty.'
        : `It is ${header ? `in ${header.type.toUpperCase()}, which is ` : ''}not a picture that Transom reads.`;
    throw new TransomError({ code: 'not-a-picture', message, fix: 'Save it as PNG, JPEG, WebP, KTX2 or Radiance HDR.' });
  }
  requirePictureSize(header.width, header.height);
  return decodeImage(bytes);
}
