import type { Picture } from '../../engine/assets/picture.ts';
import { resource } from '../../engine/ecs/resource.ts';
import { TransomError } from '../../engine/error.ts';

export interface OpenFile {
  /** In bytes, or 0 if it is not known. */
  readonly size: number;
  readonly chunks: AsyncIterable<Uint8Array>;
}

export type Decoded = Omit<Picture, 'kind' | 'key'>;

/** What assets need of the place where the App runs. */
export interface AssetHost {
  open(path: string, signal: AbortSignal): Promise<OpenFile>;
  /** What paths are relative to, where that is a folder on a disk. */
  readonly folder?: string;
  /** The path of one of the decoders' files. */
  decoderPath(name: string): string | Promise<string>;
  /** Decodes PNG, JPEG or WebP. With none, no picture of any kind is decoded, and each stands as one white pixel. */
  readonly decodeImage?: (bytes: Uint8Array) => Promise<Decoded>;
  /** Makes a canvas to draw text on, where there is no `OffscreenCanvas`. */
  readonly createCanvas?: () => Promise<OffscreenCanvas>;
  /** Those of the device that will draw the pictures. */
  readonly features?: GPUSupportedFeatures;
}

export const Host = resource<AssetHost>('AssetHost', () => ({ open: refuse, decoderPath: refuse }));

function refuse(): never {
  const fix = 'Add webFiles() to it in a page, or nodeFiles() from "transom-engine/node".';
  throw new TransomError({ code: 'no-file-host', message: 'This App has no means to read files.', fix });
}
