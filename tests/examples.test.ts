import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FirstPerson, Input, Name, query, roomOf, Screen, Straddling, Transform, untilLoaded, ViewTree, Warn } from 'transom-engine';
import { nodeFiles } from 'transom-engine/node';
import { expect, onTestFinished, test, vi } from 'vitest';
import blenderLevel from '../examples/small/blender-level.ts';
import customComponent, { Drift } from '../examples/small/custom-component.ts';
import customMaterial from '../examples/small/custom-material.ts';
import recursion from '../examples/small/recursion.ts';
import splitScreen from '../examples/small/split-screen.ts';
import twoRooms from '../examples/small/two-rooms.ts';
import { buildExamples } from '../tools/examples/build.mjs';
import { catalogue, inExamples } from '../tools/examples/catalogue.mjs';
import { serveFolder } from '../tools/gallery/serve.mjs';
import { useChromium } from './browser/chromium.ts';
import { PLAIN, stage } from './render/fixture.ts';
import { middle } from './render/pictures.ts';

const newPage = useChromium({ viewport: { width: 64, height: 48 } });

/** Draws the example once, and then gives a way to run it on unseen. */
async function start(game) {
  const scene = await stage({ ...PLAIN, plugins: [nodeFiles({ base: inExamples('blender') }), game] });
  const { app, world } = scene;
  world.insertResource(Warn, ({ message }) => expect.unreachable(message));
  await untilLoaded(app);
  const image = await scene.picture();
  const views = world.resource(ViewTree).views.map(({ depth, room }) => ({ depth, room }));
  world.configure(Screen, { width: 0, height: 0 });
  const [player] = world.query(query(FirstPerson));
  function run(seconds, key?) {
    if (key) world.resource(Input).press(key);
    for (let step = 0; step < seconds * 60; step++) app.update();
  }
  return { world, image, views, player, run };
}

test('two rooms: the hall is seen from the closet, and walked into', async () => {
  const { world, image, views, player, run } = await start(twoRooms);
  const [red, , blue] = middle(image);
  expect(blue).toBeGreaterThan(red);
  run(1, 'KeyW');
  expect(roomOf(world, player)).toBe(views[1].room);
});

test('recursion: the one room is seen many deep, and walking never leaves it', async () => {
  const { world, views, player, run } = await start(recursion);
  expect([new Set(views.map(({ room }) => room)).size, views.at(-1).depth]).toEqual([1, 24]);
  run(3, 'KeyW');
  expect(world.get(player, Transform).position[2]).toBeCloseTo(2);
});

test('a custom component: each box is back where it began after its figure of eight', async () => {
  const { world, run } = await start(customComponent);
  const states = () =>
    world.query(query(Drift)).entities.flatMap((box) => [...world.get(box, Transform).position, ...world.get(box, Drift).velocity]);
  const before = states();
  run(12);
  expect(states()).toEqual(before.map((lane) => expect.closeTo(lane, 6)));
});

test('a custom material: the ball glows, and is halfway through the door', async () => {
  const { world, image } = await start(customMaterial);
  const glowing = image.data.filter((red, at) => at % 4 === 0 && red > 240 && image.data[at + 2] < 150);
  expect([glowing.length > 20, world.query(query(Straddling)).length]).toEqual([true, 1]);
});

test("a Blender level: the file's player walks through its door", async () => {
  const { world, player, run } = await start(blenderLevel);
  run(1.5, 'KeyW');
  expect(world.get(roomOf(world, player), Name).value).toBe('gallery');
});

test("split screen: each half looks into the other's room", async () => {
  const { views } = await start(splitScreen);
  const roomsAt = (wanted) => views.filter(({ depth }) => depth === wanted).map(({ room }) => room);
  expect([new Set(roomsAt(0)).size, new Set(roomsAt(1))]).toEqual([2, new Set(roomsAt(0))]);
});

test('a headless run prints each crossing, at the speed of a free fall', async () => {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  await import('../examples/small/headless.ts');
  const falls = log.mock.calls.map(([line]) => line.match(/[\d.]+/g).map(Number));
  expect(falls).toHaveLength(7);
  for (const [seconds, speed] of falls) expect(Math.abs(speed - 9.81 * seconds)).toBeLessThan(0.1);
});

test('the index page shows them all, and its worker example plays in a worker', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'examples-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  await buildExamples(folder);
  const site = await serveFolder(folder, '/examples/');
  onTestFinished(site.close);
  const page = await newPage();
  await page.goto(site.url);
  expect(await page.locator('img').evaluateAll((images) => images.map(({ naturalWidth }) => naturalWidth))).toEqual(Array(8).fill(560));
  await page.goto(`${site.url}${await page.getByRole('link', { name: 'A worker' }).getAttribute('href')}&hasty`);
  await expect.poll(() => page.getByRole('status').textContent(), { timeout: 100_000 }).toMatch(/^Placement: worker. Falls so far: \d/);
});

test('examples/README.md lists them all', async () => {
  const entries = catalogue().map(({ title, idea, source, picture }) => `### [${title}](${source})\n\n${idea}\n\n![${title}](${picture})`);
  const page = [
    '<!-- Made from the examples by: npx vitest run tests/examples.test.ts -t README --update -->\n\n# Examples',
    '`npm start` opens [the gallery](../docs/gallery.md), and `npm run examples` opens these. Each shows one idea.\n' +
      '`npm run examples:pictures` draws their pictures again.',
    '## Small examples',
    ...entries,
  ];
  await expect(`${page.join('\n\n')}\n`).toMatchFileSnapshot(inExamples('README.md'));
});
