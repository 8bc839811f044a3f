import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { buildSite } from '../../tools/gallery/build.mjs';
import { serveFolder } from '../../tools/gallery/serve.mjs';
import { useChromium } from '../browser/chromium.ts';
import { pad } from '../input/pad.ts';
import { ROUTE } from './tour.ts';

const newPage = useChromium({ viewport: { width: 800, height: 600 }, hasTouch: true });
const folder = mkdtempSync(join(tmpdir(), 'gallery-'));
const host = createServer((_, response) => {
  const style = 'position: fixed; inset: 0; width: 100%; height: 100%; border: 0';
  response
    .setHeader('content-type', 'text/html')
    .end(`<!doctype html><link rel="icon" href="data:,"><iframe style="${style}" src="${site.url}"></iframe>`);
});
const faults = [];
let [site, page, frame] = [];

const call = (name, argument?) => frame.evaluate(([name, argument]) => globalThis.gallery[name](argument), [name, argument]);
const step = (frames = 1) => call('step', frames);
/** The page reads its devices at animation frames. */
const twoFrames = () => frame.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
const isMenuOpen = () => frame.locator('dialog').isVisible();

// One visit serves most tests: under a sub-path, in another origin's iframe, with storage blocked.
beforeAll(async () => {
  await buildSite(folder, { entry: fileURLToPath(new URL('in-page.ts', import.meta.url)) });
  site = await serveFolder(folder, '/games/transom/');
  await once(host.listen(0, '127.0.0.1'), 'listening');
  page = await newPage({ isShared: true });
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('response', (response) => response.ok() || faults.push(response.url()));
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException('Access is denied for this document.', 'SecurityError');
    };
    Object.defineProperty(globalThis, 'localStorage', { get });
  });
  await page.goto(`http://127.0.0.1:${host.address().port}/`);
  frame = page.frames()[1];
  await frame.waitForFunction(() => globalThis.gallery ?? (document.querySelector('#failure').textContent || null), null, { timeout: 0 });
  expect(await frame.locator('#failure').textContent()).toBe('');
});
afterEach(() => expect(faults).toEqual([]));
afterAll(() => {
  for (const server of [site, host]) server?.close();
  rmSync(folder, { recursive: true });
});

test('a player follows the arrows, carries the crate through all eight exhibits, solves the puzzle and ends at the start', async () => {
  const { route, captions, pictures } = await call('tour', ['court', 'dark room']);
  expect(route).toEqual([...ROUTE, 'court']);
  expect(captions.map((caption) => caption[0]).join('')).toBe('123456781');
  expect(await frame.getByRole('status').textContent()).toMatch(/all eight/);

  // The dark room is all but black, and has the desert's orange sun in it.
  const [court, dark] = [pictures.court, pictures['dark room']];
  expect(court.colours).toBeGreaterThan(500);
  expect(Math.min(...court.mean)).toBeGreaterThan(100);
  expect(dark.mean[2]).toBeLessThan(40);
  expect(dark.mean[0]).toBeGreaterThan(1.5 * dark.mean[2]);
}, 300_000);

test('the menu pauses the game, and its settings take effect with no storage', async () => {
  await frame.locator('canvas').focus();
  await page.keyboard.press('Escape');
  await step();
  expect([await isMenuOpen(), (await step()).isPaused]).toEqual([true, true]);
  await frame.getByLabel('Start point').selectOption('6');
  const sliders = { 'Portal depth': '2', 'View budget': '5', 'Field of view': '90', 'Walking speed': '2' };
  for (const [label, value] of Object.entries(sliders)) await frame.getByRole('slider', { name: label }).fill(value);
  await frame.getByRole('button', { name: 'Resume' }).click();
  await expect.poll(step).toMatchObject({ where: 'study', isPaused: false, maxDepth: 2, maxViews: 5, fovY: Math.PI / 2, speed: 2 });
});

