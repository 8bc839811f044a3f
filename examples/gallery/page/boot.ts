// The page's first script, of a few kilobytes. Nothing large is fetched until the browser has shown that it can draw the gallery.
import { checkWebGpu } from 'transom-engine';
import { showFailure, showProgress } from './loading.ts';

/** The build fills these in: the gallery's script, and those that it will come to need. */
declare const SCRIPTS: readonly string[];

addEventListener('error', ({ error, message }) => showFailure(error ?? message));

try {
  await checkWebGpu();
  await showProgress(0.08, 'Fetching the engine');
  // Physics is most of the download, and can arrive while the shaders compile.
  for (const href of SCRIPTS) document.head.append(Object.assign(document.createElement('link'), { rel: 'modulepreload', href }));
  const { play } = await import(SCRIPTS[0]);
  await play();
} catch (error) {
  showFailure(error);
}
