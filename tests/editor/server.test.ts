import { once } from 'node:events';
import { request } from 'node:http';
import { expect, test } from 'vitest';
import { ServerStore } from '../../hosts/editor/filing/server-store.ts';
import { nodesFile } from '../models/files.ts';
import { crateAt, studio } from './filing-fixture.ts';

const LEVEL = '/__transom/level?level=level.json';
const FILES = '/__transom/files?level=level.json';
const MODEL = new Blob([nodesFile({ mesh: 0 })]);

async function serving(others = {}) {
  const folder = await studio({ 'level.json': crateAt(0), ...others });
  const { store } = await folder.openTab();
  const { version } = await store.read();
  async function statusOf(method, path, headers = {}, body = '') {
    const sent = request(folder.url, { method, path, agent: false, headers: { 'transom-version': version, ...headers } });
    const [response] = await once(sent.end(body), 'response');
    sent.destroy();
    return response.statusCode;
  }
  return { ...folder, store, version, statusOf };
}

test('it answers its own pages, and no other site, port or name', async () => {
  const { statusOf, url, read } = await serving();
  expect(await statusOf('GET', LEVEL, { origin: url.origin, 'sec-fetch-site': 'same-origin' })).toBe(200);
  expect(await statusOf('GET', LEVEL, { host: `localhost:${url.port}` })).toBe(200);
  const foreign = [
    ...['http://other.test', 'null', 'http://127.0.0.1:1', `https://${url.host}`].map((origin) => ({ origin })),
    ...['cross-site', 'same-site'].map((site) => ({ 'sec-fetch-site': site })),
    ...['other.test', 'localhost.other.test'].map((name) => ({ host: `${name}:${url.port}`, origin: `http://${name}:${url.port}` })),
  ];
  for (const headers of foreign) {
    const statuses = [statusOf('GET', LEVEL, headers), statusOf('PUT', LEVEL, headers, crateAt(1)), statusOf('POST', FILES, headers)];
    expect(await Promise.all(statuses), JSON.stringify(headers)).toEqual([403, 403, 403]);
  }
  expect(read()).toBe(crateAt(0));
});

test('it reads and writes no level but those that it was given', async () => {
  const { statusOf, read } = await serving({ 'other.json': crateAt(0) });
  for (const name of ['other.json', './level.json', '..%2Flevel.json', '__proto__']) {
    const path = `/__transom/level?level=${name}`;
    expect([await statusOf('GET', path), await statusOf('PUT', path, {}, crateAt(1))]).toEqual([404, 404]);
  }
  expect([await statusOf('DELETE', LEVEL), read('other.json')]).toEqual([405, crateAt(0)]);
});

test('it writes only a level, and only over the version that is named', async () => {
  const { store, version, statusOf, read, list } = await serving();
  const others = [
    '',
    '{',
    '[]',
    '{ "format": 1 }',
    '{ "entities": [] }',
    '{ "format": 2, "entities": [] }',
    '{ "format": 1, "entities": [], "entities": [] }',
  ];
  for (const text of others) await expect(store.write(text, version), text).rejects.toMatchObject({ code: 'invalid-level' });
  for (const stale of ['', 'absent', '*']) expect(await store.write(crateAt(1), stale)).toBeUndefined();
  expect(await statusOf('PUT', LEVEL, {}, Buffer.from(crateAt(1), 'utf16le'))).toBe(400);
  expect([read(), list()]).toEqual([crateAt(0), ['level.json']]);
});

test('a body past the limit, or of no stated length, is refused before it has come', async () => {
  const { statusOf } = await serving();
  expect(await statusOf('PUT', LEVEL, { 'content-length': 128 * 2 ** 20 + 1 })).toBe(413);
  expect(await statusOf('POST', FILES, { 'content-length': 257 * 2 ** 20 })).toBe(413);
  expect(await statusOf('PUT', LEVEL, { 'transfer-encoding': 'chunked' }, crateAt(1))).toBe(411);
});

test("it copies in nothing but assets, by plain paths in the level's folder, and tells of no other file", async () => {
  const { url, startServer, list, path, statusOf } = await serving({ 'inner/a.png': '', 'inner/a.txt': '', 'outer.png': '' });
  startServer('inner');
  const [store, before] = [new ServerStore(url, 'level.json'), list()];
  for (const name of ['../a.bin', '..\\a.bin', 'art/../../a.bin', path('a.bin'), 'C:a.bin', '.git/a.bin', 'a.js', 'level.json']) {
    const files = new Map(Object.entries({ 'box.glb': MODEL, [name]: MODEL }));
    await expect(store.addFiles(files), name).rejects.toMatchObject({ code: 'bad-drop' });
  }
  expect([await statusOf('POST', FILES, {}, 'no form'), list()]).toEqual([400, before]);
  expect(await store.stampsOf(['a.png', 'a.txt', '../outer.png', path('outer.png')])).toEqual([expect.any(String), null, null, null]);
});
