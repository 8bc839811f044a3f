// Browsers and pages that give a game less than it asks for.
import { expect, test } from 'vitest';
import { folderWith, level } from '../cli/fixture.ts';
import { EMPTY_ROOM } from './fixture.ts';
import { PATIENCE, sized, useStage } from './launched/fixture.ts';
import { YARD_FILES } from './launched/yard.ts';

const WALL = { InRoom: 'room', Transform: { position: [0, 0, -1], scale: [10, 10, 1] }, Model: { src: 'art/red.glb' } };

const stage = useStage({
  ...YARD_FILES,
  'room.json': JSON.stringify({ format: 1, entities: [...EMPTY_ROOM.entities, WALL] }),
  'framed.html': `<!doctype html><iframe src="index.html" sandbox="allow-scripts" allow="gamepad 'none'"></iframe>`,
});

const LACKS = {
  'insecure-page': "delete Navigator.prototype.gpu; Object.defineProperty(globalThis, 'isSecureContext', { value: false })",
  'no-webgpu': 'delete Object.getPrototypeOf(navigator).gpu',
  'no-adapter': 'GPU.prototype.requestAdapter = async () => null',
  'device-refused': "GPUAdapter.prototype.requestDevice = () => Promise.reject(new Error('out of memory'))",
};

test('four ways of having no GPU give four messages on the page, before the game or its level is downloaded', async () => {
  const played = await folderWith({ 'level.json': level({ Character: {} }) }).play();
  const page = await stage.newPage();
  await page.addInitScript(() => new Function(decodeURIComponent(location.hash.slice(1)))());
  // The command would bundle its script again for each visit.
  const script = new URL('player.js', played).href;
  const body = await (await fetch(script)).text();
  await page.route(script, (route) =>
    route.fulfill({ contentType: 'text/javascript', body: body.replace(/\/\/# sourceMappingURL=data.*/, '') }),
  );
  const paths = new Set();
  page.on('request', (request) => paths.add(new URL(request.url()).pathname.split('/').pop()));
  const messages = new Set();
  for (const [code, lack] of Object.entries(LACKS)) {
    await page.goto(`${played.href}#${encodeURIComponent(lack)}`);
    const message = await page.getByRole('alert').textContent(PATIENCE);
    messages.add(message);

    await page.goto(`${stage.site.url}#${encodeURIComponent(lack)}`);
    const refusal = await page.evaluate(
      async (options) => {
        document.body.innerHTML = '<canvas></canvas>';
        return { ...(await globalThis.start('worker', options)), imports: globalThis.heard.imports };
      },
      { level: 'room.json', game: { inWorker: lack } },
    );
    expect(refusal).toEqual({ code, message, imports: 0 });
  }
  expect(messages.size).toBe(4);
  expect([...paths].filter((name) => ['level', 'rapier.js', 'room.json'].includes(name))).toEqual([]);
});

test('in a frame with no storage, workers or gamepads, under a sub-path, it runs and asks no other server', async () => {
  const page = await stage.newPage();
  const [asked, errors] = [[], []];
  page.on('request', (request) => asked.push(request.url())).on('pageerror', (error) => errors.push(error));
  await page.goto(`${stage.site.url}framed.html`);
  const [, frame] = page.frames();
  const outcome = await frame.evaluate(
    async (html) => {
      document.body.innerHTML = html;
      const refusals = [() => localStorage, () => navigator.getGamepads()].map((ask) => (async () => ask())().catch(({ name }) => name));
      const { placement } = await globalThis.start('worker', { level: 'room.json', game: { plugins: ['modelPlugin'] } });
      const corner = await globalThis.call('({ shoot }) => [...shoot().pixels.slice(0, 3)]', []);
      return { refusals: await Promise.all(refusals), placement, corner };
    },
    sized(8, 8),
  );
  expect(outcome).toEqual({ refusals: ['SecurityError', 'SecurityError'], placement: 'main', corner: [255, 0, 0] });
  expect(asked).toContain(`${stage.site.url}js/decoders/draco_decoder_gltf.wasm`);
  expect([errors, asked.filter((url) => !url.startsWith(stage.site.url))]).toEqual([[], []]);
});
