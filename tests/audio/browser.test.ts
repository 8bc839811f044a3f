import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { audioClip, Listener, playSound, preload, Sound, SoundMix, yaw } from 'transom-engine';
import { nodeFiles } from 'transom-engine/node';
import { beforeAll, expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { useChromium } from '../browser/chromium.ts';
import { expectRefusal, folderWith, level } from '../cli/fixture.ts';
import { ASKEW, cutHall, matrixOf, scene } from '../portals/fixture.ts';
import { wav, withSound } from './fixture.ts';
import { watchAudio } from './watch-audio.ts';

const newPage = useChromium({ viewport: { width: 32, height: 32 } });
let script: string;
beforeAll(async () => {
  script = await bundle("import * as inPage from './in-page.ts'; Object.assign(globalThis, inPage);");
});

async function bundle(contents) {
  const stdin = { contents, resolveDir: fileURLToPath(new URL('.', import.meta.url)) };
  const external = ['node:*', 'music-metadata', '@dimforge/*', '@gltf-transform/*', 'draco3dgltf/*'];
  return (await build({ stdin, bundle: true, write: false, external, loader: { '.wgsl': 'text' } })).outputFiles[0].text;
}

async function recorder() {
  const page = await newPage();
  await page.addScriptTag({ content: script });
  return (room, frames, action = () => {}) => {
    const mixes = Array.from({ length: frames }, (_, frame) => {
      room.step(() => action(frame));
      return room.mixes.splice(0);
    });
    return page.evaluate((all) => globalThis.record(all), mixes);
  };
}

const peak = (samples) => samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
const largestStep = (samples) => peak(samples.subarray(1).map((sample, i) => sample - samples[i]));

test('the radio sounds the same through a portal as in the twin, sample for sample, with no click', async () => {
  const record = await recorder();
  const [hall, twin] = [await withSound(cutHall(ASKEW)), await withSound(scene())];
  hall.radio({ room: hall.far, position: vec3d.transformMat4([1.5, 0, -1], matrixOf(ASKEW)) }, { near: 3, range: 120 });
  twin.radio({ position: [1.5, 0, -1] });
  const [heard, wanted] = await Promise.all(
    [hall, twin].map((room) => {
      const ear = room.traveler({ room: room.home, position: [-0.5, 0, 2], rotation: yaw(0) }, Listener);
      return record(room, 61, () => room.advance(ear, [0, 0, -0.05]));
    }),
  );
  expect(hall.crossings).toHaveLength(1);
  for (const side of ['left', 'right']) {
    expect(peak(heard[side].map((sample, i) => sample - wanted[side][i]))).toBeLessThan(1e-6);
    expect(largestStep(heard[side])).toBeLessThan(1e-4);
  }
  // It ends two metres from the radio, which is on its right.
  expect([heard.left.at(-1), heard.right.at(-1)]).toEqual([expect.closeTo(0, 3), expect.closeTo(0.5, 3)]);
});

test('music keeps its channels, the master volume scales it, and a stop fades', async () => {
  const record = await recorder();
  const room = await withSound(scene());
  const src = audioClip({ samples: new Float32Array(800).fill(0.8), right: new Float32Array(800).fill(0.2), sampleRate: 8000 });
  const music = room.radio({}, { src, spatial: false });
  const { left, right } = await record(room, 30, (frame) => {
    if (frame === 10) room.world.configure(SoundMix, { volume: 0.5 });
    if (frame === 29) room.world.set(music, Sound, { playing: false });
  });
  const at = (frame) => [left[frame * 800], right[frame * 800]];
  expect([...at(5), ...at(28), ...at(40)]).toEqual([0.8, 0.2, 0.4, 0.1, 0, 0].map((level) => expect.closeTo(level, 4)));
  expect(largestStep(left)).toBeLessThan(0.001);
});

test('each kind of file plays just as the browser decodes it, and one that will not decode is named', async () => {
  const record = await recorder();
  const names = ['vorbis.ogg', 'opus.ogg', 'layer3.mp3', 'lossless.flac'];
  const files = Object.fromEntries(names.map((name) => [name, readFileSync(new URL(`tones/${name}`, import.meta.url))]));
  const odd = wav();
  // The code of a compression that nothing knows.
  odd.writeUInt16LE(0x7777, 20);
  const room = await withSound(scene());
  await room.app.addPlugins(nodeFiles({ base: folderWith({ ...files, 'plain.wav': wav(), 'odd.wav': odd }).path('') }));
  for (const name of [...names, 'plain.wav', 'odd.wav']) {
    const held = await preload(room.world, 'audio', name);
    playSound(room.world, name);
    const { left, decoded, warnings } = await record(room, 36);
    held.release();
    expect(peak(left), name).toBeGreaterThanOrEqual(name === 'odd.wav' ? 0 : 0.49);
    expect(peak(left.map((sample, i) => sample - (decoded[i] ?? 0))), name).toBeLessThan(1e-6);
    expect(warnings).toMatchObject(name !== 'odd.wav' ? [] : [{ code: 'unsupported-audio', message: expect.stringContaining(name) }]);
  }
});

const becomes = (page, ...states) =>
  expect.poll(() => page.evaluate(() => contexts.map(({ state }) => state)), { timeout: 60_000 }).toEqual(states);

test('it waits for a gesture, rests while paused or hidden, and leaves nothing after dispose', async () => {
  const page = await newPage();
  await page.addScriptTag({ content: `(${watchAudio})();${script}` });
  const game = await page.evaluateHandle(() => globalThis.startGame());
  await page.waitForTimeout(300);
  expect(await page.evaluate(() => offsets)).toEqual([]);
  await page.keyboard.press('w');
  await becomes(page, 'running');
  // The loop joins in partway, and the one-shot is over.
  await expect.poll(() => page.evaluate(() => offsets.map((offset) => offset > 0))).toEqual([true]);

  const hide = (value) =>
    page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true }).dispatchEvent(new Event('visibilitychange'));
    }, value);
  const pause = (isPaused) => game.evaluate(({ setSpeed }, speed) => setSpeed(speed), isPaused ? 0 : 1);
  for (const rest of [hide, pause]) {
    await rest(true);
    await page.keyboard.press('w');
    await becomes(page, 'suspended');
    await rest(false);
    await becomes(page, 'running');
  }

  await game.evaluate(({ app }) => app.dispose());
  await becomes(page, 'closed');
  const before = await page.evaluate(() => resumes);
  await page.keyboard.press('w');
  expect(await page.evaluate(() => [resumes, offsets.length])).toEqual([before, 1]);
});

