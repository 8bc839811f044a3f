import { resource } from '../../../engine/ecs/resource.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { TransomError } from '../../../engine/error.ts';
import { reasonIn } from '../file-error.ts';
import { readDecoder } from '../read-decoder.ts';

/** As much of Basis Universal's binding as is used here. */
export interface BasisFile {
  isValid(): boolean;
  getHasAlpha(): boolean;
  startTranscoding(): boolean;
  getImageTranscodedSizeInBytes(level: number, layer: 0, face: 0, target: number): number;
  transcodeImage(out: Uint8Array, level: number, layer: 0, face: 0, target: number, alphaOnly: 0, channel0: -1, channel1: -1): boolean;
  close(): void;
  delete(): void;
}

interface Basis {
  readonly KTX2File: new (bytes: Uint8Array) => BasisFile;
  initializeBasis(): void;
}

const Transcoder = resource('BasisTranscoder', (): { starting?: Promise<Basis> } => ({}));

export function loadBasis(world: World): Promise<Basis> {
  const transcoder = world.resource(Transcoder);
  transcoder.starting ??= start(world).catch((error: unknown) => {
    transcoder.starting = undefined;
    throw error;
  });
  return transcoder.starting;
}

async function start(world: World): Promise<Basis> {
  const [wasmBinary, script] = await Promise.all(['wasm', 'js'].map((ending) => readDecoder(world, `basis_transcoder.${ending}`)));
  try {
    // The script is no module, and reaches for `require` if it sees Node's `process`.
    const instantiate = new Function('process', `${new TextDecoder().decode(script)}\nreturn BASIS;`)();
    const basis: Basis = await instantiate({ wasmBinary });
    basis.initializeBasis();
    return basis;
  } catch (cause) {
    const message = `It needs the Basis transcoder, which did not start (${reasonIn(cause)}).`;
    const fix = "Copy the decoders again. A Content Security Policy must allow 'unsafe-eval'.";
    throw new TransomError({ code: 'missing-decoder', message, fix }, { cause });
  }
}
