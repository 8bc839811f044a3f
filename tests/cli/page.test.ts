import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { wav } from '../audio/fixture.ts';
import { watchAudio } from '../audio/watch-audio.ts';
import { useChromium } from '../browser/chromium.ts';
import { compileOnUse } from '../browser/compile-on-use.ts';
import { folderWith, level, plainRoom } from './fixture.ts';

const PATIENCE = { timeout: 60_000 };
const MARKUP = '<b>bold</b>';
const newPage = useChromium({ viewport: { width: 160, height: 240 } });

const cornerOf = async (page) => `#${PNG.sync.read(await page.screenshot()).data.toString('hex', 0, 3)}`;

// This page alone compiles every pipeline in advance, as a player's does.
test('a level with only a camera can be walked, with its game running and its sound playing', async () => {
  const { play } = folderWith({
    'level.json': level(...plainRoom('hall', '#204060'), { InRoom: 'hall', Sound: { src: 'hum.wav', loop: true } }),
    'hum.wav': wav(),
    'game.ts': `
      import { FirstPerson, query, Room, roomOf, Transform, Update } from 'transom-engine';
      const Players = query(FirstPerson);
      export default (app) => app.addSystems(Update, (world) => {
        for (const player of world.query(Players)) {
          if (world.get(player, Transform).position[2] < -0.2) world.set(roomOf(world, player), Room, { background: '#c08040' });
        }
      });`,
  });
  const page = await newPage();
  await page.addInitScript(watchAudio);
  await page.goto((await play('--game', 'game.ts')).href);
  await page.locator('#controls').waitFor(PATIENCE);
  await expect.poll(() => cornerOf(page), PATIENCE).toBe('#204060');
  await page.keyboard.down('w');
  await expect.poll(() => cornerOf(page), PATIENCE).toBe('#c08040');
  await expect.poll(() => page.evaluate(() => offsets.length), PATIENCE).toBe(1);
});

/** Plays a level, and gives its line of controls and the paths that the page asked for. */
async function visit(...entities) {
  const page = await newPage();
  await page.addInitScript(compileOnUse);
  const paths = [];
  page.on('request', (request) => paths.push(new URL(request.url()).pathname));
  await page.goto((await folderWith({ 'level.json': level(...entities) }).play()).href);
  await page.locator('#controls').waitFor(PATIENCE);
  return { page, paths, controls: await page.locator('#controls').textContent() };
}

test('a level with no bodies does not fetch Rapier, and its walker is offered no jump', async () => {
  const { paths, controls } = await visit(...plainRoom('hall', '#204060'), { InRoom: 'hall', Collider: { shape: 'box' } });
  expect(paths).toEqual(['/', '/player.js', '/level']);
  expect(controls).not.toMatch(/jump|pick up/);
});

test('a level with a character fetches Rapier, and the character falls', async () => {
  const { page, paths, controls } = await visit(
    { name: 'sky', Room: { background: '#204060' } },
    { InRoom: 'sky', Transform: { position: [0, 4, 0] }, FirstPerson: {}, Character: {}, Carrier: {}, Camera: { toneMapping: 'none' } },
    { InRoom: 'sky', Transform: { position: [0, -0.5, 0] }, Collider: { shape: 'box' } },
    { InRoom: 'sky', Transform: { position: [0, 1, -1] }, Mesh: { size: [9, 4, 0.1] }, Material: { color: '#c08040', unlit: true } },
  );
  expect(paths).toContain('/rapier.js');
  expect(controls).toMatch(/Space to jump.*E to pick up/);
  await expect.poll(() => cornerOf(page), PATIENCE).toBe('#c08040');
});

test.each([
  ['a faulty level', 'level.json', level({ name: MARKUP, Travler: {} })],
  ['a game that does not compile', 'game.js', `import './${MARKUP}';`],
  ['a game that throws as it loads', 'game.js', `throw new Error('${MARKUP}');`],
  [
    'a system that throws later',
    'game.js',
    `import { FixedUpdate } from 'transom-engine';
     export default (app) => app.addSystems(FixedUpdate, () => { throw new Error('${MARKUP}'); });`,
  ],
])('%s, saved after the server started, is reported on the page as text', async (_, file, contents) => {
  const { play, write } = folderWith({ 'level.json': level(), 'game.js': 'export default () => {};' });
  const url = await play('--game', 'game.js');
  write(file, contents);
  const page = await newPage();
  await page.addInitScript(compileOnUse);
  await page.goto(url.href);
  expect(await page.getByRole('alert').textContent(PATIENCE)).toContain(MARKUP);
  expect(await page.locator('b').count()).toBe(0);
});
