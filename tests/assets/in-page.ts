// Runs in the page, and gives tests the engine.
import * as transom from 'transom-engine';
import { requestDevice } from '../../engine/gpu/device.ts';
import { readBack } from './read-back.ts';

const device = await requestDevice(navigator.gpu);

async function decode(path, { features = [...device.features], level = 0, ...options } = {}) {
  const files = transom.webFiles({ ...options, device: { features: new Set(features) } });
  const app = await new transom.App({ maxEntities: 16 }).addPlugins(transom.corePlugins, files);
  try {
    const { asset } = await transom.preload(app.world, 'picture', path);
    // As text, because Playwright is slow to pass a long list.
    return JSON.stringify({ format: asset.format, key: asset.key, ...(await readBack(device, asset, level)) });
  } catch ({ code, message }) {
    return JSON.stringify({ code, message });
  } finally {
    app.dispose();
  }
}

Object.assign(globalThis, { transom, decode });
