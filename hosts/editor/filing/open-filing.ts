import { sleep } from '../../../engine/sleep.ts';
import type { Editor } from '../editor.ts';
import { AssetWatch } from './asset-watch.ts';
import { type DraftHost, Drafts } from './drafts.ts';
import { Filing } from './filing.ts';
import { ServerStore } from './server-store.ts';

/**
 * Milliseconds between looks at the file. Asking sees every way of replacing a file on every kind of disk, as a watcher does not,
 * and holds none of the six connections that a browser allows all its tabs.
 */
const LOOK_EVERY = 700;

/** Filing in a page. It resolves once the editor has the file as it is, with any unsaved work from before a reload. */
export async function openFiling(editor: Editor): Promise<Filing> {
  const { file } = editor.live;
  const { disposed } = editor.app;
  const store = new ServerStore(location.href, file);
  const filing = new Filing(editor, { store, drafts: new Drafts(draftHost(disposed)), address: `${location.pathname} ${file}`, download });
  await filing.refresh();
  keepLooking(filing, new AssetWatch(editor, store), disposed).catch((error: unknown) => editor.report(error));
  addEventListener('focus', () => catchUp(editor, filing).catch((error: unknown) => editor.report(error)), { signal: disposed });
  addEventListener('beforeunload', (event) => filing.draftWarning.peek() && event.preventDefault(), { signal: disposed });
  return filing;
}

async function keepLooking(filing: Filing, assets: AssetWatch, signal: AbortSignal): Promise<void> {
  while (!signal.aborted && filing.server.peek() !== 'none') {
    await filing.refresh();
    // `refresh` tells of a server that has gone.
    await assets.look().catch(() => {});
    await sleep(LOOK_EVERY, signal);
  }
}

/** A hidden tab's timers may run only once a minute. And its author may have been away to fetch or mend a file that the level names. */
async function catchUp({ live, document }: Editor, filing: Filing): Promise<void> {
  await filing.refresh();
  if (live.verdict.peek().errors.length > 0) await live.show(document.peek());
}

function draftHost(disposed: AbortSignal): DraftHost {
  return {
    get localStorage(): Storage {
      return localStorage;
    },
    get sessionStorage(): Storage {
      return sessionStorage;
    },
    claim: (name) =>
      new Promise((resolve, reject) => {
        const hold = (lock: Lock | null): Promise<unknown> | null => {
          resolve(lock !== null);
          return lock && new Promise((release) => disposed.addEventListener('abort', release));
        };
        navigator.locks.request(name, { ifAvailable: true }, hold).catch(reject);
      }),
  };
}

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
