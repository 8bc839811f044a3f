import { readFileSync } from 'node:fs';
import { audioClip, playSound, preload, Render, Sound, SoundEnded, SoundMix, Timing, Update, untilLoaded } from 'transom-engine';
import { nodeFiles } from 'transom-engine/node';
import { expect, test } from 'vitest';
import { folderWith } from '../cli/fixture.ts';
import { corridor, scene } from '../portals/fixture.ts';
import { steady, wav, withSound } from './fixture.ts';

async function studio(making = scene()) {
  const room = await withSound(making);
  const ended = [];
  room.camera();
  room.app.addSystems(Render, (world) => void ended.push(...world.read(SoundEnded).map(({ entity }) => entity)));
  const run = (frames) => Array.from({ length: frames }, () => room.step());
  return { ...room, ended, run, voices: () => room.mixes.at(-1).voices };
}

test('a sound keeps time at its rate, ends once, and can be played again', async () => {
  const { world, radio, run, ended, mixes, voices } = await studio();
  const sound = radio({}, { loop: false, rate: 2 });
  run(16);
  expect(world.get(sound, Sound).time).toBeCloseTo(0.5);
  const [{ id }] = voices();
  run(40);
  expect(ended).toEqual([sound]);
  expect(world.get(sound, Sound)).toMatchObject({ playing: false, time: 0 });
  expect(mixes.at(-1)).toMatchObject({ voices: [], ended: [id] });
  world.set(sound, Sound, { playing: true });
  run(1);
  expect(voices()).toMatchObject([{ id: id + 1, time: 0, rate: 2 }]);
});

test('its fields are all of its state', async () => {
  const [first, second] = [await studio(), await studio()];
  const sound = first.radio({}, { volume: 0.5 });
  first.run(76);
  second.radio({}, first.world.get(sound, Sound));
  second.run(1);
  expect(second.voices()).toMatchObject([{ time: expect.closeTo(0.25), gain: 0.5, loop: true }]);

  const after = (values) => {
    first.world.set(sound, Sound, values);
    first.run(1);
    return first.voices();
  };
  expect(after({ volume: 1 })).toMatchObject([{ id: 1, gain: 1 }]);
  expect(after({ time: 0.75 })).toMatchObject([{ id: 2, time: 0.75 }]);
  expect(after({ playing: false })).toEqual([]);
  expect(after({ playing: true })).toMatchObject([{ id: 3, time: 0.75 }]);
  expect(after({ src: steady(0.5) })).toMatchObject([{ id: 4, time: 0 }]);
});

test('a one-shot leaves nothing behind', async () => {
  const { world, run, ended, mixes, voices } = await studio();
  const [before, clip] = [world.entityCount, steady(0.1)];
  const shots = [playSound(world, clip, { position: [-4, 0, 0], near: 2 }), playSound(world, clip, { volume: 0.25 })];
  run(1);
  expect(voices()).toMatchObject([
    { gain: 0.5, pan: -1 },
    { gain: 0.25, pan: null },
  ]);
  run(10);
  expect([ended, world.entityCount]).toEqual([shots, before]);
  expect(mixes.flatMap(({ load }) => load.map(({ key }) => key))).toEqual([clip.key]);
  expect(mixes.flatMap(({ unload }) => unload)).toEqual([clip.key]);
});

test('nothing starts while loading, a still world sends nothing, and a pause holds it all', async () => {
  const { app, world, radio, run, mixes, voices } = await studio(corridor());
  run(2);
  expect(mixes).toEqual([]);
  const sound = radio({ position: [0, 0, 1] });
  await untilLoaded(app);
  expect(voices()).toEqual([]);
  run(3);
  const sent = mixes.length;
  run(30);
  expect(mixes).toHaveLength(sent);

  const { time } = world.get(sound, Sound);
  world.configure(Timing, { speed: 0 });
  run(5);
  expect([mixes.at(-1).paused, world.get(sound, Sound).time]).toEqual([true, time]);
  world.configure(Timing, { speed: 0.5 });
  world.configure(SoundMix, { volume: 0.3 });
  run(1);
  expect(mixes.at(-1)).toMatchObject({ paused: false, volume: 0.3, voices: [{ rate: 0.5 }] });
});

test('stopping the loop holds every sound, even in the middle of a frame, and the next frame goes on', async () => {
  const { app, radio, run, mixes } = await studio();
  radio();
  run(2);
  app.setRunner(() => () => {}).run();
  app.stop();
  expect(mixes.at(-1)).toMatchObject({ paused: true, voices: [{ id: 1 }] });
  app.run();
  run(1);
  expect(mixes.at(-1)).toMatchObject({ paused: false, voices: [{ id: 1 }] });
  app.addSystems(Update, () => app.stop());
  run(1);
  expect(mixes.at(-1).paused).toBe(true);
});

test('files are measured, and faulty ones are named and leave no one-shot waiting', async () => {
  const tone = (name) => readFileSync(new URL(`tones/${name}`, import.meta.url));
  const good = { 'a.wav': wav(), 'b.ogg': tone('vorbis.ogg'), 'c.ogg': tone('opus.ogg'), 'misnamed.wav': tone('lossless.flac') };
  const bad = { 'notes.mp3': 'These are not sounds.', 'empty.wav': '', 'cut.ogg': tone('opus.ogg').subarray(0, 2000), 'no.wav': wav(0) };
  const { app, world, warnings, run, ended } = await studio();
  await app.addPlugins(nodeFiles({ base: folderWith({ ...good, ...bad, 'e.mp3': tone('layer3.mp3') }).path('') }));
  for (const name in good) expect((await preload(world, 'audio', name)).asset.duration, name).toBeCloseTo(0.5, 3);
  expect((await preload(world, 'audio', 'e.mp3')).asset.duration).toBeCloseTo(0.55, 2);

  const before = world.entityCount;
  for (const name of [...Object.keys(bad), 'gone.wav', 'a.wav']) playSound(world, name);
  await untilLoaded(app);
  run(33);
  expect([world.entityCount, ended.length]).toEqual([before, 1]);
  expect(warnings.map(({ code, message }) => `${message.split(':')[0]} ${code}`).sort()).toEqual([
    'cut.ogg invalid-file',
    'empty.wav unsupported-audio',
    'gone.wav missing-file',
    'no.wav invalid-file',
    'notes.mp3 unsupported-audio',
  ]);
});

test('bad input is refused by name', async () => {
  const { world } = await studio();
  expect(() => audioClip({ samples: [] })).toThrow(/audioClip.samples/);
  expect(() => audioClip({ samples: [0, Number.NaN] })).toThrow(/audioClip.samples/);
  expect(() => audioClip({ samples: [0], right: [0, 0] })).toThrow(/audioClip.right/);
  expect(() => audioClip({ samples: [0], sampleRate: 44.1 })).toThrow(/audioClip.sampleRate/);
  expect(() => playSound(world, undefined)).toThrow(/playSound/);
  expect(() => playSound(world, steady(), { volume: -1 })).toThrow(/Sound.volume/);
});
