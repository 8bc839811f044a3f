import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { expectRefusal, folderWith, level } from './fixture.ts';

test('--version prints the version of the package', () => {
  expect(folderWith().run('--version')).toMatchObject({ status: 0, stdout: `${manifest.version}\n` });
});

test('--help lists the commands that exist, and each has help of its own', () => {
  const { run } = folderWith();
  const { status, stdout } = run('--help');
  expect(status).toBe(0);
  expect(stdout.match(/(?<=^ {2})[a-z]+/gm)).toEqual(['new', 'check', 'render', 'simulate', 'bench', 'play', 'edit', 'serve', 'help']);
  expect(run('bench', '--help')).toMatchObject({ status: 0, stdout: expect.stringContaining('--twin') });
});

test.each([
  ['', 'Usage'],
  ['rendr level.json', 'render'],
  ['check', 'level'],
  ['check level.json other.json', 'too many'],
  ['check level.json --out a.png', '--out'],
  ['render level.json', '--out'],
  ['bench level.json --size 640', '--size'],
  ['bench level.json --size 0x10', '--size'],
  ['bench level.json --samples 2', '--samples'],
  ['bench level.json --max-depth 251', '250'],
  ['bench level.json --max-depth 1.5', '--max-depth'],
  ['bench level.json --max-views 0', '--max-views'],
  ['bench level.json --min-share 2', '--min-share'],
  ['bench level.json --frames 0', '--frames'],
  ['play level.json --port 65536', '--port'],
  ['play level.json --host=', '--host'],
  ['edit', 'level'],
  ['edit level.json --port 65536', '--port'],
  ['edit level.json --host 0.0.0.0', '--host'],
  ['simulate level.json', '--seconds'],
  ['simulate level.json --seconds -1', '--seconds'],
  ['simulate level.json --seconds soon', '--seconds'],
  ['simulate level.json --seconds 1 --save', '--save'],
  ['serve level.json --hops 0', '--hops'],
  ['serve level.json --data here --database postgres://127.0.0.1/there', '--data'],
  ['serve level.json --redis redis://127.0.0.1', 'needs --database'],
])('"transom %s" is a wrong call', (call, word) => {
  expectRefusal(folderWith({ 'level.json': level() }).run(...call.split(' ').filter(Boolean)), 2, word);
});
