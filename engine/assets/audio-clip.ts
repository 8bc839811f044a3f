import { invalidValue } from '../ecs/schema.ts';
import { TransomError } from '../error.ts';
import { type Asset, keyOf } from './asset.ts';

/** A recording. A file stays as it was saved until a mixer decodes it, since only a page can. */
export interface AudioClip extends Asset {
  readonly kind: 'audio';
  /** Seconds. */
  readonly duration: number;
  readonly data: AudioFile | AudioSamples;
}

export interface AudioFile {
  /** For messages. */
  readonly path: string;
  readonly bytes: Uint8Array;
}

export interface AudioSamples {
  readonly channels: readonly Float32Array<ArrayBuffer>[];
  readonly sampleRate: number;
}

/** What `audioClip` takes. */
export interface AudioClipInput {
  /** From -1 to 1. */
  readonly samples: ArrayLike<number>;
  /** As many more make it stereo, and `samples` the left side. */
  readonly right?: ArrayLike<number>;
  /** Samples a second, from 8,000 to 96,000, which is what every browser takes. 48,000 by default. */
  readonly sampleRate?: number;
}

/** Makes a recording from samples. They are copied. */
export function audioClip({ samples, right, sampleRate = 48_000 }: AudioClipInput): AudioClip {
  if (!Number.isInteger(sampleRate) || sampleRate < 8000 || sampleRate > 96_000) {
    throw new TransomError(invalidValue('audioClip.sampleRate', sampleRate, 'a whole number from 8000 to 96000'));
  }
  const channels = [readChannel('audioClip.samples', samples)];
  const { length } = channels[0];
  if (right) channels.push(readChannel('audioClip.right', right));
  if (right && right.length !== length) throw new TransomError(invalidValue('audioClip.right', right, `${length} samples`));
  const key = keyOf(Uint32Array.of(sampleRate), ...channels);
  return Object.freeze({ kind: 'audio', key, duration: length / sampleRate, data: { channels, sampleRate } });
}

function readChannel(path: string, samples: ArrayLike<number>): Float32Array<ArrayBuffer> {
  const channel = Float32Array.from(samples ?? []);
  if (channel.length > 0 && channel.every(Number.isFinite)) return channel;
  throw new TransomError(invalidValue(path, samples, 'a list of one or more finite numbers'));
}
