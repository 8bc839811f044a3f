// Installs the package as its users do. It needs git, and npm's registry or cache.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { RED, wall } from '../assets/fixture.ts';
import { basis, slope } from '../assets/gpu-pictures.ts';

const root = fileURLToPath(new URL('../..', import.meta.url));
const INSTALL_TIME = 600_000;
/** What `npm test` leaves in the environment would point a nested npm back at the checkout. */
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_local_prefix)/.test(name)));
let scratch: string;

const attempt = (cwd, program, ...args) => spawnSync(program, args, { cwd, env, encoding: 'utf8' });

function run(cwd, program, ...args) {
  const { status, stdout, stderr } = attempt(cwd, program, ...args);
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

const install = (folder, ...specs) => run(folder, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', ...specs);

/** The working tree as a clone would have it. Packing the checkout itself would rebuild dist/ under the other tests. */
function copySource(name) {
  const files = run(root, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0').filter(Boolean);
  for (const file of files) if (existsSync(join(root, file))) cpSync(join(root, file), join(scratch, name, file));
  return join(scratch, name);
}

function tarball() {
  const source = copySource('packed');
  symlinkSync(join(root, 'node_modules'), join(source, 'node_modules'));
  run(source, 'npm', 'pack');
  return join(source, `${manifest.name}-${manifest.version}.tgz`);
}

function gitUrl() {
  const source = copySource('repository');
  run(source, 'git', 'init');
  run(source, 'git', 'add', '.');
  run(source, 'git', '-c', 'user.name=test', '-c', 'user.email=test@localhost', 'commit', '--no-gpg-sign', '-m', 'Copy the source');
  return `git+${pathToFileURL(source)}`;
}

beforeAll(() => {
  scratch = mkdtempSync(join(tmpdir(), 'transom-package-'));
});
afterAll(() => rmSync(scratch, { recursive: true }));

test('the lock file names no registry', () => {
  expect(readFileSync(join(root, 'package-lock.json'), 'utf8')).not.toContain('"resolved"');
});

describe.each([
  ['npm pack', tarball],
  ['a git URL', gitUrl],
])('installed from %s', (name, makeSpec) => {
  let game: string;
  const transom = () => join(game, 'node_modules/.bin/transom');

  beforeAll(() => {
    game = join(scratch, `game from ${name}`);
    mkdirSync(game);
    cpSync(join(root, 'tests/package/consumer'), game, { recursive: true });
    writeFileSync(join(game, 'package.json'), '{ "type": "module" }');
    install(game, makeSpec(), 'typescript@5.9');
  }, INSTALL_TIME);

  test('holds what users need, and no source or tests', () => {
    const files = readdirSync(join(game, 'node_modules/transom-engine'));
    expect(files.filter((file) => file !== 'README.md').sort()).toEqual(['LICENSE', 'dist', 'docs', 'level.schema.json', 'package.json']);
  });

  // Both ways of installing run the one build, so they share out the slow compiler's cases.
  test.each([
    ["this project's TypeScript", 'nodenext', 'nodenext'],
    ["this project's TypeScript", 'preserve', 'bundler'],
    makeSpec === tarball ? ['TypeScript 5', 'nodenext', 'nodenext'] : ['TypeScript 5', 'preserve', 'bundler'],
  ])('its declarations pass %s with module %s', (compiler, module, resolution) => {
    const flags = ['--noEmit', '--strict', '--target', 'es2023', '--lib', 'es2023', '--module', module, '--moduleResolution', resolution];
    const tsc = join(compiler === 'TypeScript 5' ? game : root, 'node_modules/typescript/bin/tsc');
    expect(run(game, process.execPath, tsc, ...flags, 'typed.ts')).toBe('');
  });

  test('runs an App with no DOM and no GPU', () => {
    expect(run(game, process.execPath, 'headless.mjs')).toBe('beyond\n');
  });

  test('checks a level against a game', () => {
    expect(attempt(game, transom(), 'check', 'level.json', '--game', 'typed.ts')).toMatchObject({ status: 0, stderr: '' });
  });

  test('reads pictures with the decoders that it ships', async () => {
    writeFileSync(join(game, 'red.png'), RED);
    writeFileSync(join(game, 'slope.ktx2'), await basis(slope(8, 8)));
    writeFileSync(join(game, 'walls.json'), JSON.stringify({ format: 1, entities: [wall('red.png'), wall('slope.ktx2')] }));
    expect(run(game, transom(), 'check', 'walls.json')).toBe('walls.json: no errors\n');
  });

  test.runIf(makeSpec === tarball)('says to install webgpu, and renders once that is done', { timeout: INSTALL_TIME }, () => {
    const call = ['render', 'level.json', '--out', 'out.png', '--size', '4x4'];
    expect(attempt(game, transom(), ...call)).toMatchObject({ status: 1, stderr: expect.stringContaining('npm install webgpu') });
    install(game, `webgpu@${manifest.peerDependencies.webgpu}`);
    expect(run(game, transom(), ...call)).toBe('');
    expect(PNG.sync.read(readFileSync(join(game, 'out.png'))).data.toString('hex')).toBe('c08040ff'.repeat(16));
  });
});
