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

/** Runs one browser for the file. Returns a function that opens a page, which lasts until its test ends unless it `isShared`. */
export function useChromium(defaults = {}) {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: findChromium(), args: SOFTWARE_WEBGPU });
  });
  afterAll(() => browser?.close());
  return async ({ isShared = false, ...options } = {}) => {
    const page = await browser.newPage({ ...defaults, ...options });
    if (!isShared) onTestFinished(() => page.close());
    return page;
  };
}
