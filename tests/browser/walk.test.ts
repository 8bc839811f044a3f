import { yaw } from 'transom-engine';
import { beforeAll, describe, expect, test } from 'vitest';
import { strayPixels } from './fixture.ts';
import { sized, useStage } from './launched/fixture.ts';

const stage = useStage();
const DOOR = { width: 1.2, height: 2.2 };
const CANVAS = sized(96, 64);

const box = (parent, position, size, color) => ({
  ChildOf: parent,
  Transform: { position },
  Mesh: { size },
  Material: { color, unlit: true },
});

/** What lies on one side of a doorway at the origin, reaching along +Z. */
function half(parent, colors) {
  return [
    ...[-1, 1].map((side) => box(parent, [side * 2.6, 2, 0.1], [4, 4, 0.2], colors[0])),
    box(parent, [0, 3.1, 0.1], [DOOR.width, 1.8, 0.2], colors[1]),
    ...[0, 1, 2, 3].map((i) => box(parent, [0, -0.1, i + 0.5], [9, 0.2, 1], colors[i % 2])),
    ...[-2, -1, 0, 1, 2].map((x) => box(parent, [x, 1.2, 3 - Math.abs(x) * 0.8], [0.4, 2.4, 0.4], colors[2])),
  ];
}

function twin(heading, farPlace = { InRoom: 'near', Transform: { rotation: yaw(Math.PI) } }) {
  const player = { InRoom: 'near', Transform: { position: [0.2, 0, 0.3], rotation: yaw(heading) }, FirstPerson: {}, Traveler: {} };
  return [
    { name: 'near', Room: {} },
    { name: 'near half', InRoom: 'near' },
    { name: 'far half', ...farPlace },
    ...half('near half', ['#c08040', '#806020', '#e0e0a0']),
    ...half('far half', ['#2080c0', '#204080', '#40c060']),
    player,
  ];
}

function cut(heading) {
  const end = { Transform: { position: [0, DOOR.height / 2, 0] }, Aperture: DOOR };
  return [
    ...twin(heading, { InRoom: 'far', Transform: { position: [30, -4, 7], rotation: yaw(1) } }),
    { name: 'far', Room: {} },
    { ChildOf: 'near half', ...end, PortalLink: { to: 'exit' } },
    { ChildOf: 'far half', ...end, name: 'exit' },
    ...['near half', 'far half'].map((parent) => box(parent, [0, 1.5, -0.06], [2, 3, 0.1], '#ff00ff')),
  ];
}

const countMagenta = (pixels) => pixels.filter((red, at) => at % 4 === 0 && Math.min(red, pixels[at + 2]) > pixels[at + 1] + 24).length;

/** 36 frames at 144 Hz are 15 steps exactly, so each walk starts at the same point of a step. */
function film({ replace, shoot }, entities) {
  replace({ format: 1, entities });
  return Array.from({ length: 36 }, () => shoot(1 / 144));
}

/** Holds a key, and gives each frame of the cut level with the same frame of its twin. */
async function walk(key, heading) {
  await stage.page.keyboard.down(key);
  const [seen, wanted] = [await stage.run(film, cut(heading)), await stage.run(film, twin(heading))];
  await stage.page.keyboard.up(key);
  expect(seen.map(({ room }) => room).join(' ')).toMatch(/^(near )+(far ?)+$/);
  expect(strayPixels(seen[0], seen.at(-1))).toBeGreaterThan(200);
  return seen.map((frame, index) => ({ seen: frame, wanted: wanted[index] }));
}

// tests/render/travelers.test.ts has every way on every kind of device.
describe.each([
  ['worker', true, { forwards: ['w', 0], 'sideways to the left': ['a', -Math.PI / 2] }],
  ['main', false, { backwards: ['s', Math.PI], 'sideways to the right': ['d', Math.PI / 2] }],
])('in a %s game, with optional features %s', (host, optionalFeatures, ways) => {
  beforeAll(() => stage.start(host, { optionalFeatures }, CANVAS));

  test.each(Object.entries(ways))("walking %s through a portal, every frame is the uncut twin's", async (_, [key, heading]) => {
    const frames = await walk(key, heading);
    const faults = frames.map(({ seen, wanted }) => ({ strays: strayPixels(seen, wanted), magenta: countMagenta(seen.pixels) }));
    expect(faults).toEqual(frames.map(() => ({ strays: 0, magenta: 0 })));
  });

  test('with the portal shut, the magenta wall shows', async () => {
    const entities = cut(0).map((entity) => (entity.name === 'exit' ? { ...entity, Aperture: { ...DOOR, open: false } } : entity));
    await stage.replace({ format: 1, entities });
    expect(countMagenta((await stage.shoot()).pixels)).toBe(96 * 64);
  });
});

// With four samples, SwiftShader lets hidden faces into the pixels along a join, in the twin as well.
test('with four samples, no frame is further from the twin than one line of pixels', async () => {
  await stage.start('plain', { samples: 4 }, CANVAS);
  for (const { seen, wanted } of await walk('w', 0)) expect(strayPixels(seen, wanted)).toBeLessThanOrEqual(seen.screen.height);
});
