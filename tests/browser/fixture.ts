import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { useChromium } from './chromium.ts';

export const EMPTY_ROOM = {
  format: 1,
  entities: [
    { name: 'room', Room: { background: '#204060' } },
    { InRoom: 'room', FirstPerson: {}, Camera: { toneMapping: 'none' } },
  ],
};

/** Returns a function that opens a page with this HTML. Any error in it, on the GPU or off, fails the test. */
export function usePages() {
  const newPage = useChromium({ viewport: { width: 400, height: 300 } });
  // WebGPU needs a secure origin, which a blank page is not.
  const server = createServer((_, response) => response.setHeader('content-type', 'text/html').end('<!doctype html>'));
  let script: string;
  beforeAll(async () => {
    const entryPoints = [fileURLToPath(new URL('in-page.ts', import.meta.url))];
    script = (await build({ entryPoints, bundle: true, write: false, external: ['node:*'], loader: { '.wgsl': 'text' } })).outputFiles[0]
      .text;
    await once(server.listen(0, '127.0.0.1'), 'listening');
  });
  afterAll(() => void server.close());

  return async (html, options = {}) => {
    const page = await newPage(options);
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    onTestFinished(() => expect(errors).toEqual([]));
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    await page.setContent(`<!doctype html><body style="margin: 0">${html}`);
    await page.addScriptTag({ content: script });
    return page;
  };
}

/** Loads a level on a canvas of the page. No frame runs until the test asks for it. */
export async function startGame(page, level = EMPTY_ROOM, { canvas = 'canvas', ...options } = {}) {
  const game = await page.locator(canvas).evaluateHandle((element, args) => globalThis.startGame(element, ...args), [level, options]);
  const call =
    (name) =>
    (...args) =>
      game.evaluate((self, [name, args]) => self[name](...args), [name, args]);
  return {
    state: call('state'),
    step: call('step'),
    shoot: call('shoot'),
    find: call('find'),
    evaluate: (action) => game.evaluate(action),
  };
}

/** Stands in for the browser's list of gamepads. */
export const plugIn = (page, ...pads) => page.evaluate((pads) => void Object.assign(navigator, { getGamepads: () => pads }), pads);

/**
 * How many pixels of an RGBA picture have a colour that is not within `levels` of those at and beside that place in another.
 * So an edge may round to the next pixel, but may not move further, and nothing new may show in it.
 */
export function strayPixels({ pixels, screen: { width, height } }, wanted, levels = 2) {
  expect(wanted.screen).toEqual({ width, height });
  const around = (at, size) => [Math.max(at - 1, 0), at, Math.min(at + 1, size - 1)];
  let strays = 0;
  for (let pixel = 0; pixel < width * height; pixel++) {
    const near = around(Math.floor(pixel / width), height).flatMap((y) => around(pixel % width, width).map((x) => y * width + x));
    const isStray = (channel) => {
      const values = near.map((other) => wanted.pixels[other * 4 + channel]);
      const value = pixels[pixel * 4 + channel];
      return value < Math.min(...values) - levels || value > Math.max(...values) + levels;
    };
    if ([0, 1, 2].some(isStray)) strays++;
  }
  return strays;
}
