import { yaw } from 'transom-engine';
import { expect, test } from 'vitest';
import { startGame, strayPixels, usePages } from './fixture.ts';

const open = usePages();
const DOOR = { width: 1.2, height: 2.2 };
const CANVASES = '<style>canvas { width: 96px; height: 64px }</style><canvas id="cut"></canvas><canvas id="twin"></canvas>';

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

/** Holds a key for 32 frames at 144 Hz, and gives each frame of the cut level with the same frame of its twin. */
async function walk(key, heading, options) {
  const page = await open(CANVASES);
  // While nothing has the focus, both games get the keys.
  const portal = await startGame(page, { format: 1, entities: cut(heading) }, { canvas: '#cut', ...options });
  const doorway = await startGame(page, { format: 1, entities: twin(heading) }, { canvas: '#twin', ...options });
  await page.keyboard.down(key);
  const frames = [];
  while (frames.length < 32) frames.push({ seen: await portal.shoot(1 / 144), wanted: await doorway.shoot(1 / 144) });
  expect(frames.map(({ seen }) => seen.room).join(' ')).toMatch(/^(near )+(far ?)+$/);
  expect(strayPixels(frames[0].seen, frames.at(-1).seen)).toBeGreaterThan(200);
  return frames;
}

// Each case opens a device, which a software driver is slow over. tests/render/travelers.test.ts has every way on every kind.
test.each([
  ['forwards', true, 'w', 0],
  ['backwards', false, 's', Math.PI],
  ['sideways to the left', true, 'a', -Math.PI / 2],
  ['sideways to the right', false, 'd', Math.PI / 2],
])("walking %s through a portal, with optional features %s, every frame is the uncut twin's", async (_, optionalFeatures, key, heading) => {
  const frames = await walk(key, heading, { samples: 1, optionalFeatures });
  const faults = frames.map(({ seen, wanted }) => ({ strays: strayPixels(seen, wanted), magenta: countMagenta(seen.pixels) }));
  expect(faults).toEqual(frames.map(() => ({ strays: 0, magenta: 0 })));
});

// With four samples, SwiftShader lets hidden faces into the pixels along a join, in the twin as well.
test('with four samples, no frame is further from the twin than one line of pixels', async () => {
  for (const { seen, wanted } of await walk('w', 0, { samples: 4 })) {
    expect(strayPixels(seen, wanted)).toBeLessThanOrEqual(seen.screen.height);
  }
});

test('with the portal shut, the magenta wall shows', async () => {
  const entities = cut(0).map((entity) => (entity.name === 'exit' ? { ...entity, Aperture: { ...DOOR, open: false } } : entity));
  const game = await startGame(await open(CANVASES), { format: 1, entities }, { canvas: '#cut' });
  expect(countMagenta((await game.shoot(0)).pixels)).toBe(96 * 64);
});
