import { lstatSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { corridor, expectRefusal, folderWith, level, plainRoom } from './fixture.ts';

const twoRooms = level(...plainRoom('red', '#c02010', { viewport: [0, 0, 0.5, 0.5] }), ...plainRoom('blue', '#1020c0', { order: 5 }));

test.each([[[]], [['--samples', '1', '--no-optional-features']]])('draws a level the right way up, with flags %j', (flags) => {
  const card = { InRoom: 'hall', Transform: { position: [-5, 5, -2] }, Mesh: { size: [10, 10, 0.01] } };
  const scene = level(...plainRoom('hall', '#204060'), { ...card, Material: { color: '#c08040', unlit: true } });
  const { width, height, at, stderr } = folderWith({ 'level.json': scene }).render(...flags);
  expect({ width, height, stderr }).toEqual({ width: 33, height: 20, stderr: '' });
  expect([at(0, 0), at(32, 0), at(0, 19), at(32, 19)]).toEqual(['#c08040', '#204060', '#204060', '#204060']);
});

test('draws only the first camera, or the named one, over the whole picture', () => {
  const { render } = folderWith({ 'level.json': twoRooms });
  expect(render().at(32, 19)).toBe('#c02010');
  expect(render('--camera', 'blue-eye').at(0, 0)).toBe('#1020c0');
});

test.each([
  ['a misspelt camera', twoRooms, ['--camera', 'bleu-eye'], 'blue-eye'],
  ['no camera', level({ Room: {} }), [], 'no camera'],
  ['a size past the limit of the device', twoRooms, ['--size', '99999999999x10'], '99999999999x10'],
])('%s is refused, and the old picture is kept', (_, scene, flags, word) => {
  const { run, path } = folderWith({ 'level.json': scene, 'out.png': 'old' });
  expectRefusal(run('render', 'level.json', '--out', 'out.png', ...flags), 1, word);
  expect(readFileSync(path('out.png'), 'utf8')).toBe('old');
  expect(readdirSync(path('.')).sort()).toEqual(['level.json', 'out.png']);
});

test.each(['absent/out.png', '.', 'level.json', 'level.json/out.png'])('--out %s is refused before the game is loaded', (out) => {
  const { run, path } = folderWith({ 'level.json': corridor });
  expectRefusal(run('render', 'level.json', '--out', out, '--game', 'absent.js'), 1, '--out');
  expect(JSON.parse(readFileSync(path('level.json'), 'utf8'))).toEqual(corridor);
});

test.skipIf(process.platform === 'win32')('writes through a link', () => {
  const { render, path } = folderWith({ 'level.json': twoRooms, 'real.png': 'old' });
  symlinkSync('real.png', path('out.png'));
  expect(render().at(0, 0)).toBe('#c02010');
  expect(lstatSync(path('out.png')).isSymbolicLink()).toBe(true);
});

test('a GPU validation error fails the command', () => {
  const game = `export default () => {
    const { createCommandEncoder } = GPUDevice.prototype;
    GPUDevice.prototype.createCommandEncoder = function (descriptor) {
      this.createBuffer({ label: 'useless buffer', size: 4, usage: 0 });
      return createCommandEncoder.call(this, descriptor);
    };
  };`;
  const { run, path } = folderWith({ 'level.json': twoRooms, 'game.js': game });
  expectRefusal(run('render', 'level.json', '--out', 'out.png', '--size', '8x8', '--game', 'game.js'), 1, 'useless buffer');
  expect(readdirSync(path('.'))).not.toContain('out.png');
});