test('a gamepad works the menu, and the controls on screen follow it', async () => {
  const [START, UP, LEFT] = [9, 12, 14];
  for (const button of [START, UP, UP, UP, LEFT, START]) {
    for (const held of [{ [button]: 1 }, {}]) {
      await frame.evaluate((pad) => void Object.assign(navigator, { getGamepads: () => [pad] }), pad([], held));
      await twoFrames();
      await step();
    }
  }
  await expect.poll(step).toMatchObject({ speed: 1.5, isPaused: false });
  expect(await frame.getByRole('list', { name: 'Controls' }).textContent()).toMatch(/Left stickWalk/);
});

test('a thumb gets a stick under it and walks, and a button jumps', async () => {
  // Only a touch on the canvas counts, and one that has a size is drawn. So this one is all padding.
  await call('resize', 'width: 0; height: 100%; padding-right: 100%');
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
  const before = await step();
  await touch('touchStart', { x: 200, y: 300 });
  await touch('touchMove', { x: 200, y: 220 });
  await twoFrames();
  expect((await step(30)).position[2]).toBeLessThan(before.position[2] - 0.6);
  const { x, y, width, height } = await frame.locator('#knob').boundingBox();
  expect([x + width / 2, y + height / 2]).toEqual([200, 240]);
  await touch('touchEnd');

  await frame.getByRole('button', { name: 'Jump' }).tap();
  expect((await step(20)).position[1]).toBeGreaterThan(0.8);
});

test('it runs in a worker, starts where it was last told to, and shrugs off settings that are nonsense', async () => {
  const visit = await newPage();
  visit.on('pageerror', (error) => faults.push(error.message));
  await visit.addInitScript(() => localStorage.setItem('transom-gallery', '{ "start": 5, "speed": 6 }'));
  await visit.goto(`${site.url}?worker`);
  await visit.locator('#loading').waitFor({ state: 'hidden', timeout: 0 });
  await visit.getByText('5 of 8').waitFor();
  expect(await visit.evaluate(() => globalThis.placement)).toBe('worker');
  await visit.keyboard.down('Shift');
  await visit.keyboard.down('w');
  await visit.getByText('6 of 8').waitFor();

  await visit
    .locator('[name=speed]')
    .evaluate((slider) => Object.assign(slider, { max: 99, value: 99 }).dispatchEvent(new Event('input', { bubbles: true })));
  await expect.poll(() => visit.locator('[name=speed]').inputValue(), { timeout: 10_000 }).toBe('6');
});

test('four ways of having no GPU give four messages, after a few kilobytes', async () => {
  const lacks = [
    "Object.defineProperty(globalThis, 'isSecureContext', { value: false })",
    'delete Navigator.prototype.gpu',
    'GPU.prototype.requestAdapter = async () => null',
    "GPUAdapter.prototype.requestDevice = () => Promise.reject(new Error('out of memory'))",
  ];
  const [messages, files] = [[], new Set()];
  const bare = await newPage();
  bare.on('request', (request) => files.add(request.url().replace(site.url, '').replace(/^\?.*/, 'index.html')));
  await bare.addInitScript((lacks) => new Function(lacks[location.search.slice(1)])(), lacks);
  for (const index of lacks.keys()) {
    await bare.goto(`${site.url}?${index}`);
    messages.push(await bare.getByRole('alert').textContent());
  }
  expect(messages).toEqual(
    [/plain http/, /does not have WebGPU/, /no graphics adapter/, /out of memory/].map((cause) => expect.stringMatching(cause)),
  );
  expect([...files].reduce((bytes, file) => bytes + readFileSync(join(folder, file)).length, 0)).toBeLessThan(12_000);
});

test('the folder has the licences of the code that is in it', () => {
  const notices = readFileSync(join(folder, 'third-party-notices.txt'), 'utf8');
  for (const text of ['transom-engine', 'rapier3d-compat', 'Apache License', 'bitecs', 'Mozilla Public License'])
    expect(notices).toContain(text);
  expect(notices).not.toContain('gltf-transform');
});
