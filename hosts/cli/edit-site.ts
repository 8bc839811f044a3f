import type { RequestListener } from 'node:http';
import { TransomError } from '../../engine/error.ts';
import type { OpenFile } from '../../systems/assets/host.ts';
import { answerEditor, FOREIGN, isForEditor } from '../node/editing/answer-editor.ts';
import type { EditedLevel } from '../node/editing/edited-level.ts';
import { isAssetIn } from '../node/folder-assets.ts';
import { isFromOwnPage } from '../node/http/guards.ts';
import { answering } from '../node/http/reply.ts';
import { openFile } from '../node/open-file.ts';
import { bundleForBrowser } from './bundle-game.ts';
import { answerPage, type Page } from './page-site.ts';
import type { Opening } from './player/edit.ts';
import { isForSharing, type ShareDesk } from './share-desk.ts';

export function serveEditor(level: EditedLevel, opening: Opening, game: string | undefined, shareDesk: ShareDesk): RequestListener {
  const levels = new Map([[opening.file, level]]);
  const page: Page = {
    script: () => bundleForBrowser('editor-page', opening, game),
    open: (path, signal) => openInside(level.folder, path, signal),
  };
  return answering(async (request, signal) => {
    if (isForEditor(request)) return answerEditor(levels, request);
    if (!isFromOwnPage(request)) return FOREIGN;
    return isForSharing(request) ? shareDesk.answer(request) : answerPage(page, request, signal);
  });
}

/** The page can write the level, so a file's being named there earns it nothing. */
async function openInside(folder: string, path: string, signal: AbortSignal): Promise<OpenFile> {
  const isRelative = !/^([\\/]|[a-z]+:)|(^|[\\/])\./i.test(path);
  if (isRelative && (await isAssetIn(folder, path, signal))) return openFile(folder, path, signal);
  const message = "There is no such asset in the level's folder, and the editor reads nothing outside it.";
  throw new TransomError({ code: 'missing-file', message, fix: 'Correct the path, minding its case, or move the file there.' });
}
