// Measures a first visit to the gallery, on a throttled CPU and network. docs/gallery.md lists its options.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { chromium } from 'playwright';
import { buildSite } from '../tools/gallery/build.mjs';
import { serveFolder } from '../tools/gallery/serve.mjs';

const flag = { type: 'boolean' };
const { values: options } = parseArgs({
  options: { cpu: { type: 'string', default: '4' }, software: { type: 'string' }, 'no-shading': flag, 'no-worker': flag, verbose: flag },
});
const NETWORK = { offline: false, latency: 60, downloadThroughput: 9e6 / 8, uploadThroughput: 1.5e6 / 8 };
const SOFTWARE = ['--use-webgpu-adapter=swiftshader', '--enable-features=Vulkan', '--use-angle=swiftshader', '--use-vulkan=swiftshader'];
const SECONDS = { walking: 5, inEachOtherExhibit: 1.5 };

/** Runs first in each script, on whichever thread. With `skipsShading`, the scene's pipelines are counted but not made or used. */
function markPipelines(skipsShading) {
  if (globalThis.isMarking) return;
  globalThis.isMarking = true;
  for (const name of ['createRenderPipeline', 'createRenderPipelineAsync', 'createComputePipeline', 'createComputePipelineAsync']) {
    const create = GPUDevice.prototype[name];
    GPUDevice.prototype[name] = function (descriptor) {
      performance.mark('pipeline');
      const isSkipped = skipsShading && name === 'createRenderPipelineAsync' && descriptor.layout !== 'auto';
      return isSkipped ? Promise.resolve({}) : create.call(this, descriptor);
    };
  }
  if (skipsShading) for (const name of ['setPipeline', 'draw', 'drawIndexed']) GPURenderPassEncoder.prototype[name] = () => {};
}

function markPlay() {
  const observer = new MutationObserver(() => {
    if (!document.querySelector('#loading.done')) return;
    globalThis.secondsToPlay = performance.mark('play').startTime / 1000;
    observer.disconnect();
  });
  observer.observe(document, { subtree: true, attributeFilter: ['class'] });
}

/** Walks through the first box, and then looks at each other exhibit by way of the menu's start point. */
async function visit(page, url) {
  await page.goto(url);
  await page.waitForFunction(() => globalThis.secondsToPlay ?? document.querySelector('#failure').textContent, null, {
    timeout: 0,
    polling: 500,
  });
  const failure = await page.locator('#failure').textContent();
  if (failure) throw new Error(failure);
  await page.keyboard.down('w');
  await page.waitForTimeout(SECONDS.walking * 1000);
  await page.keyboard.up('w');
  await page.evaluate(() => performance.mark('elsewhere'));
  for (let start = 2; start <= 8; start++) {
    await page
      .locator('select')
      .evaluate((select, value) => Object.assign(select, { value }).dispatchEvent(new Event('input', { bubbles: true })), start);
    await page.waitForTimeout(SECONDS.inEachOtherExhibit * 1000);
  }
  return page.evaluate(() => globalThis.secondsToPlay);
}

/** A task's time is that for which its thread was on a core, throttling included, so other programs count for little. */
function readTrace({ traceEvents }) {
  const named = (wanted) => traceEvents.filter(({ name }) => name === wanted);
  const [[play], [elsewhere], pipelines] = ['play', 'elsewhere', 'pipeline'].map(named);
  const timesOf = (name, { pid, tid }, from, to) =>
    named(name).flatMap((event) =>
      event.pid === pid && event.tid === tid && event.ts >= from && event.ts < to ? (event.tdur ?? 0) / 1000 : [],
    );
  const times = {
    page: timesOf('RunTask', play, 0, Infinity),
    frames: timesOf('FireAnimationFrame', pipelines[0], play.ts, elsewhere.ts),
    later: timesOf('FireAnimationFrame', pipelines[0], elsewhere.ts, Infinity),
  };
  if (options.verbose)
    for (const [name, list] of Object.entries(times)) console.error(name, ...list.filter((ms) => ms > 4).map(Math.round));
  return {
    longestPageTaskMs: times.page.reduce((a, b) => Math.max(a, b)),
    medianFrameMs: times.frames.toSorted((a, b) => a - b)[times.frames.length >> 1],
    worstFrameMs: Math.max(...times.frames),
    worstFrameElsewhereMs: Math.max(...times.later),
    pipelinesBeforePlay: pipelines.filter(({ ts }) => ts < play.ts).length,
    pipelinesAfterPlay: pipelines.filter(({ ts }) => ts >= play.ts).length,
  };
}

const folder = mkdtempSync(join(tmpdir(), 'gallery-'));
await buildSite(folder, { banner: `(${markPipelines})(${Boolean(options['no-shading'])});` });
const site = await serveFolder(folder);
const browser = await chromium.launch(
  options.software
    ? { executablePath: options.software, args: ['--enable-unsafe-webgpu', ...SOFTWARE] }
    : { channel: 'chrome', headless: false },
);
try {
  const page = await browser.newPage({ viewport: options.software ? { width: 160, height: 90 } : { width: 1280, height: 720 } });
  await page.addInitScript(markPlay);
  if (options['no-worker']) await page.addInitScript('delete globalThis.Worker');
  const session = await page.context().newCDPSession(page);
  await session.send('Network.enable');
  await session.send('Network.emulateNetworkConditions', NETWORK);
  await session.send('Emulation.setCPUThrottlingRate', { rate: Number(options.cpu) });
  await browser.startTracing(page, { categories: ['disabled-by-default-devtools.timeline', 'devtools.timeline', 'blink.user_timing'] });
  const secondsToPlay = await visit(page, site.url);
  const figures = { megabytes: site.bytesSent() / 1e6, secondsToPlay, ...readTrace(JSON.parse(await browser.stopTracing())) };
  console.log(JSON.stringify(figures, (_, value) => (typeof value === 'number' ? Number(value.toFixed(2)) : value), 2));
} finally {
  await browser.close();
  site.close();
  rmSync(folder, { recursive: true });
}
