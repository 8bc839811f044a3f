import { realpathSync } from 'node:fs';
import { PNG } from 'pngjs';
import { afterEach, expect, test, vi } from 'vitest';
import { chromiumFolders, findChromium } from '../../hosts/node/chromium.ts';
import { encodePng, ImageSurface, openDevice } from '../../hosts/node/index.ts';
import { folderWith } from './fixture.ts';

afterEach(() => vi.unstubAllEnvs());

test('an image surface follows its size, and what is drawn on it survives as a PNG', async () => {
  const device = await openDevice();
  let size = { width: 64, height: 1 };
  const surface = new ImageSurface(device, () => size);
  await expect(surface.read()).rejects.toMatchObject({ code: 'nothing-drawn' });
  expect(surface.getCurrentTexture()).toBe(surface.getCurrentTexture());

  size = { width: 3, height: 2 };
  const encoder = device.createCommandEncoder();
  const view = surface.getCurrentTexture().createView();
  encoder.beginRenderPass({ colorAttachments: [{ view, clearValue: [1, 0.2, 0, 1], loadOp: 'clear', storeOp: 'store' }] }).end();
  device.queue.submit([encoder.finish()]);
  const { width, height, data } = PNG.sync.read(Buffer.from(encodePng(await surface.read())));
  expect({ width, height, pixels: data.toString('hex') }).toEqual({ ...size, pixels: 'ff3300ff'.repeat(6) });

  size = { width: device.limits.maxTextureDimension2D + 1, height: 1 };
  expect(() => surface.getCurrentTexture()).toThrow(expect.objectContaining({ code: 'bad-image-size' }));
  device.destroy();
});

test("Chromium is found by the setting, then on PATH, and in Playwright's cache", () => {
  const { path } = folderWith({ 'mine/chrome': '', 'bin/chromium': '', 'cache/chromium-1200/chrome-linux64/chrome': '' });
  vi.stubEnv('PATH', path('bin'));
  vi.stubEnv('PLAYWRIGHT_BROWSERS_PATH', path('cache'));
  vi.stubEnv('TRANSOM_CHROMIUM', path('mine/chrome'));
  expect(findChromium()).toBe(path('mine/chrome'));
  vi.stubEnv('TRANSOM_CHROMIUM', '');
  expect(findChromium()).toBe(path('bin/chromium'));
  expect(chromiumFolders()).toContain(realpathSync(path('cache/chromium-1200/chrome-linux64')));
});
