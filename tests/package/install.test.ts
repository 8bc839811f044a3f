// Goes from the packed file to a built game as a new user does, and then tries the package in what that has installed.
// It needs git, and npm's registry or cache.
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { ServerStore } from '../../hosts/editor/filing/server-store.ts';
import manifest from '../../package.json' with { type: 'json' };
import { RED, wall } from '../assets/fixture.ts';
import { basis, slope } from '../assets/gpu-pictures.ts';
import { useChromium } from '../browser/chromium.ts';
import { compileOnUse } from '../browser/compile-on-use.ts';
import { useServer } from '../browser/site.ts';
import { withDraco, withMeshopt } from '../models/compress.ts';
import { glb } from '../models/files.ts';
import { attempt, copySource, INSTALL_TIME, ROOT, run, serve } from './shell.ts';
import { followTutorial } from './tutorial.ts';

const PATIENCE = { timeout: 100_000 };
const TARBALL = `${manifest.name}-${manifest.version}.tgz`;
const newPage = useChromium({ viewport: { width: 96, height: 64 } });
const site = useServer(() => ({}));
let scratch: string;
let user: Awaited<ReturnType<typeof followTutorial>>;

const filesIn = (folder) => readdirSync(folder, { recursive: true }).filter((file) => statSync(join(folder, file)).isFile());
const contentsOf = (folder) => Object.fromEntries(filesIn(folder).map((file) => [file, readFileSync(join(folder, file))]));

beforeAll(async () => {
  scratch = mkdtempSync(join(tmpdir(), 'transom-package-'));
  const source = copySource(join(scratch, 'source'));
  symlinkSync(join(ROOT, 'node_modules'), join(source, 'node_modules'));
  mkdirSync(join(scratch, 'my games'));
  run(source, 'npm', 'pack', '--pack-destination', join(scratch, 'my games'));
  user = await followTutorial(join(scratch, 'my games'));
}, INSTALL_TIME);

afterAll(() => {
  user?.server?.stop();
  rmSync(scratch, { recursive: true });
});

test('the lock file names no registry', () => {
  expect(readFileSync(join(ROOT, 'package-lock.json'), 'utf8')).not.toContain('"resolved"');
});

describe("the tutorial's game", () => {
  test("passes the starter's tests and the tutorial's own, and its level has no warning", () => {
    expect(user.printed['npm test']).toMatch(/Tests +4 passed \(4\)/);
    expect(user.printed['npx transom check public/level.json --game src/game.ts']).toBe('public/level.json: no errors\n');
  });

  test('says why it cannot run in a browser with no WebGPU, and reloads when its level is saved', async () => {
    const page = await newPage();
    await page.addInitScript(() => delete Navigator.prototype.gpu);
    const connected = page.waitForEvent('console', { predicate: (message) => message.text().includes('connected.'), ...PATIENCE });
    await page.goto(user.server.url, PATIENCE);
    expect(await page.locator('#error:visible').textContent(PATIENCE)).toMatch(/cannot run.*WebGPU/s);

    await connected;
    const reloaded = page.waitForEvent('load', PATIENCE);
    const level = join(user.folder, 'public/level.json');
    writeFileSync(level, readFileSync(level));
    await reloaded;
  });

  test('has the editor in development, and not once it is built', async () => {
    const { bytes } = await new ServerStore(user.server.url, 'level.json').read();
    expect(Buffer.from(bytes)).toEqual(readFileSync(join(user.folder, 'public/level.json')));
    expect(Object.values(contentsOf(join(user.folder, 'dist'))).join('')).not.toContain('__transom');
  });

  test('is built with the notices of what it holds', () => {
    const notices = Object.values(contentsOf(join(user.folder, 'dist/third-party-notices'))).join('');
    for (const name of ['transom-engine', 'bitecs', 'rapier3d', 'gltf-transform', 'wgpu-matrix', 'Draco', 'Basis']) {
      expect(notices).toContain(name);
    }
  });

  test('draws the hall through the shed, from a sub-path', async () => {
    site.files = contentsOf(join(user.folder, 'dist'));
    const page = await newPage();
    await page.addInitScript(compileOnUse);
    // Frames are dear on a software GPU, so the game is given two: the first learns the size of the canvas.
    await page.addInitScript(() => {
      const request = requestAnimationFrame;
      let frames = 0;
      window.requestAnimationFrame = (draw) => (frames++ < 2 ? request(draw) : 0);
    });
    await page.goto(site.url);
    const shown = () => page.evaluate(() => ['#status', '#reason'].map((id) => document.querySelector(id).textContent).join(''));
    await expect.poll(shown, PATIENCE).not.toBe('Loading…');
    expect(await shown()).toBe('Coins: 0 of 4');

    const { data, width } = PNG.sync.read(await page.screenshot({ style: 'p { display: none }', ...PATIENCE }));
    function strongestAt(x, y) {
      const levels = [...data.subarray((y * width + x) * 4)].slice(0, 3);
      return ['red', 'green', 'blue'][levels.indexOf(Math.max(...levels))];
    }
    const seen = { sky: strongestAt(48, 2), grass: strongestAt(30, 60), shed: strongestAt(39, 32), hallFloor: strongestAt(45, 45) };
    expect(seen).toEqual({ sky: 'blue', grass: 'green', shed: 'red', hallFloor: 'blue' });
  });
});

