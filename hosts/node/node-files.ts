import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import type { App, Plugin } from '../../engine/app/app.ts';
import { TransomError } from '../../engine/error.ts';
import { reasonIn } from '../../systems/assets/file-error.ts';
import { type Decoded, Host } from '../../systems/assets/host.ts';
import { createCanvas } from './create-canvas.ts';
import { openFile } from './open-file.ts';

/** For `nodeFiles`. */
export interface NodeFileOptions {
  /** The folder that paths are relative to. By default, the working directory. */
  readonly base?: string;
  /** KTX2 pictures stay compressed if this device can draw them so. */
  readonly device?: GPUDevice;
  /** False decodes no picture, for an App that draws nothing. Each then stands as one white pixel. */
  readonly pictures?: boolean;
}

/** Lets an App read files from disk. It fetches nothing from a network. */
export function nodeFiles({ base = '.', device, pictures = true }: NodeFileOptions = {}): Plugin {
  const folder = resolve(base);
  return ({ world }: App): void => {
    world.insertResource(Host, {
      open: (path, signal) => openFile(folder, path, signal),
      folder,
      decoderPath,
      createCanvas,
      decodeImage: pictures ? decodeImage : undefined,
      features: device?.features,
    });
  };
}

export function decoderPath(name: string): string {
  return resolve(createRequire(import.meta.url).resolve('transom-engine/package.json'), '../dist/decoders', name);
}

/** Gives what a browser would: turned as its Exif data says, and with no colour profile applied. */
async function decodeImage(bytes: Uint8Array): Promise<Decoded> {
  const { default: sharp } = await import('sharp').catch(explainMissingSharp);
  const image = sharp(bytes, { ignoreIcc: true, autoOrient: true, failOn: 'error' });
  const { data, info } = await image.toColourspace('srgb').ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return {
    width: info.width,
    height: info.height,
    format: 'rgba8unorm',
    texels: [new Uint8Array(data.buffer, data.byteOffset, data.length)],
  };
}

function explainMissingSharp(cause: unknown): never {
  const message = `It needs the "sharp" package, which did not load (${reasonIn(cause)}).`;
  throw new TransomError({ code: 'missing-decoder', message, fix: 'Run: npm install --include=optional' }, { cause });
}
