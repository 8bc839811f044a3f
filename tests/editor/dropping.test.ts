import { readFileSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { AssetWatch } from '../../hosts/editor/filing/asset-watch.ts';
import { nodesOf } from '../../systems/levels/node-of.ts';
import { RED } from '../assets/fixture.ts';
import { gltf, nodesFile, parts } from '../models/files.ts';
import { crateAt, studio } from './filing-fixture.ts';

const ONE_CUBE = nodesFile({ name: 'a', mesh: 0 });
const TWO_CUBES = nodesFile({ name: 'a', mesh: 0 }, { name: 'b', mesh: 0 });

const painted = (picture) => (add) => {
  add.mesh(add.triangle({ TEXCOORD_0: add.data('VEC2', [0, 0, 1, 0, 0, 1]) }, { material: 0 }));
  return {
    images: [{ uri: picture }],
    textures: [{ source: 0 }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
  };
};
const lamp = (picture = 'art/red%20paint.png') => ({
  'lamp.gltf': JSON.stringify(gltf(painted(picture), 'lamp.bin')),
  'lamp.bin': parts(painted(picture)).bin,
  'red paint.png': RED,
});

async function dropping(others = {}, prepare?) {
  const folder = await studio({ 'level.json': crateAt(0), ...others }, prepare);
  const tab = await folder.openTab();
  const { editor, filing } = tab;
  const spot = { room: editor.document.value.named('hall').id, position: [1, 2, 3] };
  const drop = (files) =>
    filing.addModel(
      Object.entries(files).map(([name, contents]) => new File([contents], name)),
      spot,
    );
  const added = () => editor.document.value.entry(editor.selection.value[0]);
  const countNodes = () => nodesOf(editor.world, editor.live.entityOf(added().id)).length;
  return { ...folder, ...tab, drop, added, countNodes };
}

test('a .glb is copied in and placed at the spot, as one step', async () => {
  const name = 'Zoë\'s "50%" #1.glb';
  const { drop, added, editor, path, countNodes } = await dropping();
  expect(await drop({ [name]: ONE_CUBE })).toBe(true);
  expect(added().json).toEqual({ name: name.slice(0, -4), InRoom: 'hall', Transform: { position: [1, 2, 3] }, Model: { src: name } });
  expect([readFileSync(path(name)), editor.live.verdict.value.errors, countNodes() > 0]).toEqual([ONE_CUBE, [], true]);
  editor.undo();
  expect(editor.document.value.text).toBe(crateAt(0));
});

test('a file of the same name is used if it is the same, and kept if it is not', async () => {
  const { drop, added, list, path } = await dropping({ 'box.glb': ONE_CUBE });
  const sources = [];
  for (const bytes of [ONE_CUBE, TWO_CUBES, TWO_CUBES]) sources.push((await drop({ 'box.glb': bytes })) && added().json.Model.src);
  expect([sources, readFileSync(path('box.glb'))]).toEqual([['box.glb', 'box-2.glb', 'box-2.glb'], ONE_CUBE]);
  expect(list()).toEqual(['box-2.glb', 'box.glb', 'level.json']);
});

test('a .gltf brings the files that it needs to where it looks for them, and no others', async () => {
  const { drop, list, editor } = await dropping();
  await drop({ ...lamp(), 'notes.txt': 'mine' });
  expect([list(), editor.live.verdict.value.errors]).toEqual([['art', 'art/red paint.png', 'lamp.bin', 'lamp.gltf', 'level.json'], []]);
});

test.each([
  ['a different file', { 'lamp.bin': 'other' }, undefined],
  ['a link', { 'away/kept.txt': '' }, ({ path }) => symlinkSync('away', path('art'))],
])('with %s in its way, a .gltf gets a folder of its own', async (_, others, prepare) => {
  const { drop, added, list, editor } = await dropping(others, prepare);
  const before = list();
  await drop(lamp());
  expect([added().json.Model.src, editor.live.verdict.value.errors]).toEqual(['lamp-2/lamp.gltf', []]);
  expect(list().filter((name) => !name.startsWith('lamp-2'))).toEqual(before);
});

test.each([
  ['not glTF', { 'box.glb': 'hello' }],
  ['cut short', { 'box.glb': ONE_CUBE.subarray(0, 100) }],
  ['No .glb or .gltf', { 'red.png': RED }],
  ['one at a time', { 'a.glb': ONE_CUBE, 'b.glb': ONE_CUBE }],
  ['"lamp.bin", which was not dropped', { 'lamp.gltf': lamp()['lamp.gltf'], 'red paint.png': RED }],
  ['outside its own folder', lamp('../red%20paint.png')],
  ['not a plain path', { '.box.glb': ONE_CUBE }],
  ['too long', { ...lamp(`art/${'x'.repeat(300)}.png`), [`${'x'.repeat(300)}.png`]: RED }],
  ['256 files', Object.fromEntries(Array.from({ length: 257 }, (_, count) => [`${count}.png`, RED]))],
])('a drop that is refused with %j leaves nothing behind', async (words, files) => {
  const { drop, list, editor } = await dropping();
  expect([await drop(files), list(), editor.document.value.text]).toEqual([false, ['level.json'], crateAt(0)]);
  expect(editor.notice.value).toEqual({ kind: 'error', text: expect.stringContaining(words) });
});

describe('a model that changes on disk', () => {
  async function changedTo(bytes) {
    const tab = await dropping();
    const watch = new AssetWatch(tab.editor, tab.store);
    await tab.drop({ 'box.glb': ONE_CUBE });
    tab.app.update();
    const before = tab.countNodes();
    await watch.look();
    tab.write('box.glb', bytes);
    await watch.look();
    tab.app.update();
    return [tab.countNodes() / before, tab.editor.notice.value.kind];
  }

  test('is placed afresh', async () => expect(await changedTo(TWO_CUBES)).toEqual([2, 'info']));
  test('stays as it was if the file is bad', async () => expect(await changedTo('hello')).toEqual([1, 'error']));
});
