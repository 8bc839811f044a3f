import { once } from 'node:events';
import { readFileSync, symlinkSync } from 'node:fs';
import { get } from 'node:http';
import { expect, test } from 'vitest';
import { ServerStore } from '../../hosts/editor/filing/server-store.ts';
import { RED } from '../assets/fixture.ts';
import { nodesFile } from '../models/files.ts';
import { expectRefusal, folderWith, level } from './fixture.ts';

async function statusOf(url, path, headers = {}) {
  const [response] = await once(get(url, { path, headers }), 'response');
  return response.resume().statusCode;
}

test("it opens a level with errors, and serves its own page the assets in the level's folder and nothing else", async () => {
  const { listen, path } = folderWith({
    'game/level.json': level({ Mush: {} }, { Model: { src: '../outer.png' } }),
    ...Object.fromEntries(['outer.png', 'game/art/red.png', 'game/.hidden/red.png'].map((name) => [name, RED])),
    ...Object.fromEntries(['game/.env', 'game/notes.txt', 'game/keys.json'].map((name) => [name, '{}'])),
  });
  symlinkSync('../outer.png', path('game/out.png'));
  symlinkSync('.env', path('game/env.png'));
  symlinkSync('..', path('game/up'));
  const url = await listen('edit', 'game/level.json');
  expect(url.hostname).toBe('127.0.0.1');
  for (const served of ['/', '/file?path=art/red.png']) {
    expect(await statusOf(url, served)).toBe(200);
    for (const headers of [{ host: 'other.test' }, { origin: 'http://other.test' }, { 'sec-fetch-site': 'cross-site' }]) {
      expect(await statusOf(url, served, headers)).toBe(403);
    }
  }
  const outside = ['../outer.png', '%2e%2e%2fouter.png', '%252e%252e/outer.png', '..%5Couter.png', 'out.png', 'up/outer.png'];
  const absolute = [path('outer.png'), `file://${path('outer.png')}`];
  for (const name of [...outside, ...absolute, '.hidden/red.png', '.env', 'env.png', 'notes.txt', 'keys.json', 'art', 'a%00.png', '']) {
    expect([await statusOf(url, `/file?path=${name}`), await statusOf(url, `/${name}x`)], name).toEqual([404, 404]);
  }
});

test('a model opens as a level of it, under the first name that is free', async () => {
  const { listen, path } = folderWith({ 'art/box.glb': nodesFile({ mesh: 0 }), 'art/box.json': 'mine' });
  const store = new ServerStore(await listen('edit', 'art/box.glb'), 'box-2.json');
  const { version, bytes } = await store.read();
  await store.write(new TextDecoder().decode(bytes), version);
  expect(JSON.parse(readFileSync(path('art/box-2.json'), 'utf8'))).toEqual(level({ name: 'box', Model: { src: 'box.glb' } }));
  expect(readFileSync(path('art/box.json'), 'utf8')).toBe('mine');
});

test.each([
  ['broken.json', 'broken.json:2:'],
  ['package.json', 'not a level'],
  ['nowhere/level.json', 'a folder that exists'],
  ['art', 'not an ordinary file'],
  ['lost.glb', 'no such file'],
  ['new.json --game lost.ts', 'no game module'],
])('"transom edit %s" fails', (call, words) => {
  const { run } = folderWith({ 'broken.json': '{\n"format" 1 }', 'package.json': { name: 'game' }, 'art/red.png': RED });
  expectRefusal(run('edit', ...call.split(' ')), 1, words);
});
