import { expect, test, vi } from 'vitest';
import { createCanvas } from '../../hosts/node/create-canvas.ts';
import { folderWith, level, plainRoom } from '../cli/fixture.ts';

vi.mock('@napi-rs/canvas', () => Promise.reject(new Error('absent')));

test('transom render draws the text of a level unasked', () => {
  const sign = { InRoom: 'hall', Transform: { position: [0, 0, -1] }, Text: { text: 'I', size: 3, weight: 700, color: '#c08040' } };
  const { at } = folderWith({ 'level.json': level(...plainRoom('hall', '#204060'), sign) }).render();
  expect([at(16, 10), at(0, 10)]).toEqual(['#c08040', '#204060']);
});

test('without the canvas package, the error says what to install', async () => {
  await expect(createCanvas()).rejects.toMatchObject({ code: 'no-canvas', fix: 'Run: npm install @napi-rs/canvas' });
});
