import { invalidValue } from '../ecs/schema.ts';
import { TransomError } from '../error.ts';
import type { Numbers } from '../math/vector.ts';
import { type Asset, keyOf } from './asset.ts';

/** How many numbers a value of each property has. A channel of weights has as many as it gives. */
const LANES = { position: 3, rotation: 4, scale: 3, weights: 0 } as const;
/** How many values each key has. */
const VALUES_IN_KEY = { linear: 1, step: 1, cubic: 3 } as const;

/** The keys of one property of one bone: a glTF channel together with its sampler. */
export interface ChannelInput {
  /** The `name` of a `Bone`. A rig with no such bone ignores the channel. */
  readonly bone: string;
  /** A field of the bone's `Transform`, or the `weights` of its `Morph`. */
  readonly property: keyof typeof LANES;
  /** `linear` by default. */
  readonly interpolation?: keyof typeof VALUES_IN_KEY;
  /** Seconds, never falling. */
  readonly times: Numbers;
  /** One value for each time or, if `cubic`, three: the tangent in, the value and the tangent out. */
  readonly values: Numbers;
}

export interface Channel extends Required<ChannelInput> {
  readonly times: Float32Array;
  readonly values: Float32Array;
  /** How many numbers one value has. */
  readonly lanes: number;
}

/** What `clip` makes a `Clip` from. */
export interface ClipInput {
  /** What an `Animator` calls it. */
  readonly name: string;
  readonly channels: readonly ChannelInput[];
}

/** Keyed motion for any `Rig` whose bones have the same names. */
export interface Clip extends Asset, ClipInput {
  readonly kind: 'clip';
  readonly channels: readonly Channel[];
  /** Seconds from 0 to its last key. */
  readonly duration: number;
}

/** Checks and copies the keys. */
export function clip(input: ClipInput): Clip {
  if (typeof input?.name !== 'string' || input.name === '') refuse('name', input?.name, 'a name');
  if (!Array.isArray(input.channels)) refuse('channels', input.channels, 'a list of channels');
  const channels = input.channels.map((channel, i) => channelOf(channel, `channels[${i}]`));
  const duration = channels.reduce((longest, { times }) => Math.max(longest, times[times.length - 1]), 0);
  const words = JSON.stringify([input.name, channels.map(({ bone, property, interpolation }) => [bone, property, interpolation])]);
  const key = keyOf(new TextEncoder().encode(words), ...channels.flatMap(({ times, values }) => [times, values]));
  return Object.freeze({ kind: 'clip', key, name: input.name, channels, duration });
}

function channelOf(input: ChannelInput, path: string): Channel {
  if (typeof input?.bone !== 'string') refuse(`${path}.bone`, input?.bone, 'the name of a bone');
  const { bone, property, interpolation = 'linear' } = input;
  requireWord(`${path}.property`, property, LANES);
  requireWord(`${path}.interpolation`, interpolation, VALUES_IN_KEY);
  const times = Float32Array.from(input.times ?? []);
  if (times.length === 0 || times.some((time, i) => !Number.isFinite(time) || time < times[i - 1])) {
    refuse(`${path}.times`, input.times, 'one or more finite numbers that never fall');
  }
  const values = Float32Array.from(input.values ?? []);
  const count = times.length * VALUES_IN_KEY[interpolation];
  const lanes = LANES[property] || Math.max(Math.round(values.length / count), 1);
  if (values.length !== count * lanes || !values.every(Number.isFinite)) {
    refuse(`${path}.values`, input.values, `${count * lanes} finite numbers`);
  }
  return { bone, property, interpolation, times, values, lanes };
}

function requireWord(path: string, word: string, known: object): void {
  if (!Object.hasOwn(known, word)) refuse(path, word, `one of ${Object.keys(known).join(', ')}`);
}

function refuse(path: string, value: unknown, expects: string): never {
  throw new TransomError(invalidValue(`clip.${path}`, value, expects));
}
