import { writeFileSync } from 'node:fs';
import { Aperture, GlobalTransform, modelPlugin, PortalLink, Transform } from 'transom-engine';
import { nodeFiles } from 'transom-engine/node';
import { expect, test } from 'vitest';
import { readDocument } from '../../hosts/editor/document/read-document.ts';
import { resizeAperture } from '../../hosts/editor/edits/aperture-size.ts';
import { deleteEntities } from '../../hosts/editor/edits/delete.ts';
import { duplicate } from '../../hosts/editor/edits/duplicate.ts';
import { linkOf } from '../../hosts/editor/edits/link-of.ts';
import { link, setLinkOptions } from '../../hosts/editor/edits/links.ts';
import { revertNodes } from '../../hosts/editor/edits/models.ts';
import { rename } from '../../hosts/editor/edits/rename.ts';
import { AssetWatch } from '../../hosts/editor/filing/asset-watch.ts';
import { Problems } from '../../hosts/editor/panels/problems.ts';
import { rowsOf } from '../../hosts/editor/panels/tree/rows.ts';
import { folderWith, level } from '../cli/fixture.ts';
import { nodesFile } from '../models/files.ts';
import { viewing } from './viewport-fixture.ts';

const NODES = [
  { name: 'cellar', extras: { Room: 1 }, children: [1] },
  { name: 'wall', mesh: 0, translation: [0, 0, -4], children: [2] },
  { name: 'hatch', translation: [0, 1, 1], extras: { 'PortalLink.to': 'door', 'PortalLink.viewOnly': 1 } },
  { name: 'attic', extras: { Room: 1 }, children: [4] },
  { name: 'door', translation: [0, 1, 0], extras: { Aperture: 1 } },
];
const LEVEL = [
  { name: 'house', Model: { src: 'house.glb' } },
  { name: 'yard', Room: {} },
  { name: 'gate', InRoom: 'yard', Aperture: {} },
];

async function opening(entities = LEVEL) {
  const { path } = folderWith({ 'house.glb': nodesFile(...NODES) });
  const session = await viewing([], modelPlugin, nodeFiles({ base: path('.') }));
  const { editor, world, settle } = session;
  editor.open(readDocument(world, JSON.stringify(level(...entities)), 'level.json', editor.document.value));
  await settle();
  const edit = async (change) => {
    editor.notice.value = null;
    editor.edit('edit', change);
    await settle();
    expect([editor.notice.value, editor.live.verdict.value.errors]).toEqual([null, []]);
    return editor.document.value.header.nodes;
  };
  return { ...session, path, edit, exitOf: (name) => world.get(session.entityOf(name), PortalLink).to };
}

test("a model's rooms and apertures are listed under it, and only what differs from its file is written", async () => {
  const { editor, world, idOf, entityOf, edit, exitOf } = await opening();
  const [hatch, door, gate] = ['house/hatch', 'house/door', 'gate'].map(idOf);
  const rows = rowsOf(editor.document.value, new Set(), '').map(({ entry, depth }) => ' '.repeat(depth) + entry.key);
  expect(rows).toEqual(['house', ' house/cellar', '  house/hatch', ' house/attic', '  house/door', 'yard', ' gate']);
  expect(linkOf(editor.document.value, door)).toMatchObject({ exit: { id: hatch }, viewOnly: true });

  expect(await edit((document) => link(document, gate, door))).toEqual({ 'house/hatch': { PortalLink: null, Aperture: {} } });
  expect([exitOf('gate'), world.has(entityOf('house/hatch'), Aperture)]).toEqual([entityOf('house/door'), true]);
  const problems = new Problems(editor);
  await problems.lookOver();
  expect(problems.all.value.filter(({ fault }) => fault.code === 'unlinked-aperture').map(({ entry }) => entry)).toEqual([hatch]);
  editor.undo();

  expect(await edit((document) => setLinkOptions(document, door, { viewOnly: false }))).toEqual({
    'house/hatch': { PortalLink: { viewOnly: false } },
  });
  expect(await edit((document) => setLinkOptions(document, door, { viewOnly: true }))).toBeUndefined();
  await edit((document) => resizeAperture(document, door, { width: 1.5 }));
  await edit((document) => rename(world, document, idOf('house'), 'home'));
  expect(editor.document.value.text).toContain('\n    "home/door": { "Aperture": { "width": 1.5 } }');
  expect([idOf('home/hatch'), world.get(entityOf('home/hatch'), Aperture).width]).toEqual([hatch, 1.5]);
  expect(linkOf(editor.document.value, hatch).exit.id).toBe(door);
});

