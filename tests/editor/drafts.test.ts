import { expect, test } from 'vitest';
import { crateAt, heightIn, studio } from './filing-fixture.ts';

test('unsaved work survives a reload and a restart of the server, can be undone, and is forgotten once saved', async () => {
  const { openTab, startServer, browser, read } = await studio();
  const first = await openTab();
  first.lift(2);
  startServer();
  const { filing, editor, height } = await (await first.reload()).reload();
  expect([height(), filing.restored.value, filing.conflict.value, read()]).toEqual([2, true, false, crateAt(0)]);
  editor.undo();
  expect([height(), filing.status.value]).toEqual([0, 'saved']);
  editor.redo();
  await filing.save();
  expect([heightIn(read()), filing.restored.value, browser.localStorage.length]).toEqual([2, false, 0]);
});

test('a file that changed meanwhile is a conflict, through any number of reloads', async () => {
  const { openTab, write, read } = await studio();
  const first = await openTab();
  first.lift(2);
  write('level.json', crateAt(5));
  const { filing, height } = await (await first.reload()).reload();
  expect([height(), filing.conflict.value, await filing.save(), read()]).toEqual([2, true, false, crateAt(5)]);
  filing.takeTheirs();
  expect([height(), filing.conflict.value, filing.restored.value]).toEqual([5, false, false]);
});

test('work comes back over a broken file, and is no conflict once that is put back', async () => {
  const { openTab, write } = await studio();
  const first = await openTab();
  first.lift(2);
  write('level.json', '{');
  const { filing, height } = await first.reload();
  expect([height(), filing.broken.value]).toEqual([2, expect.stringContaining('level.json:1:')]);
  write('level.json', crateAt(0));
  expect([await filing.save(), height()]).toEqual([true, 2]);
});

test("each tab keeps its own work, and a new tab takes over a closed one's", async () => {
  const { openTab } = await studio();
  const first = await openTab();
  first.lift(1);
  const second = await openTab();
  expect(second.height()).toBe(0);
  second.lift(2);
  first.app.dispose();
  expect([(await second.reload()).height(), (await openTab()).height()]).toEqual([2, 1]);
});

test('work on one file is not offered for another of the same name', async () => {
  const { openTab, startServer } = await studio({ 'level.json': crateAt(0), 'other/level.json': crateAt(0) });
  const first = await openTab();
  first.lift(2);
  startServer('other');
  const second = await first.reload();
  startServer();
  expect([second.height(), (await second.reload()).height()]).toEqual([0, 2]);
});

test.each([
  ['blocked', 'key', 'SecurityError'],
  ['full', 'setItem', 'QuotaExceededError'],
])('storage that is %s is said to be, while there is work to lose', async (word, call, name) => {
  const { openTab, browser, read } = await studio();
  browser.localStorage.setItem('another game', 'its score');
  browser.localStorage[call] = () => {
    throw new DOMException('No.', name);
  };
  const { filing, lift } = await openTab();
  expect(filing.draftWarning.value).toBeUndefined();
  lift(2);
  expect(filing.draftWarning.value).toContain(word);
  expect([await filing.save(), heightIn(read()), filing.draftWarning.value]).toEqual([true, 2, undefined]);
});
