// The page's first script, of a few kilobytes. Nothing large is fetched until the browser has shown that it can draw the gallery.
import { checkWebGpu } from 'transom-engine';
import { showFailure, showProgress } from './loading.ts';

/** The build fills this in. `needed` is every script that the game will ask for, with its size in bytes. */
declare const SCRIPTS: { readonly page: string; readonly worker: string; readonly needed: Readonly<Record<string, number>> };

/** Fills the browser's cache. Physics is most of the download, and this way it arrives while the shaders compile. */
async function fetchAhead(): Promise<void> {
  const total = Object.values(SCRIPTS.needed).reduce((sum, bytes) => sum + bytes);
  let loaded = 0;
  function write(chunk: Uint8Array): void {
    loaded += chunk.length;
    showProgress('fetching', loaded / total);
  }
  await Promise.all(Object.keys(SCRIPTS.needed).map(async (url) => (await fetch(url)).body?.pipeTo(new WritableStream({ write }))));
  showProgress('compiling', 0.5);
}

try {
  await checkWebGpu();
  await Promise.all([import(SCRIPTS.page).then(({ openGallery }) => openGallery(SCRIPTS.worker)), fetchAhead()]);
} catch (error) {
  showFailure(error);
}
