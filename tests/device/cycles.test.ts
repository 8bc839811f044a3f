import { getHeapCodeStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { loadLevel, modelPlugin, physicsPlugin, Screen, stageLink, streamingPlugin, unloadLevel } from 'transom-engine';
import { expect, test } from 'vitest';
import { LoadedAssets, PendingWork } from '../../components/assets.ts';
import { Host } from '../../systems/assets/host.ts';
import { Rapier } from '../../systems/physics/rapier.ts';
import { Spaces } from '../../systems/physics/space.ts';
import { RED } from '../assets/fixture.ts';
import { nodesFile } from '../models/files.ts';
import { codeOf, crate, door, floor, level, turn } from '../staging/fixture.ts';
import { losable } from './fixture.ts';

const HOME = level({ name: 'home', Room: {} }, floor('home'), door('hatch', 'home'), {
  InRoom: 'home',
  Transform: { position: [0, 1, 0] },
  Camera: {},
});
const CELLAR = level(
  { name: 'cellar', Room: {} },
  door('stairs', 'cellar', undefined, true),
  { InRoom: 'cellar', Transform: { position: [0, -1, 4] }, Model: { src: 'rock.glb' }, Collider: {} },
  { ...crate('box', 'cellar', [0, 0.3, 4.9]), Material: { colorMap: { image: 'red.png' } } },
);

const FILES = { 'rock.glb': nodesFile({ name: 'stone', mesh: 0 }), 'red.png': RED };

/** The disk and the picture decoder are Node's, and took a good part of each cycle. A file still arrives a turn later. */
function filesInMemory({ world }) {
  const open = (path) => turn().then(() => ({ size: FILES[path].length, chunks: [FILES[path]] }));
  const decodeImage = async () => ({ width: 1, height: 1, format: 'rgba8unorm', texels: [Uint8Array.of(255, 0, 0, 255)] });
  world.insertResource(Host, { ...world.resource(Host), open, decodeImage });
}

/** Less compiled code, which the optimiser goes on adding to for thousands of cycles. */
async function heapBytes() {
  setFlagsFromString('--expose-gc');
  // Node's signals are held weakly, and what they leave is cleared a turn after they are collected.
  for (let round = 0; round < 3; round++) await turn().then(runInNewContext('gc'));
  const code = getHeapCodeStatistics();
  return process.memoryUsage().heapUsed - code.code_and_metadata_size - code.bytecode_and_metadata_size;
}

/** WebAssembly memory never shrinks, so this is the most that Rapier has needed. */
function watchRapierMemory() {
  const { instantiate } = WebAssembly;
  const memories = [];
  WebAssembly.instantiate = async (...args) => {
    const made = await instantiate(...args);
    memories.push((made.instance ?? made).exports.memory);
    return made;
  };
  return () => memories.reduce((sum, memory) => sum + (memory?.buffer.byteLength ?? 0), 0);
}

test('a thousand cycles of load, relink, cancel and unload leave handles and memory where they began', { timeout: 300_000 }, async () => {
  const wasmBytes = watchRapierMemory();
  const { app, world, allocated, reported, warnings, loans } = await losable({
    plugins: [filesInMemory, modelPlugin, physicsPlugin, streamingPlugin],
  });
  // Everything is uploaded and culled, and no pixel drawn.
  world.configure(Screen, { width: 0, height: 0 });
  const hatch = loadLevel(world, HOME).named.get('hatch');

  async function cycle(turns) {
    const loaded = await (await stageLink(app, hatch, CELLAR, { to: 'stairs' })).commit();
    app.update();
    const cancelling = new AbortController();
    const cancelled = codeOf(
      stageLink(app, hatch, CELLAR, { to: 'stairs', signal: cancelling.signal }).then(() => Promise.reject(new Error())),
    );
    for (let i = 0; i < turns; i++) await turn();
    cancelling.abort();
    await cancelled;
    const busy = allocated().gpuHandles;
    unloadLevel(world, loaded);
    app.update();
    return busy;
  }
  async function holdings() {
    await loans[0].real.queue.onSubmittedWorkDone();
    const counts = [world.resource(LoadedAssets), world.resource(PendingWork), world.resource(Spaces).byRoom].map(({ size }) => size);
    return { ...allocated(), counts, vacancies: world.vacancies, wasm: wasmBytes() };
  }

  // The first cycles make what is made once, and let the optimiser settle.
  for (let i = 0; i < 100; i++) await cycle(i % 4);
  const [before, heap] = [await holdings(), await heapBytes()];
  for (let i = 0; i < 1000; i++) expect(await cycle(i % 4)).toBeGreaterThan(before.gpuHandles);
  expect(await holdings()).toEqual(before);
  expect([reported(), warnings, before.wasm > 0]).toEqual([allocated(), [], true]);
  expect((await heapBytes()) - heap).toBeLessThan(2 ** 20);

  const freed = [...world.resource(Spaces).byRoom.values()].map(({ physics }) => physics);
  app.dispose();
  expect([allocated().gpuHandles, freed.map(({ bodies }) => bodies), world.hasResource(Rapier)]).toEqual([0, [undefined], true]);
});
