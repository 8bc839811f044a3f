// tests/package installs, tests and builds the game that this writes.
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expectRefusal, folderWith } from './fixture.ts';

test('it fills an empty folder, and gives npm a name that it allows', () => {
  const { path, run } = folderWith();
  mkdirSync(path("Zoë's Game!"));
  const { status, stdout } = run('new', "Zoë's Game!");
  expect({ status, stdout }).toEqual({ status: 0, stdout: expect.stringContaining(`cd 'Zoë'\\''s Game!'\n  npm install`) });
  const { name, dependencies } = JSON.parse(readFileSync(path("Zoë's Game!/package.json"), 'utf8'));
  expect(name).toBe('zoe-s-game');
  for (const file of ['.gitignore', dependencies['transom-engine'].replace('file:', '')]) {
    expect(existsSync(path(`Zoë's Game!/${file}`)), file).toBe(true);
  }
});

test.each([
  ['full', 'is not empty: it holds notes.txt'],
  ['full/notes.txt', 'is a file'],
  ['full/notes.txt/game', 'not a directory'],
  ['c#/game', 'has "#" in it'],
  ['game ', 'ends with a space'],
  ['node_modules/game', 'lies in node_modules'],
])('it refuses %j, and writes nothing', (folder, words) => {
  const { path, run } = folderWith({ 'full/notes.txt': 'mine' });
  expectRefusal(run('new', folder), 1, words);
  expect(readdirSync(path('.'), { recursive: true })).toEqual(['full', 'full/notes.txt']);
  expect(readFileSync(path('full/notes.txt'), 'utf8')).toBe('mine');
});
