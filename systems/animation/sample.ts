import { quatd } from 'wgpu-matrix';
import type { Channel } from '../../engine/assets/clip.ts';

/** Where a cubic key keeps each of its values. */
const TANGENT_IN = 0;
const VALUE = 1;
const TANGENT_OUT = 2;
const CUBIC_VALUES = 3;

/** The channel's value at a time, as glTF defines it. `out` and `spare` are equally long, and any lanes beyond the channel's are 0. */
export function sample(channel: Channel, time: number, spare: Float64Array, out: Float64Array): Float64Array {
  const { times, interpolation, property } = channel;
  const key = keyAt(times, time);
  const isHeld = interpolation === 'step' || time <= times[key] || key === times.length - 1;
  if (isHeld) return normalised(property, readKey(channel, key, out));
  const span = times[key + 1] - times[key];
  const share = (time - times[key]) / span;
  if (interpolation === 'linear') return mix(property, readKey(channel, key, out), readKey(channel, key + 1, spare), share);
  return normalised(property, hermite(channel, key, span, share, out));
}

/** Moves `value` a share of the way to `towards`. A rotation goes the short way round, at an even pace. */
export function mix(property: Channel['property'], value: Float64Array, towards: Float64Array, share: number): Float64Array {
  if (property === 'rotation') return quatd.normalize(quatd.slerp(value, towards, share, value), value);
  for (let lane = 0; lane < value.length; lane++) value[lane] += (towards[lane] - value[lane]) * share;
  return value;
}

function normalised(property: Channel['property'], value: Float64Array): Float64Array {
  return property === 'rotation' ? quatd.normalize(value, value) : value;
}

/** The last key that is not after the time, or else the first. */
function keyAt(times: Float32Array, time: number): number {
  let low = 0;
  let high = times.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (times[middle] <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

function readKey({ values, lanes, interpolation }: Channel, key: number, out: Float64Array): Float64Array {
  const at = (interpolation === 'cubic' ? key * CUBIC_VALUES + VALUE : key) * lanes;
  for (let lane = 0; lane < out.length; lane++) out[lane] = lane < lanes ? values[at + lane] : 0;
  return out;
}

function hermite({ values, lanes }: Channel, key: number, span: number, t: number, out: Float64Array): Float64Array {
  const from = key * CUBIC_VALUES * lanes;
  const to = from + CUBIC_VALUES * lanes;
  const arrived = t * t * (3 - 2 * t);
  const leaving = span * t * (1 - t) * (1 - t);
  const arriving = span * t * t * (t - 1);
  for (let lane = 0; lane < lanes; lane++) {
    const byValues = (1 - arrived) * values[from + VALUE * lanes + lane] + arrived * values[to + VALUE * lanes + lane];
    out[lane] = byValues + leaving * values[from + TANGENT_OUT * lanes + lane] + arriving * values[to + TANGENT_IN * lanes + lane];
  }
  for (let lane = lanes; lane < out.length; lane++) out[lane] = 0;
  return out;
}
