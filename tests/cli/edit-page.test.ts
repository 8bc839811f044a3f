// tests/editor has the logic of filing. This is for what only a browser has: its storage, locks, drops and timers.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { useChromium } from '../browser/chromium.ts';
import { compileOnUse } from '../browser/compile-on-use.ts';
import { nodesFile } from '../models/files.ts';
import { folderWith, level, plainRoom } from './fixture.ts';

const newPage = useChromium({ viewport: { width: 1000, height: 600 } });

test('a dropped model outlives a reload, meets a change on disk, and is saved when the author says', async () => {
  const { listen, write, path } = folderWith({ 'level.json': level(...plainRoom('hall', '#204060')) });
  const page = await newPage();
  page.setDefaultTimeout(120_000);
  // Nothing here needs a picture, and frames are dear on a software GPU.
  await page.addInitScript(() => (window.requestAnimationFrame = () => 0));
  await page.addInitScript(compileOnUse);
  const untilStateIs = (state) => page.getByLabel('State of the file').getByText(state, { exact: true }).waitFor();
  await page.goto((await listen('edit', 'level.json')).href);
  await untilStateIs('Saved');

  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], 'box.glb'));
      return transfer;
    },
    [...nodesFile({ mesh: 0 })],
  );
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer, clientX: 500, clientY: 300 });
  await untilStateIs('Unsaved');
  await page.reload();
  await page.getByText('has been restored').waitFor();

  write('level.json', level());
  await page.getByRole('button', { name: 'Keep mine' }).click();
  await untilStateIs('Saved');
  expect(JSON.parse(readFileSync(path('level.json'), 'utf8')).entities.at(-1)).toMatchObject({ name: 'box', Model: { src: 'box.glb' } });
});
