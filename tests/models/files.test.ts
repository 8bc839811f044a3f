import { App, corePlugins, Model, preload, untilLoaded } from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { dataUri, glb, gltf, parts, TRIANGLE } from './files.ts';
import { appWith, codes, open, openModel, refusalOf } from './fixture.ts';

const plain = ({ mesh, triangle }) => mesh(triangle()) || {};
const plainWith = (more) => glb((add) => ({ ...plain(add), ...more }));
const TEXT = JSON.stringify(gltf(plain), null, 2);
const { bin } = parts(plain);

test.each([
  ['a .glb', { 'a.glb': glb(plain) }],
  ['a .glb with bytes after its end', { 'a.glb': Buffer.concat([glb(plain), Buffer.from('\r\n')]) }],
  ['a .glb with its buffer in a data: URI', { 'a.glb': plainWith({ buffers: [{ byteLength: bin.length, uri: dataUri(bin) }] }) }],
  ['a .gltf', { 'a.gltf': TEXT }],
  ['a .gltf with a byte-order mark and CRLF', { 'A.GLTF': `\ufeff${TEXT.replaceAll('\n', '\r\n')}` }],
  ['a .gltf in UTF-16', { 'a.gltf': Buffer.from(`\ufeff${TEXT}`, 'utf16le') }],
  ['a .gltf named .glb', { 'a.glb': TEXT }],
  ['a .glb named .gltf', { 'a.gltf': glb(plain) }],
  ['a .gltf with its buffer beside it', { 'my ❤/a b.gltf': gltf(plain, '50%25 a.bin'), 'my ❤/50% a.bin': bin }],
  ['a later 2.x', { 'a.glb': plainWith({ asset: { version: '2.1' } }) }],
])('%s is read', async (_, files) => {
  const { node, pointsOf, warnings } = await open(files);
  expect([pointsOf(node('node0')), warnings]).toEqual([TRIANGLE, []]);
});

describe('extensions that are not supported', () => {
  const extensionsUsed = ['KHR_materials_sheen', 'ACME_holograms', 'KHR_materials_unlit'];

  test('are refused by name if required', async () => {
    const { code, message } = await refusalOf(plainWith({ extensionsUsed, extensionsRequired: extensionsUsed.slice(1) }));
    expect([code, message]).toEqual(['unsupported-extension', expect.stringMatching(/requires ACME_holograms, which/)]);
  });

  test('are otherwise a warning each, given once', async () => {
    const { warnings, warned, meshes } = await openModel(plainWith({ extensionsUsed }));
    const named = extensionsUsed.slice(0, 2).map((name) => ({ code: 'ignored-extension', message: expect.stringContaining(name) }));
    expect([warnings, warned, meshes().length]).toMatchObject([named, [], 1]);
  });

  test('leave the rest of a clip playing', async () => {
    const file = glb((add) => ({
      ...plain(add),
      extensionsUsed: ['KHR_animation_pointer'],
      animations: [
        {
          samplers: [{ input: add.data('SCALAR', [0, 2]), output: add.data('VEC3', [0, 0, 0, 1, 1, 1]) }],
          channels: [
            { sampler: 0, target: { path: 'pointer', extensions: { KHR_animation_pointer: { pointer: '/materials/0/emissiveFactor' } } } },
            { sampler: 0, target: { node: 0, path: 'scale' } },
          ],
        },
      ],
    }));
    const { world } = await appWith({ 'a.glb': file });
    expect((await preload(world, 'model', 'a.glb')).asset.clips).toMatchObject([{ duration: 2, channels: [{ property: 'scale' }] }]);
  });
});

const withPositions = (json) =>
  glb(({ mesh, accessor, view }) => {
    const POSITION = accessor({
      bufferView: view(Float32Array.from(TRIANGLE)),
      componentType: 5126,
      type: 'VEC3',
      count: 3,
      ...json(view),
    });
    return mesh({ attributes: { POSITION } }) || {};
  });
const sparse = (count, index) => (view) => ({
  sparse: { count, indices: { bufferView: view(Uint8Array.of(index)), componentType: 5121 }, values: { bufferView: 0 } },
});

test.each([
  ['nothing', '', 'empty-file', 'empty'],
  ['a web page', '<!DOCTYPE html>', 'not-gltf', 'web page'],
  ['another format', 'Kaydara FBX Binary', 'not-gltf', 'neither'],
  ['other JSON', { format: 1 }, 'not-gltf', '"asset"'],
  ['glTF 1', { asset: { version: '1.0' } }, 'gltf-version', '1.0'],
  ['half a .glb', glb(plain).subarray(0, 200), 'cut-short', '200 bytes'],
  ['half a .gltf', TEXT.slice(0, 200), 'cut-short', 'JSON'],
  ['broken JSON', TEXT.replace(',', ',,'), 'damaged-model', 'JSON'],
  ['a missing buffer', gltf(plain, 'gone.bin'), 'missing-file', 'gone.bin'],
  ['half a buffer', gltf(plain, 'half.bin'), 'cut-short', 'half.bin'],
  ['a reference to nothing', plainWith({ nodes: [{ mesh: 3 }] }), 'damaged-model', 'nodes[0].mesh'],
  ['a cycle of nodes', plainWith({ nodes: [{ children: [1] }, { children: [0] }] }), 'damaged-model', 'cycle'],
  ['a node with two parents', plainWith({ nodes: [{ children: [2] }, { children: [2] }, {}] }), 'damaged-model', 'two parents'],
  ['an accessor longer than its data', withPositions(() => ({ count: 4 })), 'damaged-model', 'accessors[0]'],
  ['sparse data that runs out', withPositions(sparse(2, 0)), 'damaged-model', 'accessors[0]'],
  ['an accessor too large to hold', withPositions(() => ({ bufferView: undefined, count: 2 ** 30 })), 'model-too-large', 'limit'],
  [
    'an index past the vertices',
    glb(({ mesh, triangle, data }) => mesh(triangle({}, { indices: data('SCALAR', Uint8Array.of(0, 1, 3)) }), { name: 'Hull' }) || {}),
    'damaged-model',
    'mesh "Hull"',
  ],
])('%s is refused with its cause', async (_, contents, code, cause) => {
  const fault = await refusalOf(contents, { 'half.bin': bin.subarray(0, 20) });
  expect([fault.code, fault.message]).toEqual([code, expect.stringContaining(cause)]);
  expect(fault.message).toContain('model.glb');
});

test('a file that fails leaves the game running', async () => {
  const { app, world, warned, meshes } = await appWith({ 'bad.glb': 'glTF', 'good.glb': glb(plain) });
  for (const src of ['bad.glb', 'good.glb']) world.spawn(Model({ src }));
  await untilLoaded(app);
  expect([codes(warned), meshes().length]).toEqual([['cut-short'], 1]);
});

test('an App with no modelPlugin is told to add it', async () => {
  const { world } = await new App().addPlugins(corePlugins);
  await expect(preload(world, 'model', 'a.glb')).rejects.toThrow('modelPlugin');
});
