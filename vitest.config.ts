import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { COMPILED, nativeEngine } from './tools/native-engine.mjs';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** These replace modules or globals, or measure all the memory that Rapier has taken in their process. */
const ALONE = ['text/command', 'app/lifecycle', 'cli/node-host', 'physics/soak', 'device/cycles'].map((name) => `tests/${name}.test.ts`);

/** These draw in Node. A software driver takes seconds to compile a pipeline, so one process runs them all, on one device. */
const DRAWING = [
  ...['render/*', 'rims/*', '*/drawing', '{animation,text}/twins', 'animation/deforming', 'assets/pictures'],
  ...['device/device-loss', 'models/viewing', 'quality/samples', 'editor/viewport-drawing', 'examples'],
].map((name) => `tests/${name}.test.ts`);

/** Tests run much code briefly, and left to itself V8 spends a third of their time on optimising it and on collecting its garbage. */
const FOR_SHORT_RUNS = [
  ...['--wasm-tiering-budget=2000000000', '--max-inlined-bytecode-size-cumulative=200'],
  ...['--min-semi-space-size=32', '--max-semi-space-size=32'],
];

export default defineConfig({
  plugins: [
    nativeEngine(),
    { name: 'wgsl', load: (id) => (id.endsWith('.wgsl') ? `export default ${JSON.stringify(readFileSync(id, 'utf8'))}` : null) },
  ],
  resolve: {
    alias: {
      'transom-engine/node': here('hosts/node/index.ts'),
      'transom-engine/worker': here('hosts/worker/index.ts'),
      'transom-engine/editor': here('hosts/editor/index.ts'),
      'transom-engine/net': here('hosts/net/index.ts'),
      'transom-engine': here('index.ts'),
    },
  },
  test: {
    // The default leaves a core idle, which on two is half the machine.
    maxWorkers: Math.min(availableParallelism(), 8),
    execArgv: FOR_SHORT_RUNS,
    testTimeout: 300_000,
    hookTimeout: 300_000,
    server: { deps: { external: [COMPILED] } },
    projects: [
      { extends: true, test: { name: 'drawing', include: DRAWING, isolate: false, maxWorkers: 1, sequence: { groupOrder: 1 } } },
      { extends: true, test: { name: 'together', include: ['tests/**/*.test.ts'], exclude: [...ALONE, ...DRAWING], isolate: false } },
      { extends: true, test: { name: 'alone', include: ALONE } },
    ],
  },
});
