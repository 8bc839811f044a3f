import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { usePages } from '../browser/fixture.ts';

const openPage = usePages();

/** Playwright brings an icon font, which no machine has installed. */
function iconFont() {
  const folder = new URL('../../node_modules/playwright-core/lib/', import.meta.url);
  const file = readdirSync(folder, { recursive: true }).find((name) => /codicon.*\.ttf$/.test(name));
  return readFileSync(new URL(file, folder)).toString('base64');
}

test('a page and a worker draw text alike, and draw it again when its font arrives', async () => {
  const entryPoints = [fileURLToPath(new URL('in-browser.ts', import.meta.url))];
  const [{ text: script }] = (await build({ entryPoints, bundle: true, write: false, loader: { '.wgsl': 'text' } })).outputFiles;
  const page = await openPage('');
  await page.addScriptTag({ content: script });
  const [worker] = await Promise.all([
    page.waitForEvent('worker'),
    page.evaluate((code) => void Object.assign(globalThis, { worker: new Worker(URL.createObjectURL(new Blob([code]))) }), script),
  ]);
  await expect.poll(() => worker.evaluate(() => 'look' in globalThis), { timeout: 60_000 }).toBe(true);
  const lookIn = (scope) => scope.evaluate((font) => globalThis.look(Uint8Array.from(atob(font), (byte) => byte.charCodeAt(0))), iconFont());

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
