import { once } from 'node:events';
import { get } from 'node:http';
import { expect, test } from 'vitest';
import { corridor, expectRefusal, folderWith, level } from './fixture.ts';

async function statusOf(url, options) {
  const [response] = await once(get(url, options), 'response');
  return response.resume().statusCode;
}

test('serves the page, its scripts and the level as it now is, and no file by its path', async () => {
  const { play, write } = folderWith({ 'level.json': corridor, 'notes.txt': 'private' });
  const url = await play();
  expect(url.hostname).toBe('127.0.0.1');
  for (const path of ['/', '/?x=1', '/player.js', '/rapier.js']) expect(await statusOf(url, { path })).toBe(200);
  for (const path of ['/notes.txt', '/level/../notes.txt', '/%']) expect(await statusOf(url, { path })).toBe(404);
  expect(await statusOf(url, { method: 'POST' })).toBe(405);
  write('level.json', level());
  expect(await (await fetch(new URL('level', url))).json()).toEqual(level());
});

test('answers only to its own names', async () => {
  const url = await folderWith({ 'level.json': corridor }).play();
  const statusAs = (host) => statusOf(url, { path: '/level', headers: { host: `${host}:${url.port}` } });
  expect(await statusAs('localhost')).toBe(200);
  expect(await statusAs('other.test')).toBe(403);
  expect(await statusAs('localhost.other.test')).toBe(403);
});

test('a port in use is refused', async () => {
  const { play, run } = folderWith({ 'level.json': corridor });
  const { port } = await play();
  expectRefusal(run('play', 'level.json', '--port', port), 1, port, '--port');
});
