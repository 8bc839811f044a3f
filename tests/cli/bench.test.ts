import { expect, test } from 'vitest';
import { corridor, expectRefusal, folderWith, level, plainRoom } from './fixture.ts';

function bench(scene, ...flags) {
  const { run } = folderWith({ 'level.json': scene, 'twin.json': level(...plainRoom('hall', '#204060')) });
  const { status, stdout, stderr } = run('bench', 'level.json', '--size', '32x18', '--frames', '2', ...flags);
  expect(status, stderr).toBe(0);
  return { figures: JSON.parse(stdout), stderr };
}

const tight = { ...corridor, resources: { ViewBudget: { maxDepth: 2, maxViews: 4 } } };

test("prints the five figures, under the level's own budget", () => {
  const { figures } = bench(tight);
  expect(Object.keys(figures)).toEqual(['msPerFrame', 'cpuMsPerFrame', 'views', 'drawCalls', 'targetBytes']);
  for (const value of Object.values(figures)) expect(value).toBeGreaterThan(0);
  expect(figures.msPerFrame).toBeGreaterThanOrEqual(figures.cpuMsPerFrame);
  expect(figures.views).toBe(3);
});

test('--max-depth alone reaches its depth, in the memory of a twin with one view', () => {
  const { figures, stderr } = bench(corridor, '--max-depth', '199', '--twin', 'twin.json');
  expect(figures).toMatchObject({ views: 200, twin: { views: 1, targetBytes: figures.targetBytes } });
  expect(figures.ratio).toBeCloseTo(figures.msPerFrame / figures.twin.msPerFrame, 2);
  expect(stderr).toBe('');
});

test("flags override the level's budget, and one that is left to cut the depth short is named", () => {
  expect(bench(tight, '--max-depth', '9', '--max-views', '6')).toMatchObject({ figures: { views: 6 }, stderr: '' });
  expect(bench(tight, '--max-depth', '9')).toMatchObject({ figures: { views: 4 }, stderr: expect.stringContaining('--max-views') });
});

test('a twin with no camera is named', () => {
  const { run } = folderWith({ 'level.json': corridor, 'twin.json': level() });
  expectRefusal(run('bench', 'level.json', '--twin', 'twin.json', '--size', '8x8'), 1, 'twin.json', 'no camera');
});
