import { type Browser, chromium } from 'playwright';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { findChromium } from '../../hosts/node/chromium.ts';

/** With fewer of these there is an adapter, but its device is lost at the first present. */
const SOFTWARE_WEBGPU = [
  '--enable-unsafe-webgpu',
  '--use-webgpu-adapter=swiftshader',
  '--enable-features=Vulkan',
  '--use-angle=swiftshader',
  '--use-vulkan=swiftshader',
];

/** Even headless, each window would load two pages for its address bar, at two seconds of CPU. */
const NO_ADDRESS_BAR = ['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'WebUIOmniboxFullPopup', 'PreloadTopChromeWebUI', 'InitialWebUI'];
/** Ours takes the place of Playwright's list, so these are those of its own that matter here. */
const AS_PLAYWRIGHT = [
  ...['AvoidUnnecessaryBeforeUnloadCheckSync', 'DestroyProfileOnBrowserClose', 'HttpsUpgrades', 'HttpsFirstBalancedModeAutoEnable'],
  ...[
    'MediaRouter',
    'PaintHolding',
    'ThirdPartyStoragePartitioning',
    'OptimizationHints',
    'NetworkTimeServiceQuerying',
    'PreconnectToSearch',
  ],
];
/** Few pages step Rapier for long enough to repay the two seconds that V8 takes to optimise it. */
const PATIENT_WASM = '--js-flags=--wasm-tiering-budget=2000000000';
const args = [...SOFTWARE_WEBGPU, PATIENT_WASM, `--disable-features=${[...NO_ADDRESS_BAR, ...AS_PLAYWRIGHT]}`];

/** Runs one browser for the file. Returns a function that opens a page, which lasts until its test ends unless it `isShared`. */
export function useChromium(defaults = {}) {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: findChromium(), args });
  });
  afterAll(() => browser?.close());
  return async ({ isShared = false, ...options } = {}) => {
    const page = await browser.newPage({ ...defaults, ...options });
    if (!isShared) onTestFinished(() => page.close());
    return page;
  };
}
