import { lstatSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, dirname, join, parse } from 'node:path';
import { blameFile } from '../../../systems/assets/file-error.ts';
import { isModel } from '../../../systems/levels/open-level.ts';
import { EditedLevel } from '../../node/editing/edited-level.ts';
import { requireLevel } from '../../node/editing/require-level.ts';
import { openFile } from '../../node/open-file.ts';
import { serveEditor } from '../edit-site.ts';
import { type ListenFlags, serveUntilClosed } from '../listen.ts';
import { loadGame } from '../load-game.ts';
import { report } from '../report.ts';
import { ShareDesk } from '../share-desk.ts';
import { startServer } from '../start-server.ts';

export const EDITOR_PORT = 7461;

interface EditOptions extends ListenFlags {
  readonly game?: string;
}

export async function edit(given: string, options: EditOptions): Promise<void> {
  const file = isModel(given) ? await nameLevelOf(given) : given;
  const level = new EditedLevel(file, isModel(given) ? [{ name: parse(given).name, Model: { src: basename(given) } }] : []);
  requireLevel(level.read().bytes, file);
  await loadGame(options.game);
  if (!exists(file)) report('warning', `${file} does not exist yet. Save will make it.`);
  // On its usual port, a world keeps its link, and so its players' places, from one start to the next.
  const flags = [options.port === 0 ? '--port=0' : [], options.game ? `--game=${options.game}` : []].flat();
  const shareDesk = new ShareDesk(() => startServer(file, flags));
  const site = serveEditor(level, { file: basename(file), isOfModel: isModel(given) }, options.game, shareDesk);
  await serveUntilClosed(createServer(site), { ...options, host: '127.0.0.1', usualPort: EDITOR_PORT });
}

/** The first name beside the model that no file has. */
async function nameLevelOf(model: string): Promise<string> {
  await openFile(dirname(model), basename(model), AbortSignal.abort()).catch((cause: unknown) => Promise.reject(blameFile(model, cause)));
  const { dir, name } = parse(model);
  let file = join(dir, `${name}.json`);
  for (let count = 2; exists(file); count++) file = join(dir, `${name}-${count}.json`);
  return file;
}

function exists(file: string): boolean {
  return lstatSync(file, { throwIfNoEntry: false }) !== undefined;
}
