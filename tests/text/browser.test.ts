import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import { useChromium } from '../browser/chromium.ts';

const newPage = useChromium();

/** Playwright brings an icon font, which no machine has installed. */
function iconFont() {
  const folder = new URL('../../node_modules/playwright-core/lib/', import.meta.url);
  const file = readdirSync(folder, { recursive: true }).find((name) => /codicon.*\.ttf$/.test(name));
  return readFileSync(new URL(file, folder)).toString('base64');
}

test('a page and a worker draw text alike, and draw it again when its font arrives', async () => {
  const entryPoints = [fileURLToPath(new URL('in-browser.ts', import.meta.url))];
  const { outputFiles } = await build({ entryPoints, bundle: true, write: false, loader: { '.wgsl': 'text' }, external: ['node:*'] });
  const script = outputFiles[0].text;
  // WebGPU needs a secure origin, which a blank page is not.
  const server = createServer((_, response) => response.setHeader('content-type', 'text/html').end('<!doctype html>'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const page = await newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  await page.addScriptTag({ content: script });
  const [worker] = await Promise.all([
    page.waitForEvent('worker'),
    page.evaluate((code) => void Object.assign(globalThis, { worker: new Worker(URL.createObjectURL(new Blob([code]))) }), script),
  ]);
  await expect.poll(() => worker.evaluate(() => 'look' in globalThis), { timeout: 60_000 }).toBe(true);
  const lookIn = (scope) =>
    scope.evaluate((font) => globalThis.look(Uint8Array.from(atob(font), (byte) => byte.charCodeAt(0))), iconFont());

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
