import type { Fault } from '../error.ts';
import type { Asset } from './asset.ts';
import type { Picture } from './picture.ts';

/** What a loader may ask of the host while it works on one file. */
export interface LoadContext {
  /** The file's path, for messages. */
  readonly path: string;
  readonly signal: AbortSignal;
  /** Reads another file, given a URI reference relative to this one. Its bytes count towards the progress. */
  read(uri: string): Promise<Uint8Array>;
  /** Decodes PNG, JPEG, WebP, KTX2 or Radiance HDR. `name` is for messages. The same bytes give the same picture. */
  decodePicture(bytes: Uint8Array, name: string): Promise<Picture>;
  /** The bytes of a decoder's WebAssembly, which ships beside the game. */
  readDecoder(name: 'draco_decoder_gltf.wasm' | 'basis_transcoder.wasm'): Promise<Uint8Array>;
  warn(fault: Fault): void;
}

/** Turns the bytes of one kind of file into an asset, or throws a `TransomError` that names the cause. */
export type Loader<Loaded extends Asset = Asset> = (bytes: Uint8Array, context: LoadContext) => Promise<Loaded>;
