// Builds dist/: the package's entries, the command, the scripts of its pages, declarations, decoders and notices.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { splitMatrix } from './tools/split-matrix.mjs';

const root = fileURLToPath(new URL('.', import.meta.url));
const dist = join(root, 'dist');
const entryPoints = {
  index: 'index.ts',
  node: 'hosts/node/index.ts',
  worker: 'hosts/worker/index.ts',
  editor: 'hosts/editor/index.ts',
  net: 'hosts/net/index.ts',
  cli: 'hosts/cli/main.ts',
  player: 'hosts/cli/player/play.ts',
  'editor-page': 'hosts/cli/player/edit.ts',
  'serve-page': 'hosts/cli/player/join.ts',
  'decoder-urls': 'hosts/browser/decoder-urls.ts',
  'database-worker': 'hosts/server/database/embedded-worker.ts',
};

/**
 * Nothing imports these entries. They put what every game needs, and what `launch` does, in chunks apart from the rest,
 * which a bundler can then drop whole.
 */
const DIVIDER = { 'chunks/defaults': 'hosts/browser/default-plugins.ts', 'chunks/launch': 'hosts/worker/launch.ts' };

/** These mention Node's modules on paths that the engine never takes, and a game's bundler would refuse them for a browser. */
const TAKEN_IN = /^(@gltf-transform\/(core|extensions)|draco3dgltf\/.*\.js)$/;

function takeInWithoutNode({ onResolve, onLoad }) {
  onResolve({ filter: TAKEN_IN }, ({ path }) => ({ path: fileURLToPath(import.meta.resolve(path)), sideEffects: false }));
  onResolve({ filter: /^node:/ }, ({ path, importer }) =>
    /gltf-transform|draco3dgltf/.test(importer) ? { path, namespace: 'absent' } : null,
  );
  onLoad({ filter: /./, namespace: 'absent' }, () => ({ contents: '' }));
}

/** A game's own minifier cannot see into a string. Spaces stay round the signs that WGSL could read another way without them. */
function squeezeWgsl({ onLoad }) {
  onLoad({ filter: /\.wgsl$/ }, ({ path }) => {
    const words = readFileSync(path, 'utf8')
      .replace(/\/\/.*/g, '')
      .replace(/\s+/g, ' ');
    return { contents: words.replace(/ ?([{}();,:+*[\]]) ?/g, '$1').replace(/(?<!>) = /g, '='), loader: 'text' };
  });
}

const DEFINITION =
  /(?<=(?:[=:,] |[([]))(?:resource|component|derived|relation|event|settings|query|changed|\w*[aA]ssetField|field\.\w+)\d*\(/g;

/** Lets a game's bundler drop the definitions that it does not use. No chunk has side effects, so a bare import would only make it warn. */
function shakeable(code) {
  return code.replace(/^import "\.\/.*";\n/gm, '').replace(DEFINITION, '/* @__PURE__ */ $&');
}

/** Splitting leaves one copy of the engine for all the entries, so that a component is the same object in each. */
async function bundle(outdir) {
  await build({
    absWorkingDir: root,
    entryPoints: { ...entryPoints, ...DIVIDER },
    outdir,
    bundle: true,
    splitting: true,
    chunkNames: 'chunks/[hash]',
    format: 'esm',
    platform: 'neutral',
    target: 'es2023',
    packages: 'external',
    plugins: [
      { name: 'wgsl', setup: squeezeWgsl },
      { name: 'split-matrix', setup: splitMatrix },
      { name: 'without-node', setup: takeInWithoutNode },
    ],
    define: { __dirname: '""' },
  });
  for (const file of filesIn(outdir).map((name) => join(outdir, name))) writeFileSync(file, shakeable(readFileSync(file, 'utf8')));
  chmodSync(join(outdir, 'cli.js'), 0o755);
}

function declare(outdir) {
  const tsc = join(root, 'node_modules/typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '-p', 'tsconfig.build.json', '--outDir', join(outdir, 'types')], { cwd: root, stdio: 'inherit' });
  for (const entry of ['index', 'node', 'worker', 'editor', 'net']) {
    // Rapier's declarations name Symbol.dispose.
    const libraries = '/// <reference lib="dom" />\n/// <reference lib="esnext.disposable" />\n';
    const text = `${libraries}export * from './types/${entryPoints[entry].replace(/ts$/, 'js')}';\n`;
    writeFileSync(join(outdir, `${entry}.d.ts`), text);
    // From TypeScript 6 the DOM library declares WebGPU itself, and clashes with @webgpu/types.
    writeFileSync(join(outdir, `${entry}.ts5.d.ts`), `/// <reference types="@webgpu/types" />\n${text}`);
  }
}

/** Basis Universal has no package of its own, and three carries its makers' build. */
const DECODERS = [
  'node_modules/draco3dgltf/draco_decoder_gltf.wasm',
  'node_modules/three/examples/jsm/libs/basis/basis_transcoder.js',
  'node_modules/three/examples/jsm/libs/basis/basis_transcoder.wasm',
  'tools/decoders/LICENSE.txt',
];

function copyDecoders(outdir) {
  for (const file of DECODERS) cpSync(join(root, file), join(outdir, 'decoders', basename(file)));
}

/** A game's bundler cannot tell that these are in dist/, so it would leave them out of its own list. */
const BUILT_IN = ['@gltf-transform/core', '@gltf-transform/extensions', 'wgpu-matrix'];

function writeNotices(outdir) {
  const packages = BUILT_IN.map((name) => {
    const folder = join(root, 'node_modules', name);
    const { version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    return `${name} ${version}\n\n${readFileSync(join(folder, 'LICENSE.md'), 'utf8')}`;
  });
  const notices = ['Transom has this software built in.', ...packages, readFileSync(join(root, 'tools/decoders/LICENSE.txt'), 'utf8')];
  writeFileSync(join(outdir, 'third-party-notices.txt'), `${notices.map((text) => text.trim()).join('\n\n----\n\n')}\n`);
}

function filesIn(folder) {
  return readdirSync(folder, { recursive: true }).filter((file) => statSync(join(folder, file), { throwIfNoEntry: false })?.isFile());
}

/** Replaces one whole file at a time, chunks before the entries that import them, so dist/ stays usable throughout. */
function publish(stage) {
  const files = filesIn(stage).sort((a, b) => Number(dirname(a) === '.') - Number(dirname(b) === '.'));
  for (const file of files) {
    mkdirSync(dirname(join(dist, file)), { recursive: true });
    renameSync(join(stage, file), join(dist, file));
  }
  for (const file of filesIn(dist)) if (!files.includes(file)) rmSync(join(dist, file), { force: true });
}

// In node_modules, because a rename cannot cross file systems.
const stage = mkdtempSync(join(root, 'node_modules/.transom-build-'));
try {
  await bundle(stage);
  declare(stage);
  copyDecoders(stage);
  writeNotices(stage);
  publish(stage);
} finally {
  rmSync(stage, { recursive: true });
}
