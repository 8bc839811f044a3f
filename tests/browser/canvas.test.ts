import { expect, test } from 'vitest';
import { EMPTY_ROOM, startGame, usePages } from './fixture.ts';

const open = usePages();
const sized = (width, height) => `<canvas style="width: ${width}px; height: ${height}px"></canvas>`;
const pixelsOf = (page) => page.locator('canvas').evaluate(({ width, height }) => ({ width, height }));
const restyle = (page, style) => page.locator('canvas').evaluate((canvas, style) => void Object.assign(canvas.style, style), style);

test.each([
  [1, 1, 1, { width: 1, height: 1 }],
  [801, 601, 1, { width: 801, height: 601 }],
  [801, 601, 1.25, { width: 1001, height: 751 }],
  [100, 50, 3, { width: 200, height: 100 }],
  [10_000, 20, 1, { width: 8192, height: 16 }],
])('a canvas of %ix%i at a pixel ratio of %f draws %o', async (width, height, deviceScaleFactor, wanted) => {
  const page = await open(sized(width, height), { deviceScaleFactor });
  const game = await startGame(page);
  expect((await game.step(3)).screen).toEqual(wanted);
  expect(await pixelsOf(page)).toEqual(wanted);
  expect(await game.evaluate(({ shoot }) => [...shoot().pixels.slice(-4)])).toEqual([0x20, 0x40, 0x60, 0xff]);
});

test('maxPixelRatio lets a dense display have all its pixels, and the resolution takes a share of them', async () => {
  const game = await startGame(await open(sized(100, 50), { deviceScaleFactor: 3 }), EMPTY_ROOM, { maxPixelRatio: 3 });
  expect((await game.step()).screen).toEqual({ width: 300, height: 150 });
  await game.evaluate(({ setQuality }) => setQuality({ resolution: 0.5 }));
  expect((await game.step()).screen).toEqual({ width: 150, height: 75 });
});

test('a canvas that starts at 0x0, or is hidden, draws once it has a size', async () => {
  const page = await open(sized(0, 0));
  const game = await startGame(page);
  expect((await game.step(2)).screen).toEqual({ width: 0, height: 0 });
  await restyle(page, { width: '2px', height: '1px', display: 'none' });
  expect((await game.step(2)).screen).toEqual({ width: 0, height: 0 });
  await restyle(page, { display: 'block' });
  await game.step();
  expect([...(await game.shoot()).pixels]).toEqual([0x20, 0x40, 0x60, 0xff, 0x20, 0x40, 0x60, 0xff]);
});

test('a canvas that fills the window follows it', async () => {
  const page = await open('<canvas style="position: fixed; width: 100%; height: 100%"></canvas>', { deviceScaleFactor: 1.25 });
  const game = await startGame(page);
  expect((await game.step()).screen).toEqual({ width: 500, height: 375 });
  await page.setViewportSize({ width: 120, height: 200 });
  expect((await game.step(2)).screen).toEqual({ width: 150, height: 250 });
});

test.each([
  ['no CSS size', '<canvas></canvas>', 3],
  ['only attributes', '<canvas width="41" height="301"></canvas>', 1.25],
  ['only a width', '<canvas width="10" height="70" style="width: 41px"></canvas>', 1.25],
  ['only a height', '<canvas style="height: 41px"></canvas>', 1.25],
  ['a width and an aspect ratio', '<style>canvas { width: 90px; aspect-ratio: 3 }</style><canvas></canvas>', 3],
  ['padding and a border', '<canvas style="padding: 7px; border: 3px solid; box-sizing: border-box"></canvas>', 1.25],
])('a canvas with %s keeps its size on the page, through one game and the next', async (_, html, deviceScaleFactor) => {
  const page = await open(html, { deviceScaleFactor });
  const box = await page.locator('canvas').boundingBox();
  for (let round = 0; round < 2; round++) {
    const game = await startGame(page);
    const { screen } = await game.step(2);
    expect((await game.step(5)).screen).toEqual(screen);
    expect(await page.locator('canvas').boundingBox()).toEqual(box);
    await game.evaluate(({ app }) => app.dispose());
  }
});
