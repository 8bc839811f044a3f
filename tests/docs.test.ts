import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT, tsc } from './ecs/tsc.ts';

const markdownIn = (folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(folder, name));

const PAGES = [ROOT, join(ROOT, 'docs')].flatMap(markdownIn);
const read = (page) => readFileSync(page, 'utf8');
const proseOf = (page) => read(page).replace(/^ *```.*?^ *```/gms, '');
const linksIn = (page) => [...proseOf(page).matchAll(/\]\(([^)\s]+)\)|(?:src|href)="([^"]+)"/g)].map((match) => match[1] ?? match[2]);

/** As GitHub makes them. */
const anchorsIn = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

/** Each block is a module, padded so that an error gives its line in the page. A line `// name.ts` lets the others import it. */
function modulesIn(page) {
  const text = read(page);
  return [...text.matchAll(/^ *```ts\r?\n(.*?)^ *```/gms)].map(({ 1: code, index }) => {
    const line = text.slice(0, index).split('\n').length;
    const name = code.match(/^\/\/ (\w+\.ts)$/m)?.[1] ?? `${line}.ts`;
    return { name: join(relative(ROOT, page), name), code: '\n'.repeat(line) + code };
  });
}

test('every TypeScript block in the README and the docs compiles', () => {
  const modules = PAGES.flatMap(modulesIn);
  expect(modules.length).toBeGreaterThan(0);

  // Inside the checkout, so that the compiler finds its node_modules.
  mkdirSync(join(ROOT, 'test-output'), { recursive: true });
  const folder = mkdtempSync(join(ROOT, 'test-output', 'docs-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const { name, code } of modules) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), code);
  }
  const config = {
    extends: '../../tsconfig.json',
    compilerOptions: { noUnusedLocals: false, noUnusedParameters: false },
    include: ['**/*.ts', '../../engine/**/*.d.ts', '../../systems/**/*.d.ts', '../../hosts/**/*.d.ts'],
  };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config));

  expect(tsc(folder)).toEqual({ status: 0, output: '' });
});

test('no code escapes the compiler under another name', () => {
  // The API's blocks are the compiler's own output.
  const written = PAGES.filter((page) => basename(page) !== 'api.md');
  expect(written.filter((page) => /^ *```(js|javascript|typescript|tsx?.+)$/m.test(read(page)))).toEqual([]);
});

test('every link leads to a file, and to a heading if it names one', () => {
  const links = PAGES.flatMap((page) => linksIn(page).map((link) => ({ page, link }))).filter(({ link }) => !/^\w+:/.test(link));
  expect(links.length).toBeGreaterThan(0);
  const broken = links.filter(({ page, link }) => {
    const [path, anchor] = link.split('#');
    const target = path ? join(dirname(page), decodeURI(path)) : page;
    return !existsSync(target) || (anchor && !anchorsIn(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test('the index leads to every page', () => {
  const index = join(ROOT, 'docs', 'README.md');
  const others = markdownIn(join(ROOT, 'docs')).filter((page) => page !== index);
  expect(others.map((page) => basename(page)).filter((name) => !linksIn(index).includes(name))).toEqual([]);
});

test("the page of limits leads to every other page's, and repeats no figure", () => {
  const limits = join(ROOT, 'docs', 'limits.md');
  const sections = markdownIn(join(ROOT, 'docs'))
    .filter((page) => page !== limits)
    .flatMap((page) => anchorsIn(page).flatMap((anchor) => (/\blimits$/.test(anchor) ? `${basename(page)}#${anchor}` : [])));
  expect(sections.filter((section) => !linksIn(limits).includes(section))).toEqual([]);
  expect(read(limits)).not.toMatch(/\d/);
});
