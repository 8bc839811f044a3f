import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT, tsc } from './ecs/tsc.ts';

const markdownIn = (folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(folder, name));

/** Each block is a module of its own, padded so that an error gives its line in the page. */
function modulesIn(page) {
  const text = readFileSync(page, 'utf8');
  return [...text.matchAll(/^ *```ts\r?\n(.*?)^ *```/gms)].map(({ 1: code, index }) => {
    const line = text.slice(0, index).split('\n').length;
    return { name: `${basename(page)}.${line}.mts`, code: '\n'.repeat(line) + code };
  });
}

test('every TypeScript block in the README and the docs compiles', () => {
  const modules = [ROOT, join(ROOT, 'docs')].flatMap(markdownIn).flatMap(modulesIn);
  expect(modules.length).toBeGreaterThan(0);

  // Inside the checkout, so that the compiler finds its node_modules.
  mkdirSync(join(ROOT, 'test-output'), { recursive: true });
  const folder = mkdtempSync(join(ROOT, 'test-output', 'docs-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const { name, code } of modules) writeFileSync(join(folder, name), code);
  const config = {
    extends: '../../tsconfig.json',
    compilerOptions: { noUnusedLocals: false, noUnusedParameters: false },
    include: ['*.mts', '../../engine/**/*.d.ts', '../../systems/**/*.d.ts', '../../hosts/**/*.d.ts'],
  };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config));

  expect(tsc(folder)).toEqual({ status: 0, output: '' });
});