test('a game in a worker is heard on its page, until it is disposed', async () => {
  const game = `async (app) => {
    await app.addPlugins(audioPlugin);
    app.world.spawn(Sound({ src: audioClip({ samples: [1, 0, -1] }), loop: true, spatial: false }));
  }`;
  const [inWorker, inPage] = await Promise.all([
    bundle(`
      import { audioClip, audioPlugin, Sound } from 'transom-engine';
      import { runInWorker } from '../../hosts/worker/index.ts';
      runInWorker(${game});`),
    bundle("import { launch } from '../../hosts/worker/index.ts'; globalThis.launch = launch;"),
  ]);
  const page = await newPage();
  // WebGPU needs a secure origin, which a blank page is not.
  await page.route('http://localhost/', (route) => route.fulfill({ contentType: 'text/html', body: '<canvas></canvas>' }));
  await page.goto('http://localhost/');
  await page.addScriptTag({ content: `(${watchAudio})();${inPage}` });
  const launched = await page.evaluateHandle((code) => {
    const worker = () => new Worker(URL.createObjectURL(new Blob([code])));
    return globalThis.launch({ canvas: document.querySelector('canvas'), worker, main: () => {}, precompile: false, samples: 1 });
  }, inWorker);
  expect(await launched.evaluate(({ placement }) => placement)).toBe('worker');
  await page.keyboard.press('w');
  await expect.poll(() => page.evaluate(() => offsets.length), { timeout: 60_000 }).toBe(1);
  await launched.evaluate((game) => game.dispose());
  await becomes(page, 'closed');
});

test('transom check names a missing sound', () => {
  const { run } = folderWith({ 'level.json': level({ name: 'radio', Sound: { src: 'hum.wav' } }) });
  expectRefusal(run('check', 'level.json'), 1, '"radio"', 'Sound.src', 'hum.wav');
});
