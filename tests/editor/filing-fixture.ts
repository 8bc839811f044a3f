import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { App, corePlugins, levelText, loadLevel, modelPlugin } from 'transom-engine';
import { editorServer, nodeFiles } from 'transom-engine/node';
import { onTestFinished } from 'vitest';
import { Editor } from '../../hosts/editor/editor.ts';
import { Drafts } from '../../hosts/editor/filing/drafts.ts';
import { Filing } from '../../hosts/editor/filing/filing.ts';
import { ServerStore } from '../../hosts/editor/filing/server-store.ts';
import { folderWith } from '../cli/fixture.ts';

/** A level with a crate at this height. */
export const crateAt = (y) =>
  levelText({
    format: 1,
    entities: [
      { name: 'hall', Room: {} },
      { name: 'crate', InRoom: 'hall', Transform: { position: [0, y, 0] }, Mesh: {} },
    ],
  });

export function storage() {
  const items = new Map();
  return {
    get length() {
      return items.size;
    },
    key: (place) => [...items.keys()][place],
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => void items.set(key, value),
    removeItem: (key) => void items.delete(key),
  };
}

/** A folder, the real server on its `level.json`, and a browser whose tabs are editors with no page. */
export async function studio(files = { 'level.json': crateAt(0) }, prepare = (_folder) => {}) {
  const folder = folderWith(files);
  prepare(folder);
  const browser = { localStorage: storage(), locks: new Set(), downloads: [] };
  let middleware: ReturnType<typeof editorServer> | undefined;
  const server = createServer((request, response) => {
    if (middleware) middleware(request, response, () => response.writeHead(200, { 'Content-Type': 'text/html' }).end('<p>The game'));
    else request.socket.destroy();
  });
  const startServer = (base = '.', levels = ['level.json']) => {
    middleware = editorServer({ base: folder.path(base), levels });
  };
  const stopServer = () => {
    middleware = undefined;
  };
  startServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const url = new URL(`http://127.0.0.1:${server.address().port}/`);

  async function openTab({ sessionStorage = storage(), loaded = '{ "format": 1, "entities": [] }' } = {}) {
    const app = await new App().addPlugins(corePlugins, modelPlugin, nodeFiles({ base: folder.path('.') }));
    onTestFinished(() => app.dispose());
    const editor = new Editor(app, loadLevel(app.world, loaded, { file: 'level.json' }));
    const claim = async (name) => {
      if (browser.locks.has(name)) return false;
      app.onDispose(() => browser.locks.delete(name));
      return Boolean(browser.locks.add(name));
    };
    const store = new ServerStore(url, 'level.json');
    const drafts = new Drafts({ localStorage: browser.localStorage, sessionStorage, claim });
    const filing = new Filing(editor, { store, drafts, address: '/', download: (...file) => browser.downloads.push(file) });
    await filing.refresh();
    await editor.live.settled();
    const crate = () => editor.document.value.named('crate');
    return {
      app,
      editor,
      filing,
      store,
      crate,
      height: () => crate().json.Transform.position[1],
      lift: (y) => editor.edit('lift', (document) => document.with(crate().id, ['Transform', 'position'], [0, y, 0])),
      reload() {
        app.dispose();
        return openTab({ sessionStorage, loaded });
      },
    };
  }

  const read = (name = 'level.json') => readFileSync(folder.path(name), 'utf8');
  const list = () => readdirSync(folder.path('.'), { recursive: true }).sort();
  return { ...folder, url, browser, openTab, startServer, stopServer, read, list };
}

export const heightIn = (text) => JSON.parse(text).entities[1].Transform.position[1];
