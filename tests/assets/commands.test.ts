import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { useChromium } from '../browser/chromium.ts';
import { compileOnUse } from '../browser/compile-on-use.ts';
import { expectRefusal, folderWith, level, plainRoom } from '../cli/fixture.ts';
import { gltf, nodesFile, parts } from '../models/files.ts';
import { BLUE, RED, wall } from './fixture.ts';
import { basis, slope } from './gpu-pictures.ts';

const PATIENCE = { timeout: 100_000 };
const newPage = useChromium({ viewport: { width: 64, height: 64 } });
const HALL = plainRoom('hall', '#204060');

const crate = ({ mesh, cube }) => mesh(cube({ material: 0 })) || crateLook;
const crateLook = {
  materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
  textures: [{ source: 0 }],
  images: [{ uri: 'skins/blue.png' }],
};
const CRATE = { 'kit/crate.gltf': gltf(crate, 'crate.data'), 'kit/crate.data': parts(crate).bin, 'kit/skins/blue.png': BLUE };

test.each([['check'], ['render', '--out', 'out.png'], ['bench'], ['play', '--port', '0']])(
  '%s names each faulty file',
  (command, ...flags) => {
    const { run } = folderWith({
      'level.json': level(...HALL, wall('Red.png', 'door'), wall('cut.png')),
      'red.png': RED,
      'cut.png': RED.subarray(0, 50),
    });
    const words = ['level.json', '"door"', 'Material.colorMap.image', 'Red.png', 'Did you mean "red.png"', 'cut.png', 'cut short'];
    expectRefusal(run(command, 'level.json', ...flags), 1, ...words);
  },
);

test("render waits for a file that the game's start-up names", () => {
  const { render } = folderWith({
    'level.json': level(...HALL),
    'red.png': RED,
    'game.js': `
      import { assetOf, Material, query, Room, Startup, Update } from 'transom-engine';
      const Rooms = query(Room);
      export default (app) => app
        .addSystems(Startup, (world) => world.spawn(Material({ colorMap: { image: 'red.png' } })))
        .addSystems(Update, (world) => {
          if (assetOf(world, 'red.png')) for (const room of world.query(Rooms)) world.set(room, Room, { background: '#c08040' });
        });`,
  });
  expect(render('--game', 'game.js').at(0, 0)).toBe('#c08040');
});

test("play serves what the level leads to and the assets in its folder, and none of the project's other files", async () => {
  const { playFile, write, path } = folderWith({
    ...CRATE,
    'game/level.json': level({ Model: { src: '../kit/crate.gltf' } }),
    'game/next.json': level(),
    'game/art/red.png': RED,
    'game/settings.json': { private: true },
    'game/notes.txt': 'private',
    'game/.cache/red.png': RED,
    'holiday.png': RED,
  });
  symlinkSync(path('holiday.png'), path('game/link.png'));
  const url = await playFile('game/level.json');
  const get = (path) => fetch(new URL(`file?${new URLSearchParams({ path })}`, url));
  const statusOf = async (path) => (await get(path)).status;
  for (const name of ['next.json', 'art/red.png', ...Object.keys(CRATE).map((name) => `../${name}`)])
    expect(await statusOf(name), name).toBe(200);
  expect(Buffer.from(await (await get('../kit/skins/blue.png')).arrayBuffer())).toEqual(BLUE);
  for (const name of ['settings.json', 'notes.txt', '.cache/red.png', '../holiday.png', path('holiday.png'), 'link.png', 'art', '']) {
    expect(await statusOf(name), name).toBe(404);
  }

  write('game/level.json', level(wall('../holiday.png')));
  await fetch(new URL('level', url));
  expect([await statusOf('../holiday.png'), await statusOf('../kit/crate.gltf')]).toEqual([200, 404]);
});

/** Opens the page, waits until it plays or fails, and gives what it asked for and what it said. */
async function visit(url) {
  const page = await newPage();
  await page.addInitScript(compileOnUse);
  const [asked, warnings] = [[], []];
  page.on('request', (request) => asked.push(new URL(request.url()).searchParams.get('path') ?? new URL(request.url()).pathname));
  page.on('console', (message) => message.text().startsWith('Transom') && warnings.push(message.text()));
  await page.goto(url.href);
  await page.locator('#controls:visible, #error:visible').waitFor(PATIENCE);
  return { page, asked, warnings, error: await page.locator('#error').textContent() };
}

test('the play page loads models, pictures and the transcoder, and reports a file that has since gone', async () => {
  const { playFile, write } = folderWith({
    ...CRATE,
    'game/level.json': level(...HALL, { Model: { src: '../kit/crate.gltf' } }, wall('wall & floor+.ktx2')),
    'game/wall & floor+.ktx2': await basis(slope(8, 8)),
  });
  const url = await playFile('game/level.json');
  const { page, asked, warnings, error } = await visit(url);
  expect({ error, warnings }).toEqual({ error: '', warnings: [] });
  expect(asked).toEqual(expect.arrayContaining(['../kit/skins/blue.png', 'wall & floor+.ktx2', '/decoders/basis_transcoder.wasm']));
  expect(await page.locator('progress').evaluate(({ value, hidden }) => ({ value, hidden }))).toEqual({ value: 1, hidden: true });
  await page.goto('about:blank');

  write('game/level.json', level(wall('Wall & floor+.ktx2', 'door')));
  expect((await visit(url)).error).toMatch(/door.*Wall & floor\+\.ktx2: There is no such file\. Did you mean/s);
});

test('a glTF file can be played by itself', async () => {
  const { playFile } = folderWith({ 'box.glb': nodesFile({ mesh: 0 }) });
  const { asked, error } = await visit(await playFile('box.glb'));
  expect({ error, asked }).toEqual({ error: '', asked: ['/', '/player.js', '/level', 'box.glb'] });
});
