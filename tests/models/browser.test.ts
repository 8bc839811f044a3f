import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { useChromium } from '../browser/chromium.ts';
import { compileOnUse } from '../browser/compile-on-use.ts';
import { folderWith, level, plainRoom } from '../cli/fixture.ts';
import { withDraco, withMeshopt } from './compress.ts';
import { glb } from './files.ts';

const PATIENCE = { timeout: 100_000 };
const newPage = useChromium({ viewport: { width: 64, height: 240 } });

const wall = (baseColorFactor, x) =>
  glb(({ mesh, cube }) => ({
    nodes: [{ mesh: mesh(cube({ material: 0 })), translation: [x, 0, -1], scale: [10, 10, 1] }],
    materials: [{ pbrMetallicRoughness: { baseColorFactor }, extensions: { KHR_materials_unlit: {} } }],
    extensionsUsed: ['KHR_materials_unlit'],
  }));

test('a page draws Draco and meshopt models, with the decoder from beside the game', async () => {
  const { play } = folderWith({
    'level.json': level(...plainRoom('hall', '#204060'), ...['left.glb', 'right.glb'].map((src) => ({ InRoom: 'hall', Model: { src } }))),
    'left.glb': await withDraco(wall([1, 0, 0, 1], -5)),
    'right.glb': await withMeshopt(wall([0, 1, 0, 1], 5)),
  });
  const page = await newPage();
  await page.addInitScript(compileOnUse);
  const asked = [];
  page.on('request', (request) => asked.push(request.url()));
  const url = await play();
  await page.goto(url.href);
  await page.locator('#controls:visible, #error:visible').waitFor(PATIENCE);
  expect(await page.locator('#error').textContent()).toBe('');

  async function topCorners() {
    const { data, width } = PNG.sync.read(await page.screenshot());
    return [0, width - 1].map((x) => data.toString('hex', x * 4, x * 4 + 3));
  }
  await expect.poll(topCorners, PATIENCE).toEqual(['ff0000', '00ff00']);
  expect(asked).toContain(new URL('decoders/draco_decoder_gltf.wasm', url).href);
  expect(asked.filter((address) => !address.startsWith(url.origin))).toEqual([]);
});
