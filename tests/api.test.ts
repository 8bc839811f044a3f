// docs/api.md is made from the declarations. To write it again:
//   npx vitest run tests/api.test.ts --update
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import manifest from '../package.json' with { type: 'json' };
import { apiPage } from '../tools/api/page.mjs';
import { ROOT } from './ecs/tsc.ts';

let page: ReturnType<typeof apiPage>;

beforeAll(() => {
  const folder = mkdtempSync(join(tmpdir(), 'transom-api-'));
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.build.json', '--outDir', folder], { cwd: ROOT });
  page = apiPage(folder);
  return () => rmSync(folder, { recursive: true });
});

test('docs/api.md is current', async () => {
  await expect(page.text).toMatchFileSnapshot('../docs/api.md');
});

test('every export has a doc comment', () => {
  expect(page.undocumented).toEqual([]);
});

test('it has all that each entry point gives at run time', async () => {
  const entries = {
    '.': import('transom-engine'),
    './node': import('transom-engine/node'),
    './worker': import('transom-engine/worker'),
    './editor': import('transom-engine/editor'),
    './net': import('transom-engine/net'),
  };
  expect(Object.keys(manifest.exports).filter((entry) => manifest.exports[entry].types)).toEqual(Object.keys(entries));
  const names = (await Promise.all(Object.values(entries))).flatMap(Object.keys);
  expect(names.filter((name) => !page.text.includes(`### \`${name}\``))).toEqual([]);
});