describe('in that game, moved away from what made it', () => {
  let game: string;
  const transom = () => join(game, 'node_modules/.bin/transom');

  beforeAll(async () => {
    user.server.stop();
    user.server = undefined;
    game = join(scratch, 'moved é');
    renameSync(user.folder, game);
    rmSync(join(scratch, 'source'), { recursive: true });
    renameSync(join(scratch, 'my games'), join(scratch, 'maker'));
    cpSync(join(ROOT, 'tests/package/consumer'), join(game, 'consumer'), { recursive: true });
  });

  test('the engine is all that was packed: what users need, and no source or tests', () => {
    const [packed, copied] = [join(scratch, 'maker'), game].map((folder) => join(folder, 'node_modules/transom-engine'));
    expect(readdirSync(packed).sort()).toEqual(['LICENSE', 'README.md', 'dist', 'docs', 'level.schema.json', 'package.json', 'templates']);
    expect(filesIn(copied).sort()).toEqual(filesIn(packed).sort());
    const { packages } = JSON.parse(readFileSync(join(game, 'package-lock.json'), 'utf8'));
    expect(packages['node_modules/transom-engine'].resolved).toBe(`file:vendor/${TARBALL}`);
  });

  test.each([
    ["this project's TypeScript", 'nodenext', 'nodenext'],
    ["this project's TypeScript", 'preserve', 'bundler'],
    ['TypeScript 5', 'nodenext', 'nodenext'],
  ])('its declarations pass %s with module %s', { timeout: INSTALL_TIME }, (compiler, module, resolution) => {
    const flags = ['--noEmit', '--strict', '--target', 'es2023', '--lib', 'es2023', '--module', module, '--moduleResolution', resolution];
    const folder = compiler === 'TypeScript 5' ? join(scratch, 'old compiler') : ROOT;
    if (folder !== ROOT) run(scratch, 'npm', 'install', '--prefix', folder, 'typescript@5.9');
    // Outside the game, whose Node and test types are not the engine's to vouch for.
    cpSync(join(game, 'consumer/typed.ts'), join(scratch, 'maker/typed.mts'));
    expect(run(join(scratch, 'maker'), process.execPath, join(folder, 'node_modules/typescript/bin/tsc'), ...flags, 'typed.mts')).toBe('');
  });

  test('an App runs with no DOM and no GPU', () => {
    expect(run(game, process.execPath, 'consumer/headless.mjs')).toBe('beyond\n');
  });

  test('the command reads pictures with the decoders that it ships', async () => {
    writeFileSync(join(game, 'red.png'), RED);
    writeFileSync(join(game, 'slope.ktx2'), await basis(slope(8, 8)));
    writeFileSync(join(game, 'walls.json'), JSON.stringify({ format: 1, entities: [wall('red.png'), wall('slope.ktx2')] }));
    expect(run(game, transom(), 'check', 'walls.json')).toBe('walls.json: no errors\n');
  });

  test('the command says to install webgpu, and renders once it is there', () => {
    const call = ['render', 'consumer/level.json', '--game', 'consumer/typed.ts', '--out', 'out.png', '--size', '4x4'];
    expect(attempt(game, transom(), ...call)).toMatchObject({ status: 1, stderr: expect.stringContaining('npm install webgpu') });
    symlinkSync(join(ROOT, 'node_modules/webgpu'), join(game, 'node_modules/webgpu'));
    expect(run(game, transom(), ...call)).toBe('');
    expect(PNG.sync.read(readFileSync(join(game, 'out.png'))).data.toString('hex')).toBe('c08040ff'.repeat(16));
  });

  describe('Vite, with no settings, gives Rapier and the decoders to a page and a worker', () => {
    const FOUND = { meshes: 2, pictureWidth: 8, metresFallen: 5 };
    const vite = () => join(game, 'node_modules/.bin/vite');

    beforeAll(async () => {
      for (const made of ['vite.config.ts', 'public', 'dist']) rmSync(join(game, made), { recursive: true });
      cpSync(join(ROOT, 'tests/package/vite'), game, { recursive: true });
      const model = glb(({ mesh, cube }) => ({ nodes: [{ mesh: mesh(cube()) }] }));
      const art = { 'draco.glb': await withDraco(model), 'meshopt.glb': await withMeshopt(model), 'slope.ktx2': await basis(slope(8, 8)) };
      mkdirSync(join(game, 'public'));
      for (const [name, bytes] of Object.entries(art)) writeFileSync(join(game, 'public', name), bytes);
    });

    async function findings(url) {
      const page = await newPage();
      await page.goto(url, PATIENCE);
      return JSON.parse(await page.locator('output:not(:empty)').textContent(PATIENCE));
    }

    test('from its development server', async () => {
      const server = await serve(game, vite());
      onTestFinished(server.stop);
      expect(await findings(server.url)).toEqual({ page: FOUND, worker: FOUND });
      expect(server.printed()).not.toMatch(/warn|error|reloading/i);
    });

    test('once built', async () => {
      run(game, vite(), 'build', '--base', './');
      site.files = contentsOf(join(game, 'dist'));
      expect(await findings(site.url)).toEqual({ page: FOUND, worker: FOUND });
    });
  });
});

// npm installs every development tool in order to build a git dependency, which is too slow for each run. Set TRANSOM_TEST_GIT=1.
test.runIf(process.env.TRANSOM_TEST_GIT)('a git URL installs the same files', { timeout: INSTALL_TIME }, () => {
  const source = copySource(join(scratch, 'repository'));
  run(source, 'git', 'init');
  run(source, 'git', 'add', '.');
  run(source, 'git', '-c', 'user.name=test', '-c', 'user.email=test@localhost', 'commit', '--no-gpg-sign', '-m', 'Copy the source');
  const folder = join(scratch, 'from git');
  run(scratch, 'npm', 'install', '--prefix', folder, `git+${pathToFileURL(source)}`);
  run(folder, 'npx', 'transom', 'new', 'game');
  const namesIn = (tarball) =>
    run(scratch, 'tar', '-tzf', tarball)
      .match(/.*[^/\n]$/gm)
      .map((name) => name.replace(/chunks.*/, ''))
      .sort();
  expect(namesIn(join(folder, 'game/vendor', TARBALL))).toEqual(namesIn(join(scratch, 'maker', TARBALL)));
});
