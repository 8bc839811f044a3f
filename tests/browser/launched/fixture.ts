import { afterEach, expect } from 'vitest';
import { useChromium } from '../chromium.ts';
import { bundle, useServer } from '../site.ts';

export const PLACEMENTS = ['worker', 'main'];
/** The placements of `launch`, and a page that has `defaultPlugins` instead. */
export const HOSTS = [...PLACEMENTS, 'plain'];
export const PATIENCE = { timeout: 60_000 };

export const sized = (width, height) => `<canvas style="width: ${width}px; height: ${height}px"></canvas>`;

/** The scripts are in a folder of their own, so a path that is taken to be relative to the worker leads nowhere. */
const PAGE = '<!doctype html><link rel="icon" href="data:,"><script type="module" src="js/page.js"></script><body style="margin: 0">';
const MODULES = ['page.ts', 'worker.ts'].map((name) => new URL(name, import.meta.url));

/**
 * One page serves the whole file, and has one test game at a time. Any error in it, on the GPU or off, fails the test.
 * `files` are served beside it.
 */
export function useStage(files = {}, pageOptions = {}) {
  const newPage = useChromium({ viewport: { width: 400, height: 300 } });
  const site = useServer(async () => ({ ...files, ...(await bundle(MODULES, 'js/')), 'index.html': PAGE }));
  const errors = [];
  afterEach(() => expect(errors.splice(0)).toEqual([]));

  async function openPage() {
    const page = await newPage({ ...pageOptions, isShared: true });
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (line) => line.text().startsWith('GPU error') && errors.push(line.text()));
    await page.goto(site.url);
    return page;
  }

  const stage = {
    site,
    newPage,
    page: undefined,
    /** Ends the last game, and lays the page out afresh. */
    async reset(html = sized(48, 32)) {
      stage.page ??= await openPage();
      await stage.page.evaluate(async (html) => {
        await globalThis.game?.dispose();
        document.body.innerHTML = html;
        scrollTo(0, 0);
      }, html);
      site.asked.length = 0;
    },
    /** Starts a game in the page as it is. It gives the placement and the reason, or an error's code and message. */
    launch: (host, options = {}) => stage.page.evaluate((args) => globalThis.start(...args), [host, options]),
    async start(host, options = {}, html?) {
      await stage.reset(html);
      expect((await stage.launch(host, options))?.placement).toBe(host === 'plain' ? undefined : host);
    },
    /** Runs a function beside the game. It is given the engine's exports, what `probe` has, and then these arguments. */
    run: (action, ...args) => stage.page.evaluate((args) => globalThis.call(...args), [String(action), args]),
    step: (frames = 1, seconds = 1 / 60) => stage.run(stepBy, frames, seconds),
    shoot: (seconds = 0) => stage.run(({ shoot }, seconds) => shoot(seconds), seconds),
    replace: (level) => stage.run(({ replace }, level) => replace(level), level),
    heard: () => stage.page.evaluate(() => globalThis.heard),
    dispose: () => stage.page.evaluate(() => globalThis.game.dispose()),
  };
  return stage;
}

function stepBy({ app, state }, frames, seconds) {
  for (let frame = 0; frame < frames; frame++) app.update(seconds);
  return state();
}
