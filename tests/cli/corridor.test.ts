import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { looped, twin } from '../../bench/corridor/levels.mjs';
import { folderWith } from './fixture.ts';

function draw(level, views) {
  const { render, path } = folderWith({ 'level.json': level });
  expect(render('--size', '320x180', '--samples', '1', '--max-depth', `${views - 1}`).stderr).toBe('');
  return PNG.sync.read(readFileSync(path('out.png'))).data;
}

const pixelsApart = (a, b) => new Set([...a.keys()].filter((at) => Math.abs(a[at] - b[at]) > 8).map((at) => at >> 2)).size;

test("the benchmark's corridor draws the same picture as its twin, and not as a shorter one", () => {
  const picture = draw(looped(), 7);
  expect(pixelsApart(picture, draw(twin(7), 7))).toBeLessThan(5);
  expect(pixelsApart(picture, draw(twin(6), 7))).toBeGreaterThan(30);
});
