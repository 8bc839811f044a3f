// Sites that are made from the built package, as its users make theirs.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, symlinkSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { PNG } from 'pngjs';
import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { folderWith } from '../cli/fixture.ts';
import { useChromium } from './chromium.ts';
import { PATIENCE } from './launched/fixture.ts';
import { useServer } from './site.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const newPage = useChromium({ viewport: { width: 320, height: 200 } });
const site = useServer(() => ({}));

const GAME = {
  'index.html': '<canvas style="width: 4px; height: 4px"></canvas><script type="module" src="page.js"></script>',
  'page.js': `
    import { launch } from 'transom-engine/worker';
    const game = await launch({
      canvas: document.querySelector('canvas'),
      worker: () => new Worker(new URL('./worker.js', import.meta.url), { type: 'module' }),
      main: () => import('./game.js'),
      samples: 1,
      precompile: false,
    });
    document.title = game.placement;`,
  'worker.js': `
    import { runInWorker } from 'transom-engine/worker';
    import game from './game.js';
    runInWorker(game);`,
  'game.js': `
    import { Camera, InRoom, Room } from 'transom-engine';
    export default ({ world }) => world.spawn(InRoom(world.spawn(Room({ background: '#204060' }))), Camera({ toneMapping: 'none' }));`,
};

test('Vite bundles a game that runs in a worker, and its page then loads no renderer', async () => {
  const { path } = folderWith(GAME);
  mkdirSync(path('node_modules'));
  symlinkSync(ROOT, path('node_modules/transom-engine'), 'junction');
  const { output } = await build({ root: path('.'), base: './', logLevel: 'error', build: { write: false } });
  site.files = Object.fromEntries(output.map(({ fileName, code, source }) => [fileName, code ?? source]));
  const page = await newPage();
  await page.goto(site.url);
  await expect.poll(() => page.title(), PATIENCE).toBe('worker');
  const corner = async () => PNG.sync.read(await page.locator('canvas').screenshot()).data.toString('hex', 0, 3);
  await expect.poll(corner, PATIENCE).toBe('204060');
  expect(site.asked.filter((name) => String(site.files[name]).includes('setStencilReference'))).toEqual([
    expect.stringContaining('worker'),
  ]);
});

test('the diagnostics page, built by esbuild, runs the checks that its address names, and gives a report to copy', async () => {
  const server = spawn(process.execPath, ['tools/diagnostics.mjs'], { cwd: ROOT });
  onTestFinished(() => void server.kill());
  const url = String(await once(server.stdout, 'data')).trim();
  const page = await newPage({ permissions: ['clipboard-read', 'clipboard-write'] });
  const checks = ['clip-1', 'recursion', 'scale', 'device-loss', 'worker', 'control'];
  await page.goto(`${url}?checks=${checks}&size=48x32`);
  await page.locator('#copy').click({ timeout: 110_000 });
  await page.getByText('Copied').waitFor();
  const report = await page.evaluate(() => navigator.clipboard.readText());
  expect(report.match(/^(PASS|FAIL|SKIP) +\S+/gm), report).toEqual(checks.map((id) => `PASS  ${id}`));
  expect(await page.locator('article[data-verdict=pass] canvas').count()).toBe(checks.length * 3);

  await page.goto(`${url}?checks=lihgt`);
  await expect.poll(() => page.locator('body[data-verdict=fail] #summary').textContent(), PATIENCE).toContain('no check "lihgt"');
});
