import { spawnSync } from 'node:child_process';
import { truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LEVEL_LIMITS } from '../../systems/levels/limits.ts';
import { CLI, corridor, expectRefusal, folderWith, level } from './fixture.ts';

const onPosix = test.skipIf(process.platform === 'win32');

test('a sound level passes, as saved on Windows too', () => {
  const text = `\ufeff${JSON.stringify(corridor, null, 2).replaceAll('\n', '\r\n')}`;
  expect(folderWith({ 'my lével.json': text }).run('check', 'my lével.json')).toMatchObject({ status: 0, stderr: '' });
});

test('warnings alone go to standard error and exit 0', () => {
  const { status, stdout, stderr } = folderWith({ 'level.json': level({ 'mygame:Health': {} }) }).run('check', 'level.json');
  expect(status).toBe(0);
  expect(stderr).toContain('mygame:Health');
  expect(stdout).not.toContain('mygame:Health');
});

test.each([['check'], ['render', '--out', 'out.png'], ['bench'], ['play']])('%s reports every fault of a level', (command, ...flags) => {
  const faulty = level({ name: 'door', Aperture: { width: 0 } }, { name: 'crate', Travler: {}, 'mygame:Health': {} });
  const result = folderWith({ 'level.json': faulty }).run(command, 'level.json', ...flags);
  expectRefusal(result, 1, 'level.json', 'door', 'Aperture.width', 'crate', 'Traveler', 'mygame:Health');
});

test.each([
  ['absent.json', 'no such file'],
  ['levels', 'folder'],
  ['fox.GLB', 'cut short'],
])('%s is refused with its cause', (file, cause) => {
  expectRefusal(folderWith({ 'levels/a.json': level(), 'fox.GLB': 'glTF' }).run('check', file), 1, file, cause);
});

test('a file past the size limit is refused', () => {
  const { run, path } = folderWith({ 'level.json': '' });
  truncateSync(path('level.json'), LEVEL_LIMITS.bytes + 1);
  expectRefusal(run('check', 'level.json'), 1, 'level.json', 'limit');
});

onPosix('a level may come down a pipe, but not without end', () => {
  const { path } = folderWith({ 'level.json': corridor });
  const pipe = (source) => {
    const script = `${source} | "$1" "$2" check /dev/stdin`;
    return spawnSync('sh', ['-c', script, 'sh', process.execPath, CLI], { cwd: path('.'), encoding: 'utf8' });
  };
  expect(pipe('cat level.json')).toMatchObject({ status: 0, stderr: '' });
  expectRefusal(pipe('yes'), 1, 'limit');
});