test('a node is picked and dragged, and is still the same after play', async () => {
  const { editor, bench, pointer, lookFrom, pixelOf, click, drag, selected, poseOf, settle, idOf } = await opening();
  lookFrom('house/cellar', [1, 1.5, 2]);
  const { bookmark } = bench.rig;
  lookFrom('yard', [0, 0, 0]);
  bench.rig.goToBookmark(bookmark);
  await settle();
  expect(bench.room.value).toBe(idOf('house/cellar'));
  await click(pixelOf('house/cellar', [0.5, 1, -3]));
  expect(selected()).toEqual(['house/hatch']);
  await editor.play();
  await editor.stop();
  await settle();
  expect(pointer.pointing.value.handles).not.toEqual([]);
  await drag(pixelOf('house/cellar', [0.4, 1, -3]), pixelOf('house/cellar', [1.4, 1, -3]));
  expect(editor.document.value.header.nodes).toEqual({ 'house/hatch': { Transform: { position: [1, 1, 1] } } });
  expect(poseOf('house/hatch').position).toEqual([1, 1, 1]);
  editor.undo();
  await settle();
  expect(poseOf('house/hatch').position).toEqual([0, 1, 1]);
});

test("a model's rooms move with it, and one that is deleted takes its links along", async () => {
  const { editor, world, idOf, entityOf, edit } = await opening();
  await edit((document) => document.with(idOf('house'), ['Transform', 'position'], [5, 0, 0]));
  expect(world.get(entityOf('house/door'), GlobalTransform).matrix[12]).toBe(5);
  expect(() => duplicate(world, editor.document.value, [idOf('house/door')])).toThrow(expect.objectContaining({ code: 'node-of-model' }));
  await edit((document) => link(document, idOf('gate'), idOf('house/door')));
  expect(await edit((document) => deleteEntities(world, document, [idOf('house/attic')]))).toMatchObject({ 'house/attic': null });
  expect([editor.document.value.meant('house/door'), editor.document.value.named('gate').json.PortalLink]).toEqual([undefined, {}]);
});

test.each(['attic', 'cellar'])("deleting the %s mends what the model's own file says of its aperture", async (room) => {
  const { editor, world, idOf, edit } = await opening([...LEVEL, { name: 'switch', Switch: {}, Wire: { target: 'house/hatch' } }]);
  await edit((document) => deleteEntities(world, document, [idOf(`house/${room}`)]));
  expect(editor.document.value.named('switch').json.Wire).toEqual(room === 'cellar' ? {} : { target: 'house/hatch' });
});

test('going to a room of a model looks in from its door', async () => {
  const { bench, rig, idOf, settle } = await opening();
  await bench.enterRoom(idOf('house/cellar'));
  await settle();
  expect([rig.camera.viewpoint.position, Math.cos(rig.camera.viewpoint.yaw)]).toEqual([[0, 1.5, -2.5], -1]);
});

test('changes outlast a new export, and those that no longer suit it are reported and can be reverted', async () => {
  const { editor, world, path, idOf, entityOf, edit, settle } = await opening();
  let exports = 0;
  const watch = new AssetWatch(editor, { stampsOf: async () => [`${exports}`] });
  const problems = new Problems(editor);
  const exportWith = async (door) => {
    await watch.look();
    writeFileSync(path('house.glb'), nodesFile(...NODES.with(4, { ...NODES[4], ...door })));
    exports++;
    await watch.look();
    await settle();
    const { isShown } = editor.live.verdict.value;
    return [isShown, ...problems.all.value.filter(({ severity }) => severity === 'error').map(({ fault, entry }) => [fault.code, entry])];
  };
  await edit((document) => resizeAperture(document, idOf('house/door'), { width: 1.5 }));

  expect(await exportWith({ translation: [2, 1, 0] })).toEqual([true]);
  const door = entityOf('house/door');
  expect([world.get(door, Transform).position[0], world.get(door, Aperture).width]).toEqual([2, 1.5]);
  expect(await exportWith({ extras: { 'Aperture.width': 2, 'Aperture.height': 4 } })).toEqual([
    true,
    ['unequal-proportions', idOf('house/hatch')],
  ]);
  expect(await edit((document) => revertNodes(document, ['house/hatch', 'house/door']))).toBeUndefined();

  editor.edit('as if it had been renamed', (document) => document.withHeader(['nodes', 'house/flap'], { Aperture: {} }));
  await settle();
  expect([editor.live.verdict.value.errors[0].code, world.get(entityOf('house/door'), Aperture).width]).toEqual(['unknown-node', 2]);
  editor.edit('slip', (document) => document.withHeader(['nodes'], { 'house/door': { Aperture: { width: 'wide' } } }));
  await settle();
  expect(problems.all.value[0].entry).toBe(idOf('house/door'));
});

test('a level opens without its missing models and faulty fields, and keeps them in its text', async () => {
  const lost = ['a', 'b', 'c', 'd', 'e'].map((name) => ({ name, Model: { src: 'lost.glb' } }));
  const faulty = { name: 'box', InRoom: 'a/room', Transform: { position: [1, 2, 3], scale: 'big' }, Mush: {} };
  const { editor, world, entityOf } = await opening([...LEVEL, ...lost, faulty]);
  const { errors, isShown } = editor.live.verdict.value;
  expect([isShown, errors.map(({ field }) => field)]).toEqual([true, ['Model.src', 'Transform.scale', 'Mush']]);
  expect([world.has(entityOf('house/door'), Aperture), world.get(entityOf('box'), Transform).position]).toEqual([true, [1, 2, 3]]);
  expect(JSON.parse(editor.document.value.text).entities).toEqual([...LEVEL, ...lost, faulty]);
});
