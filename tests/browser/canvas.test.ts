import { beforeAll, describe, expect, test } from 'vitest';
import { EMPTY_ROOM } from './fixture.ts';
import { HOSTS, sized, useStage } from './launched/fixture.ts';

const stage = useStage({ 'room.json': JSON.stringify(EMPTY_ROOM) });
const level = 'room.json';
const BACKGROUND = [0x20, 0x40, 0x60, 0xff];
const canvas = () => stage.page.locator('canvas');
const restyle = (style) => canvas().evaluate((canvas, style) => canvas.style.setProperty(...style), style);
const screenAfter = (frames) =>
  stage.run(({ app, world, Screen }, frames) => {
    for (let frame = 0; frame < frames; frame++) app.update(0);
    return world.resource(Screen);
  }, frames);

let devTools: { send(method: string, parameters: object): Promise<unknown> };
beforeAll(async () => {
  await stage.reset();
  devTools = await stage.page.context().newCDPSession(stage.page);
});
const setDisplay = (deviceScaleFactor, width = 400, height = 300) =>
  devTools.send('Emulation.setDeviceMetricsOverride', { deviceScaleFactor, width, height, mobile: false });

async function resize(width, height) {
  await restyle(['width', `${width}px`]);
  await restyle(['height', `${height}px`]);
}

describe.each(HOSTS)('in a %s game', (host) => {
  describe('one canvas', () => {
    beforeAll(() => stage.start(host, { level }, sized(0, 0)));

    test('that starts at 0x0, or is hidden, draws once it has a size', async () => {
      await setDisplay(1);
      expect(await screenAfter(2)).toEqual({ width: 0, height: 0 });
      await restyle(['display', 'none']);
      await resize(2, 1);
      expect(await screenAfter(2)).toEqual({ width: 0, height: 0 });
      await restyle(['display', 'block']);
      expect([...(await stage.shoot()).pixels]).toEqual([...BACKGROUND, ...BACKGROUND]);
    });

    test.each([
      [1, 1, 1, { width: 1, height: 1 }],
      [801, 601, 1, { width: 801, height: 601 }],
      [801, 601, 1.25, { width: 1001, height: 751 }],
      [100, 50, 3, { width: 200, height: 100 }],
      [10_000, 20, 1, { width: 8192, height: 16 }],
    ])('of %ix%i at a pixel ratio of %f draws %o', async (width, height, ratio, wanted) => {
      await setDisplay(ratio);
      await resize(width, height);
      const seen = await stage.run(({ app, state, spy, pixels }) => {
        app.update(0);
        const { width, height } = spy.canvas;
        return [state().screen, { width, height }, [...pixels(width - 1, height - 1)]];
      });
      expect(seen).toEqual([wanted, wanted, BACKGROUND]);
    });
  });

  test('a canvas that fills the window follows it, by maxPixelRatio and the resolution', async () => {
    await setDisplay(3, 100, 50);
    await stage.start(host, { maxPixelRatio: 3 }, '<canvas style="position: fixed; width: 100%; height: 100%"></canvas>');
    expect(await screenAfter(1)).toEqual({ width: 300, height: 150 });
    await setDisplay(1.25, 120, 200);
    expect(await screenAfter(1)).toEqual({ width: 150, height: 250 });
    await stage.run(({ world, setQuality }) => setQuality(world, { resolution: 0.5 }));
    expect(await screenAfter(1)).toEqual({ width: 75, height: 125 });
  });
});

test.each([
  ['no CSS size', '<canvas></canvas>', 3],
  ['only attributes', '<canvas width="41" height="301"></canvas>', 1.25],
  ['only a width', '<canvas width="10" height="70" style="width: 41px"></canvas>', 1.25],
  ['only a height', '<canvas style="height: 41px"></canvas>', 1.25],
  ['a width and an aspect ratio', '<style>canvas { width: 90px; aspect-ratio: 3 }</style><canvas></canvas>', 3],
  ['padding and a border', '<canvas style="padding: 7px; border: 3px solid; box-sizing: border-box"></canvas>', 1.25],
])('a canvas with %s keeps its size on the page, through one game after another', async (_, html, ratio) => {
  await setDisplay(ratio);
  await stage.reset(html);
  const box = await canvas().boundingBox();
  const screens = [];
  for (const host of HOSTS) {
    await stage.launch(host);
    for (let round = 0; round < 3; round++) screens.push(await screenAfter(1));
    expect(await canvas().boundingBox()).toEqual(box);
    await stage.dispose();
  }
  expect(await canvas().boundingBox()).toEqual(box);
  expect(screens).toEqual(screens.map(() => screens[0]));
});
