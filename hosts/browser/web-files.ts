import type { App, Plugin } from '../../engine/app/app.ts';
import { resolvePath, urlOf } from '../../engine/assets/paths.ts';
import { fetchFile } from '../../systems/assets/fetch-file.ts';
import { Host } from '../../systems/assets/host.ts';

/** For `webFiles`. */
export interface WebFileOptions {
  /** The URL that paths are relative to. By default, the page's. A folder's ends in a slash. */
  readonly base?: string | URL;
  /** The path or URL of the folder that holds the Draco and Basis decoders. By default, wherever the bundler has put them. */
  readonly decoders?: string | URL;
  /** KTX2 pictures stay compressed if this device can draw them so. */
  readonly device?: GPUDevice;
}

/** Lets an App read files by `fetch`. `defaultPlugins` adds it. */
export function webFiles({ base = '', decoders, device }: WebFileOptions = {}): Plugin {
  return ({ world }: App): void => {
    const root = new Request(base).url;
    world.insertResource(Host, {
      open: (path, signal) => fetchFile(urlOf(path, root), signal),
      decoderPath: async (name) =>
        decoders === undefined
          ? (await import('./decoder-urls.ts')).decoderUrl(name)
          : resolvePath(String(decoders).replace(/\/?$/, '/'), name),
      decodeImage: async (bytes) => (await import('./decode-image.ts')).decodeImage(bytes),
      features: device?.features,
    });
  };
}
