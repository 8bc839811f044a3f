// Measures a first visit to the gallery, on a throttled CPU and network: node bench/first-visit.mjs [options]
// --cpu 4 slows the page that many times, --browser PATH runs that Chromium on SwiftShader, and --verbose lists the tasks.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { chromium } from 'playwright';
import { buildSite } from '../tools/gallery/build.mjs';
import { serveFolder } from '../tools/gallery/serve.mjs';

const { values: options } = parseArgs({
  options: {
    cpu: { type: 'string', default: '4' },
    browser: { type: 'string' },
    'no-shading': { type: 'boolean' },
    verbose: { type: 'boolean' },
  },
});
const NETWORK = { offline: false, latency: 60, downloadThroughput: 9e6 / 8, uploadThroughput: 1.5e6 / 8 };
const SOFTWARE = ['--use-webgpu-adapter=swiftshader', '--enable-features=Vulkan', '--use-angle=swiftshader', '--use-vulkan=swiftshader'];
const FRAMES = { atStart: 180, elsewhere: 20 };

/** Runs in the page. With `skipsShading`, render pipelines are counted and never made, and draws are dropped. */
function watch(skipsShading) {
  globalThis.pipelines = 0;
  for (const name of ['createRenderPipeline', 'createRenderPipelineAsync', 'createComputePipeline', 'createComputePipelineAsync']) {
    const create = GPUDevice.prototype[name];
    GPUDevice.prototype[name] = function (descriptor) {
      globalThis.pipelines++;
      const isSkipped = skipsShading && name === 'createRenderPipelineAsync' && descriptor.layout !== 'auto';
      return isSkipped ? Promise.resolve({}) : create.call(this, descriptor);
    };
  }
  if (skipsShading) for (const name of ['setPipeline', 'draw', 'drawIndexed']) GPURenderPassEncoder.prototype[name] = () => {};
  new MutationObserver(() => {
    if (globalThis.started || !document.querySelector('#loading.done')) return;
    globalThis.started = { ms: performance.mark('play').startTime, pipelines: globalThis.pipelines };
  }).observe(document, { subtree: true, attributeFilter: ['class'] });
}

function waitFrames(page, count) {
  return page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);
}

/** Walks into the first exhibit, and then looks at each of the others by way of the menu's start point. */
async function visit(page, url) {
  await page.goto(url);
  await page.waitForFunction(() => globalThis.started ?? document.querySelector('#failure').textContent, null, {
    timeout: 0,
    polling: 500,
  });
  const failure = await page.locator('#failure').textContent();
  if (failure) throw new Error(failure);
  await page.keyboard.down('w');
  await waitFrames(page, FRAMES.atStart);
  await page.keyboard.up('w');
  await page.evaluate(() => performance.mark('elsewhere'));
  for (let start = 2; start <= 8; start++) {
    await page.evaluate(
      (value) => Object.assign(document.querySelector('select'), { value }).dispatchEvent(new Event('input', { bubbles: true })),
      start,
    );
    await waitFrames(page, FRAMES.elsewhere);
  }
  return page.evaluate(() => ({
    megabytes: performance.getEntriesByType('resource').reduce((sum, { transferSize }) => sum + transferSize, 0) / 1e6,
    secondsToPlay: globalThis.started.ms / 1000,
    pipelinesBeforePlay: globalThis.started.pipelines,
    pipelinesAfterPlay: globalThis.pipelines - globalThis.started.pipelines,
  }));
}

/** Times are those for which the page's thread was on a core, throttling included, so other programs count for little. */
function readTrace({ traceEvents }) {
  const [play, elsewhere] = ['play', 'elsewhere'].map((mark) => traceEvents.find(({ name }) => name === mark));
  const tasks = traceEvents.filter(({ name, pid, tid, tdur }) => name === 'RunTask' && pid === play.pid && tid === play.tid && tdur);
  const frames = traceEvents.filter(({ name, pid }) => name === 'FireAnimationFrame' && pid === play.pid);
  const isFrame = ({ ts, dur }) => frames.some((frame) => frame.ts >= ts && frame.ts < ts + dur);
  const between = (list, from, to) => list.filter(({ ts }) => ts >= from && ts < to).map(({ tdur }) => tdur / 1000);
  const loading = between(tasks, 0, play.ts);
  const [first, later] = [between(tasks.filter(isFrame), play.ts, elsewhere.ts), between(tasks.filter(isFrame), elsewhere.ts, Infinity)];
  if (options.verbose)
    console.error({
      loading: loading
        .filter((ms) => ms > 20)
        .map(Math.round)
        .join(' '),
      first: first.map(Math.round).join(' '),
      later: later.map(Math.round).join(' '),
    });
  return {
    longestLoadingTaskMs: Math.max(...loading),
    medianFrameMs: first.toSorted((a, b) => a - b)[first.length >> 1],
    worstFrameMs: Math.max(...first),
    worstFrameElsewhereMs: Math.max(...later),
  };
}

const folder = mkdtempSync(join(tmpdir(), 'gallery-'));
await buildSite(folder);
const site = await serveFolder(folder);
// A browser that is named is taken to have no GPU. Otherwise this opens the machine's own Chrome, on the screen.
const launch = options.browser
  ? { executablePath: options.browser, args: ['--enable-unsafe-webgpu', ...SOFTWARE] }
  : { channel: 'chrome', headless: false };
const browser = await chromium.launch(launch);
try {
  const page = await browser.newPage({ viewport: options.browser ? { width: 160, height: 90 } : { width: 1280, height: 720 } });
  await page.addInitScript(watch, options['no-shading']);
  const session = await page.context().newCDPSession(page);
  await session.send('Network.enable');
  await session.send('Network.emulateNetworkConditions', NETWORK);
  await session.send('Emulation.setCPUThrottlingRate', { rate: Number(options.cpu) });
  await browser.startTracing(page, { categories: ['disabled-by-default-devtools.timeline', 'devtools.timeline', 'blink.user_timing'] });
  const figures = { ...(await visit(page, site.url)), ...readTrace(JSON.parse(await browser.stopTracing())) };
  console.log(JSON.stringify(figures, (_, value) => (typeof value === 'number' ? Number(value.toFixed(2)) : value), 2));
} finally {
  await browser.close();
  site.close();
  rmSync(folder, { recursive: true });
}
