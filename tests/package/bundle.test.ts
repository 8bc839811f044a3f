// Bundles small games against the built package, as a user's own bundler would.
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { expect, test } from 'vitest';

const resolveDir = fileURLToPath(new URL('../../dist', import.meta.url));
/** Outside node_modules, esbuild warns of each chunk that it rightly leaves out. */
const logOverride = { 'ignored-bare-import': 'silent' };

/** For each file that a game with these plugins comes to, whether any of Rapier is in it. */
async function rapierIn(plugins, splitting) {
  const contents = `
    import { App, defaultPlugins, physicsPlugin } from './index.js';
    await new App().addPlugins(defaultPlugins({ canvas }), ${plugins});`;
  const options = { bundle: true, format: 'esm', outdir: 'game', write: false, metafile: true, splitting };
  const { metafile } = await build({ stdin: { contents, resolveDir }, logOverride, ...options });
  const hasRapier = ({ inputs }) => Object.entries(inputs).some(([file, { bytesInOutput }]) => /rapier3d/.test(file) && bytesInOutput > 0);
  return Object.fromEntries(Object.entries(metafile.outputs).map(([file, output]) => [file, hasRapier(output)]));
}

test('a game without physicsPlugin holds none of Rapier', async () => {
  expect(await rapierIn('[]', false)).toEqual({ 'game/stdin.js': false });
});

test('a game with it can keep Rapier in a file of its own', async () => {
  const files = await rapierIn('physicsPlugin', true);
  expect(files['game/stdin.js']).toBe(false);
  expect(Object.values(files)).toContain(true);
});

test('a game without modelPlugin holds no glTF reader, and one with it bundles for a browser', async () => {
  for (const plugins of ['[]', 'modelPlugin']) {
    const contents = `
      import { App, defaultPlugins, modelPlugin } from './index.js';
      await new App().addPlugins(defaultPlugins({ canvas }), ${plugins});`;
    const { outputFiles } = await build({ stdin: { contents, resolveDir }, bundle: true, format: 'esm', write: false, logLevel: 'error' });
    expect(outputFiles[0].text.includes('KHR_draco_mesh_compression')).toBe(plugins === 'modelPlugin');
  }
});

test('the smallest game starts with under 100 KB gzipped, and none of it decodes a picture', async () => {
  const contents = `
    import { App, defaultPlugins } from './index.js';
    (await new App().addPlugins(defaultPlugins({ canvas }))).run();`;
  const options = { bundle: true, format: 'esm', outdir: 'game', write: false, metafile: true, splitting: true, minify: true };
  const { metafile, outputFiles } = await build({ stdin: { contents, resolveDir }, logOverride, ...options });
  const first = new Set(['game/stdin.js']);
  for (const file of first) for (const { path, kind } of metafile.outputs[file].imports) if (kind === 'import-statement') first.add(path);
  const atStart = outputFiles.filter(({ path }) => first.has(`game/${basename(path)}`));
  const size = atStart.reduce((sum, { contents }) => sum + gzipSync(contents).length, 0);
  expect(size).toBeLessThan(100_000);
  const textOf = (files) => files.map(({ text }) => text).join('');
  expect(Object.keys(metafile.inputs).filter((file) => file.includes('wgpu-matrix'))).toEqual([]);
  for (const word of ['createImageBitmap', 'basis_transcoder', 'Radiance RGBE', 'CMYK']) {
    expect([textOf(atStart).includes(word), textOf(outputFiles).includes(word)], word).toEqual([false, true]);
  }
});

test('a game without particlePlugin holds nothing that simulates or draws them', async () => {
  for (const plugins of ['[]', 'particlePlugin']) {
    const contents = `
      import { App, defaultPlugins, particlePlugin } from './index.js';
      await new App().addPlugins(defaultPlugins({ canvas }), ${plugins});`;
    const { outputFiles } = await build({ stdin: { contents, resolveDir }, bundle: true, format: 'esm', write: false, logLevel: 'error' });
    for (const word of ['too-many-particles', 'paintSprite', 'SpriteLister', 'ParticleSight', 'ParticleChambers']) {
      expect(outputFiles[0].text.includes(word), word).toBe(plugins === 'particlePlugin');
    }
  }
});

test('a game holds none of shared play unless it imports it, and none of Colyseus unless it joins a world', async () => {
  const found = async (statement) => {
    const contents = `import * as engine from './index.js'; import * as worker from './worker.js'; ${statement}; use(engine, worker);`;
    const { outputFiles } = await build({ stdin: { contents, resolveDir }, bundle: true, format: 'esm', write: false, logLevel: 'error' });
    return ['net:', 'MannequinShapes', 'colyseus'].filter((word) => outputFiles[0].text.includes(word));
  };
  expect(await found('')).toEqual([]);
  expect(await found(`import { Player, isAuthority } from './net.js'; use(Player, isAuthority)`)).toEqual(['net:']);
  expect(await found(`import { netPlugin } from './net.js'; use(netPlugin)`)).toEqual(['net:', 'MannequinShapes', 'colyseus']);
});
