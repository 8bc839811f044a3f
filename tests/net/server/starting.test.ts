// What keeps a server from starting.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, symlinkSync, utimesSync } from 'node:fs';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { lockFolder } from '../../../hosts/server/database/folder-lock.ts';
import manifest from '../../../package.json' with { type: 'json' };
import { CLI, expectRefusal, folderWith, level } from '../../cli/fixture.ts';

test('a faulty level is refused, and no data is made', () => {
  const folder = folderWith({ 'level.json': level({ name: 'odd', Mush: {} }) });
  expectRefusal(folder.run('serve', 'level.json'), 1, 'level.json', 'odd', 'Mush');
  expect(readdirSync(folder.path(''))).toEqual(['level.json']);
});

test.each(['mysql://ann:hunter2@127.0.0.1/game', 'postgres://localhost:1/hunter2@127.0.0.1/game'])('%s is refused unrepeated', (url) => {
  const result = folderWith().run('serve', 'level.json', '--database', url);
  expectRefusal(result, 2, '--database');
  expect(result.stderr).not.toContain('hunter2');
});

test('data that cannot be written is refused in one line, though the page was being bundled', () => {
  const result = folderWith({ 'level.json': level() }).run('serve', 'level.json', '--data', 'level.json');
  expectRefusal(result, 1, 'Cannot keep data');
  expect(result.stderr.trim().split('\n')).toHaveLength(1);
});

test('an engine installed without its peers says which to install', () => {
  const { path } = folderWith({ 'level.json': level(), 'package.json': manifest });
  cpSync(dirname(CLI), path('dist'), { recursive: true, filter: (file) => !file.endsWith('types') });
  for (const name of [...Object.keys(manifest.dependencies), '@colyseus/sdk']) {
    mkdirSync(dirname(path(`node_modules/${name}`)), { recursive: true });
    symlinkSync(join(CLI, '../../node_modules', name), path(`node_modules/${name}`));
  }
  const env = { ...process.env, NODE_PATH: '' };
  const result = spawnSync(process.execPath, ['dist/cli.js', 'serve', 'level.json'], { cwd: path(''), env, encoding: 'utf8' });
  const wanted = ['@colyseus/core', '@colyseus/ws-transport', 'express', '@electric-sql/pglite'];
  expectRefusal(result, 1, `npm install ${wanted.map((name) => `"${name}@${manifest.peerDependencies[name]}"`).join(' ')}\n`);
});

test.each([
  ['another container, lately', 'lock-1@elsewhere', 0, true],
  ['another container, a while ago', 'lock-1@elsewhere', 60, false],
  ['a process that runs, however long ago', `lock-${process.ppid}@${encodeURIComponent(hostname())}`, 11, true],
  ['a process of the same number before the machine started', `lock-${process.ppid}@${encodeURIComponent(hostname())}`, 1e9, false],
])('a folder that was locked by %s', (_, lock, age, isInUse) => {
  const { path } = folderWith({ [lock]: '' });
  utimesSync(path(lock), Date.now() / 1000 - age, Date.now() / 1000 - age);
  if (isInUse) expect(() => lockFolder(path(''))).toThrow(expect.objectContaining({ code: 'data-in-use' }));
  else lockFolder(path(''))();
  expect(readdirSync(path(''))).toEqual(isInUse ? [lock] : []);
});
