// level.schema.json and docs/components.md are made from the declarations. To write them again:
//   npx vitest run tests/levels/reference.test.ts --update
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { check } from './fixture.ts';
import { componentsPage, schemaFile } from './reference.ts';

test('level.schema.json is current', async () => {
  await expect(schemaFile()).toMatchFileSnapshot('../../level.schema.json');
});

test('docs/components.md is current', async () => {
  await expect(componentsPage()).toMatchFileSnapshot('../../docs/components.md');
});

test('the level in docs/levels.md is faultless', () => {
  const page = readFileSync(new URL('../../docs/levels.md', import.meta.url), 'utf8');
  expect(check(page.match(/```json\r?\n([^`]*)```/)[1])).toEqual({ errors: [], warnings: [] });
});
