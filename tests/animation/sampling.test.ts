import { clip, Morph, skeleton, Transform, yaw } from 'transom-engine';
import { expect, test } from 'vitest';
import { about, oneBone } from './fixture.ts';

/** The arm's property at each time, under a clip of this one channel. */
async function valuesAt(channel, times) {
  const hold = { bone: 'nobody', property: 'scale', times: [9], values: [1, 1, 1] };
  const only = clip({ name: 'only', channels: [{ bone: 'arm', ...channel }, hold] });
  const { world, arm, xAfter } = await oneBone([only], { clip: 'only', speed: 0 });
  return times.map((time) => {
    xAfter(0, { time });
    return channel.property === 'weights' ? world.get(arm, Morph).weights : world.get(arm, Transform)[channel.property];
  });
}

const RISE = { times: [1, 2, 4], values: [1, 0, 0, 3, 2, 0, 3, 2, 8] };

test.each(['position', 'scale'])(
  'linear keys of %s are joined by lines, and held before the first and after the last',
  async (property) => {
    const wanted = [
      [1, 0, 0],
      [1.5, 0.5, 0],
      [3, 2, 0],
      [3, 2, 6],
      [3, 2, 8],
    ];
    expect(await valuesAt({ property, ...RISE }, [0, 1.25, 2, 3.5, 5])).toEqual(wanted);
  },
);

test('a step is taken at its key', async () => {
  const values = await valuesAt({ property: 'position', interpolation: 'step', ...RISE }, [1.99, 2, 3.99, 4]);
  expect(values).toEqual([
    [1, 0, 0],
    [3, 2, 0],
    [3, 2, 0],
    [3, 2, 8],
  ]);
});

test('two keys at one time make a jump', async () => {
  const values = await valuesAt({ property: 'weights', times: [0, 1, 1, 2], values: [0, 1, 5, 6] }, [0.5, 1, 1.5]);
  expect(values).toEqual([[0.5], [5], [5.5]]);
});

test.each([1, -1])('a rotation goes the short way at an even pace, with its second key times %d', async (sign) => {
  const channel = { property: 'rotation', times: [0, 1], values: [...yaw(0), ...yaw(2.8).map((lane) => lane * sign)] };
  expect(await valuesAt(channel, [0.25, 0.5, 0.9])).toEqual([0.7, 1.4, 2.52].map((angle) => about(yaw(angle))));
});

test('cubic keys with the slopes of a cubic give that cubic, however far apart they are', async () => {
  const curve = (t) => [t ** 3 - 2 * t, t * t];
  const slope = (t) => [3 * t * t - 2, 2 * t];
  const times = [0.5, 1, 3];
  const values = times.flatMap((t, i) => [...(i === 0 ? [99, 99] : slope(t)), ...curve(t), ...(i === 2 ? [99, 99] : slope(t))]);
  const found = await valuesAt({ property: 'weights', interpolation: 'cubic', times, values }, [0, 0.7, 1, 1.3, 2.9, 4]);
  expect(found).toEqual([0.5, 0.7, 1, 1.3, 2.9, 3].map((t) => about(curve(t))));
});

test('a cubic rotation is normalised', async () => {
  const flat = [0, 0, 0, 0];
  const values = [flat, yaw(0), flat, flat, yaw(2), flat].flat();
  expect(await valuesAt({ property: 'rotation', interpolation: 'cubic', times: [0, 1], values }, [0.5])).toEqual([about(yaw(1))]);
});

const GOOD = { bone: 'arm', property: 'position', ...RISE };

test.each([
  ['property', { property: 'translation' }],
  ['interpolation', { interpolation: 'LINEAR' }],
  ['bone', { bone: 3 }],
  ['times', { times: [1, 0, 2] }],
  ['times', { times: [], values: [] }],
  ['values', { interpolation: 'cubic' }],
  ['values', { values: RISE.values.with(4, Number.NaN) }],
  ['values', { property: 'weights', values: [1, 2, 3, 4] }],
])('a channel with bad %s is refused by name', (name, fault) => {
  const make = () => clip({ name: 'bad', channels: [GOOD, { ...GOOD, ...fault }] });
  expect(make).toThrow(expect.objectContaining({ code: 'invalid-value', field: `clip.channels[1].${name}` }));
});

test('a skeleton needs a matrix for each bone', () => {
  const make = () => skeleton({ bones: ['hip', 'knee'], inverseBinds: new Float32Array(16) });
  expect(make).toThrow(expect.objectContaining({ code: 'invalid-value', field: 'skeleton.inverseBinds' }));
});
