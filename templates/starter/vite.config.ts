import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { editorServer } from 'transom-engine/node';
import type { Plugin } from 'vite';
import { defineConfig } from 'vitest/config';

/** The engine fetches levels and art, so Vite does not know that the page depends on them. */
const reloadOnLevelChange: Plugin = {
  name: 'reload-on-level-change',
  handleHotUpdate({ file, server }): void {
    if (file.startsWith(server.config.publicDir)) server.ws.send('public-file-changed');
  },
};

/** Lets the editor save these levels, and copy models in beside them. */
const saveFromEditor: Plugin = {
  name: 'save-from-editor',
  configureServer({ middlewares, config }): void {
    middlewares.use(editorServer({ base: config.publicDir, levels: ['level.json'] }));
  },
};

/** `build.license` lists the packages that Vite bundles. This adds the decoders, and the libraries that are built into the engine. */
const engineNotices: Plugin = {
  name: 'engine-notices',
  generateBundle(): void {
    const source = readFileSync(createRequire(import.meta.url).resolve('transom-engine/third-party-notices.txt'));
    this.emitFile({ type: 'asset', fileName: 'third-party-notices/engine.txt', source });
  },
};

export default defineConfig({
  // Every address is relative, so the built game runs from any folder of any site.
  base: './',
  plugins: [reloadOnLevelChange, saveFromEditor, engineNotices],
  build: {
    license: { fileName: 'third-party-notices/packages.md' },
    // In kB. Rapier comes as one large script.
    chunkSizeWarningLimit: 5000,
  },
  test: { testTimeout: 60_000 },
});
