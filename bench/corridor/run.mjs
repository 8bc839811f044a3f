// npm run bench -- [VIEWS] [flags of transom bench]: a looped corridor's frame time beside its twin's.
import { mkdirSync, writeFileSync } from 'node:fs';
import { node } from '../../tools/run.mjs';
import { looped, twin } from './levels.mjs';

const MOST_VIEWS = 251;
const FOLDER = 'test-output/corridor';

const flags = process.argv.slice(2);
const views = flags.length === 0 || flags[0].startsWith('--') ? 32 : Number(flags.shift());
if (!(Number.isInteger(views) && views >= 1 && views <= MOST_VIEWS)) {
  console.error(`Give a number of views from 1 to ${MOST_VIEWS}, then any flags: npm run bench -- 7 --size 1920x1080`);
  process.exit(2);
}

const folder = new URL(`../../${FOLDER}/`, import.meta.url);
mkdirSync(folder, { recursive: true });
writeFileSync(new URL('looped.json', folder), JSON.stringify(looped()));
writeFileSync(new URL('twin.json', folder), JSON.stringify(twin(views)));
node('dist/cli.js', 'bench', `${FOLDER}/looped.json`, '--twin', `${FOLDER}/twin.json`, '--max-depth', `${views - 1}`, ...flags);
