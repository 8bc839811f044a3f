// The Share tab's logic, against a real `transom edit` and the server that it starts.
import { readFileSync } from 'node:fs';
import { App, corePlugins, loadLevel, Mesh, Name, query, Transform } from 'transom-engine';
import { netPlugin, untilInPlay } from 'transom-engine/net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Editor } from '../../hosts/editor/editor.ts';
import { Drafts } from '../../hosts/editor/filing/drafts.ts';
import { Filing } from '../../hosts/editor/filing/filing.ts';
import { ServerStore } from '../../hosts/editor/filing/server-store.ts';
import { SHARE_ROUTES } from '../../hosts/editor/sharing/protocol.ts';
import { Sharing } from '../../hosts/editor/sharing/sharing.ts';
import { folderWith } from '../cli/fixture.ts';
import { SECRET, until } from '../net/server/fixture.ts';
import { crateAt, heightIn, storage, studio } from './filing-fixture.ts';

async function newApp(...plugins) {
  const app = await new App({ maxEntities: 4096 }).addPlugins(corePlugins, plugins);
  onTestFinished(() => app.dispose());
  return app;
}

async function editing() {
  const folder = folderWith({ 'level.json': crateAt(0) });
  vi.stubEnv('TRANSOM_AUTHOR_SECRET', SECRET);
  const url = await folder.listen('edit', 'level.json').finally(() => vi.unstubAllEnvs());
  const app = await newApp();
  const editor = new Editor(app, loadLevel(app.world, crateAt(0), { file: 'level.json' }));
  const drafts = new Drafts({ localStorage: storage(), sessionStorage: storage(), claim: async () => true });
  const filing = new Filing(editor, { store: new ServerStore(url, 'level.json'), drafts, address: '/' });
  await filing.refresh();
  const lift = (y) => editor.edit('lift', (document) => document.with(document.named('crate').id, ['Transform', 'position'], [0, y, 0]));
  return { ...folder, url, lift, openTab: () => new Sharing(editor, filing, url) };
}

test('an author starts a world, revises it while it is played, from here and from elsewhere, and stops it', async () => {
  const { openTab, lift, path, write } = await editing();
  const sharing = openTab();
  await sharing.refresh();
  expect([sharing.canStart.value, sharing.venue.value]).toEqual([true, undefined]);
  lift(1);
  await sharing.start();
  onTestFinished(() => sharing.stop());
  expect([sharing.outcome.value, heightIn(readFileSync(path('level.json'), 'utf8'))]).toEqual([undefined, 1]);
  const { link } = sharing.venue.value;
  expect(JSON.stringify(sharing.venue.value)).not.toContain(SECRET);

  const player = await newApp(netPlugin({ url: link, name: 'Ann' }));
  await untilInPlay(player);
  player.run();
  const height = () => player.world.get(player.world.query(query(Mesh, Name)).entities[0], Transform).position[1];
  expect(height()).toBe(1);
  const reloaded = openTab();
  await reloaded.refresh();
  expect(reloaded.status.value).toMatchObject({ revision: 1, players: [{ name: 'Ann', isConnected: true }] });

  lift(2);
  await sharing.apply();
  expect(sharing.outcome.value).toEqual({ kind: 'tick', lines: ['Revision 2 has landed.'] });
  await until(() => height() === 2);

  write('level.json', crateAt(3).replace('"Mesh"', '"Mesg"'));
  await sharing.apply();
  expect(sharing.outcome.value).toEqual({ kind: 'error', lines: [expect.stringContaining('as it was'), expect.stringContaining('Mesg')] });
  write('level.json', '{');
  await sharing.apply();
  expect(sharing.outcome.value.lines).toEqual([expect.stringContaining('Nothing was shared')]);
  await sharing.refresh();
  expect([sharing.status.value.revision, height()]).toEqual([2, 2]);

  // A game's own development server starts nothing, but its page can reach a server that is running.
  const own = await studio({ 'level.json': crateAt(4) });
  const tab = await own.openTab();
  const elsewhere = new Sharing(tab.editor, tab.filing, own.url);
  await elsewhere.refresh();
  expect(elsewhere.canStart.value).toBe(false);
  for (const [address, secret, words] of [
    [link, 'another', "not the author's secret"],
    [link, 'sécret ✓', "not the author's secret"],
    ['javascript:alert(1)', SECRET, 'not the address'],
    [own.url.href, SECRET, 'No Transom server'],
  ]) {
    await elsewhere.connect(address, secret);
    expect([elsewhere.venue.value, elsewhere.outcome.value.lines[0]]).toEqual([undefined, expect.stringContaining(words)]);
  }
  await elsewhere.connect(` ${link} `, `${SECRET}\n`);
  await elsewhere.apply();
  expect(elsewhere.outcome.value.lines).toEqual(['Revision 3 has landed.']);
  await until(() => height() === 4);
  await elsewhere.stop();
  await elsewhere.connect(`${link}?world=second&name=Ann`, SECRET);
  expect([elsewhere.isVacant, elsewhere.venue.value.link]).toEqual([true, `${link}?world=second`]);
  await elsewhere.apply();
  expect(elsewhere.status.value).toMatchObject({ world: 'second', revision: 1 });

  player.dispose();
  await sharing.stop();
  await expect(fetch(new URL('healthz', link))).rejects.toThrow();
  await reloaded.refresh();
  expect([reloaded.venue.value, reloaded.outcome.value.lines]).toEqual([undefined, ['The shared world has stopped.']]);
});

test("the routes answer only the editor's own page, and a level with errors starts nothing", async () => {
  const { url, write, openTab } = await editing();
  const statusOf = async (route, method, headers = {}) => (await fetch(new URL(route, url), { method, headers })).status;
  for (const route of Object.values(SHARE_ROUTES)) {
    for (const headers of [{ Origin: 'http://localhost:1' }, { 'Sec-Fetch-Site': 'cross-site' }]) {
      for (const method of ['GET', 'POST', 'PUT', 'DELETE']) expect(await statusOf(route, method, headers)).toBe(403);
    }
    expect(await statusOf(route, 'PATCH')).toBe(405);
  }
  expect(await statusOf(SHARE_ROUTES.world, 'GET')).toBe(409);

  write('level.json', crateAt(0).replace('"Mesh"', '"Mesg"'));
  const sharing = openTab();
  await sharing.start();
  expect([sharing.venue.value, sharing.outcome.value.lines[0]]).toEqual([undefined, expect.stringContaining('Mesg')]);
});
