import { chmodSync, lstatSync, renameSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { Transform } from 'transom-engine';
import { expect, test } from 'vitest';
import { crateAt, heightIn, studio } from './filing-fixture.ts';

test('an edit is a preview until Save, which changes nothing else of the file', async () => {
  const text = `\ufeff${crateAt(0).replaceAll('\n', '\r\n')}`;
  const { openTab, read, list, path } = await studio({ 'level.json': text });
  chmodSync(path('level.json'), 0o660);
  const { filing, lift } = await openTab();
  expect(filing.status.value).toBe('saved');
  lift(2);
  expect([filing.status.value, read()]).toEqual(['unsaved', text]);
  const saved = filing.save();
  expect(filing.status.value).toBe('saving');
  expect([await saved, filing.status.value, read()]).toEqual([true, 'saved', text.replace('[0,0,0]', '[0, 2, 0]')]);
  expect([list(), statSync(path('level.json')).mode & 0o777]).toEqual([['level.json'], 0o660]);
});

test('a level that does not exist is made by Save, and one that is deleted is made again', async () => {
  const { openTab, read, list, path } = await studio({});
  const { filing, editor } = await openTab();
  expect([filing.status.value, list()]).toEqual(['unsaved', []]);
  editor.edit('add', (document) => document.adding({ name: 'hall', Room: {} })[0]);
  await filing.save();
  rmSync(path('level.json'));
  await filing.refresh();
  expect([filing.status.value, await filing.save()]).toEqual(['unsaved', true]);
  expect(JSON.parse(read())).toEqual({ format: 1, entities: [{ name: 'hall', Room: {} }] });
});

test('a level that is a link stays one, and a link that turns up later is not followed', async () => {
  const files = { 'kept/real.json': crateAt(0), 'other.json': crateAt(9) };
  const { openTab, read, path } = await studio(files, ({ path }) => symlinkSync('kept/real.json', path('level.json')));
  const { filing, lift, height } = await openTab();
  lift(2);
  await filing.save();
  expect([lstatSync(path('level.json')).isSymbolicLink(), heightIn(read('kept/real.json'))]).toEqual([true, 2]);
  rmSync(path('level.json'));
  symlinkSync('other.json', path('level.json'));
  expect([await filing.save(), await filing.keepMine(), height(), read('other.json')]).toEqual([false, false, 2, crateAt(9)]);
  expect(filing.broken.value).toContain('another file');
});

test.each([
  ['in place', ({ write }) => write('level.json', crateAt(5))],
  ['by renaming', ({ write, path }) => write('new', crateAt(5)) ?? renameSync(path('new'), path('level.json'))],
  [
    'by deleting it first',
    async ({ write, path }, filing) => {
      rmSync(path('level.json'));
      await filing.refresh();
      write('level.json', crateAt(5));
    },
  ],
])('a change made %s reaches the same entity, which stays selected', async (_, change) => {
  const folder = await studio();
  const { filing, editor, crate, app } = await folder.openTab();
  const [id, entity] = [crate().id, editor.live.entityOf(crate().id)];
  editor.select([id]);
  await change(folder, filing);
  await filing.refresh();
  await editor.live.settled();
  expect([app.world.get(entity, Transform).position, editor.selection.value, filing.status.value]).toEqual([[0, 5, 0], [id], 'saved']);
});

test('a broken file is reported with its place, and neither side is overwritten until it is mended or the author says', async () => {
  const { openTab, write, read } = await studio();
  const { filing, height } = await openTab();
  const broken = crateAt(5).replace('"hall",', '"hall"');
  write('level.json', broken);
  expect([await filing.save(), read(), height(), filing.conflict.value]).toEqual([false, broken, 0, false]);
  expect(filing.broken.value).toMatch(/^level\.json:4:\d+: /);
  write('level.json', crateAt(5));
  await filing.refresh();
  expect([filing.broken.value, height()]).toEqual([undefined, 5]);
  write('level.json', '');
  await filing.refresh();
  expect([await filing.keepMine(), read(), filing.broken.value]).toEqual([true, crateAt(5), undefined]);
});

test('a level with errors in its entities opens, and can be saved halfway to mended', async () => {
  const { openTab, read } = await studio({ 'level.json': crateAt(0).replace('"Mesh"', '"Mush"') });
  const { filing, editor, lift } = await openTab();
  expect(editor.live.verdict.value.errors.map(({ code }) => code)).toEqual(['unknown-component']);
  lift(2);
  expect([await filing.save(), heightIn(read())]).toEqual([true, 2]);
});

async function inConflict() {
  const folder = await studio();
  const tab = await folder.openTab();
  tab.lift(2);
  folder.write('level.json', crateAt(5));
  expect([await tab.filing.save(), tab.filing.conflict.value, tab.height(), folder.read()]).toEqual([false, true, 2, crateAt(5)]);
  return { ...folder, ...tab };
}

test('in a conflict, taking theirs can be undone', async () => {
  const { filing, editor, height, read } = await inConflict();
  filing.takeTheirs();
  expect([height(), filing.conflict.value, filing.status.value]).toEqual([5, false, 'saved']);
  editor.undo();
  expect([height(), filing.status.value, await filing.save(), heightIn(read())]).toEqual([2, 'unsaved', true, 2]);
});

test('in a conflict, keeping mine overwrites only the version that the author was told of', async () => {
  const { filing, write, read } = await inConflict();
  write('level.json', crateAt(6));
  expect([await filing.keepMine(), read(), filing.conflict.value]).toEqual([false, crateAt(6), true]);
  expect([await filing.keepMine(), heightIn(read()), filing.conflict.value]).toEqual([true, 2, false]);
});

test('a conflict ends by itself if the file goes back', async () => {
  const { filing, write, height } = await inConflict();
  write('level.json', crateAt(0));
  await filing.refresh();
  expect([filing.conflict.value, height()]).toEqual([false, 2]);
});

test('of two tabs that save at once, one wins and the other keeps its work in a conflict', async () => {
  const { openTab, read } = await studio();
  const tabs = [await openTab(), await openTab()];
  for (const [place, { lift }] of tabs.entries()) lift(place + 1);
  const saved = await Promise.all(tabs.map(({ filing }) => filing.save()));
  expect(heightIn(read())).toBe(saved.indexOf(true) + 1);
  expect(tabs.map(({ filing }) => !filing.conflict.value)).toEqual(saved);
  expect([saved.toSorted(), tabs.map(({ height }) => height())]).toEqual([
    [false, true],
    [1, 2],
  ]);
});

test("one tab's saves never conflict with each other, and an edit made during one stays unsaved", async () => {
  const { openTab, read } = await studio();
  const { filing, store, lift } = await openTab();
  lift(1);
  expect(await Promise.all([filing.save(), filing.save()])).toEqual([true, true]);
  const write = store.write.bind(store);
  store.write = (...call) => write(...call).finally(() => lift(3));
  lift(2);
  await filing.save();
  expect([heightIn(read()), filing.status.value, filing.conflict.value]).toEqual([2, 'unsaved', false]);
});

test('work waits for a server that has gone, and does not go to one that has another level', async () => {
  const { openTab, read, stopServer, startServer } = await studio({ 'level.json': crateAt(0), 'other/level.json': crateAt(0) });
  const { filing, editor, lift, store } = await openTab();
  const { version } = await store.read();
  lift(2);
  stopServer();
  expect([await filing.save(), filing.server.value, editor.notice.value.kind]).toEqual([false, 'gone', 'error']);
  startServer('other');
  await expect(store.write(crateAt(2), version)).rejects.toMatchObject({ code: 'server-gone' });
  expect([await filing.save(), filing.server.value, read('other/level.json')]).toEqual([false, 'gone', crateAt(0)]);
  startServer();
  expect([await filing.save(), filing.server.value, heightIn(read())]).toEqual([true, 'present', 2]);
});

test('with no server for the level, Save downloads it, and the work still survives a reload', async () => {
  const { openTab, startServer, browser, read } = await studio();
  startServer('.', []);
  const tab = await openTab({ loaded: crateAt(0) });
  tab.lift(2);
  await tab.filing.save();
  expect([tab.filing.server.value, browser.downloads, read()]).toEqual([
    'none',
    [['level.json', tab.editor.document.value.text]],
    crateAt(0),
  ]);
  const { height, filing } = await tab.reload();
  expect([height(), filing.conflict.value]).toEqual([2, false]);
});
