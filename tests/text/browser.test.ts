import { expect, test } from 'vitest';
import { useChromium } from '../browser/chromium.ts';
import { bundle, useServer } from '../browser/site.ts';
import { iconFont } from './icon-font.ts';

const newPage = useChromium();
const PAGE = `<!doctype html><script type="module" src="in-browser.js"></script>
  <script>globalThis.worker = new Worker('in-browser.js', { type: 'module' })</script>`;
const site = useServer(async () => ({ ...(await bundle([new URL('in-browser.ts', import.meta.url)])), 'index.html': PAGE }));

test('a page and a worker draw text alike, and draw it again when its font arrives', async () => {
  const page = await newPage();
  const [worker] = await Promise.all([page.waitForEvent('worker'), page.goto(site.url)]);
  await expect.poll(() => worker.evaluate(() => 'look' in globalThis), { timeout: 60_000 }).toBe(true);
  const lookIn = (scope) =>
    scope.evaluate((font) => globalThis.look(Uint8Array.from(atob(font), (byte) => byte.charCodeAt(0))), iconFont().toString('base64'));

  const seen = await lookIn(page);
  const white = (reds) => reds.filter((red) => red > 200).length;
  expect(white(seen.blank)).toBe(0);
  expect(white(seen.latin)).toBeGreaterThan(100);
  expect(white(seen.added)).toBeGreaterThan(50);
  expect(seen.added).not.toEqual(seen.missing);
  expect(seen.fetched).toEqual(seen.added);
  expect(seen.broken).toEqual(seen.latin);
  expect(await lookIn(worker)).toEqual(seen);
});
