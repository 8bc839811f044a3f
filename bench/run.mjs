// npm run bench -- [MEASURE]... [--small] [--views 1,7] [--no-optional-features] [--out FOLDER]
import { mkdirSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { Argument, InvalidArgumentError, program } from 'commander';
import { openDevice } from 'transom-engine/node';
import { MEASURES } from './measures/index.mjs';
import { plot } from './plot.mjs';

const FULL = { size: { width: 1920, height: 1080 }, samples: 4, views: [1, 7, 32, 128] };
const SMALL = { size: { width: 320, height: 180 }, samples: 1, views: [1, 7] };

function viewCounts(text) {
  const counts = text.split(',').map(Number);
  if (counts.every((count) => Number.isInteger(count) && count >= 1 && count <= 250)) return counts;
  throw new InvalidArgumentError('Give numbers from 1 to 250, with commas between.');
}

program
  .name('npm run bench --')
  .addArgument(new Argument('[measures...]', 'all of them by default').choices(Object.keys(MEASURES)))
  .option('--small', '320x180 with 1 sample, and up to 7 views, for a machine with no GPU')
  .option('--views <counts>', 'the numbers of views to draw', viewCounts)
  .option('--no-optional-features', 'ask the adapter for none')
  .option('--out <folder>', 'where to leave the pictures, the rows as JSON and the plot')
  .parse();

const { small, views, optionalFeatures, out } = program.opts();
let opening;
const device = () => (opening ??= openDevice({ optionalFeatures }));
const options = { ...(small ? SMALL : FULL), ...(views && { views }), isSmall: Boolean(small), out, device };
if (out) mkdirSync(out, { recursive: true });

const rows = [];
for (const name of program.args.length > 0 ? program.args : Object.keys(MEASURES)) {
  for await (const row of (await MEASURES[name]())(options)) {
    const bound = row.atMost !== undefined ? `at most ${row.atMost}` : row.atLeast !== undefined ? `at least ${row.atLeast}` : '';
    const verdict = bound ? (row.holds ? 'holds ' : 'MISSES') : '      ';
    console.log(`${verdict} ${row.measure}: ${Number(row.figure.toPrecision(3))}${row.unit}${bound && ` (${bound})`}  ${row.from}`);
    rows.push(row);
  }
}

const adapter = (await opening)?.adapterInfo;
console.log(`On ${[cpus()[0].model, adapter?.device, adapter?.description, `Node ${process.version}`].filter(Boolean).join('; ')}`);
const points = rows.flatMap((row) => row.plot ?? []);
if (out) writeFileSync(join(out, 'rows.json'), JSON.stringify(rows, null, 2));
if (out && points.length > 0) writeFileSync(join(out, 'frame-time.svg'), plot(points));
(await opening)?.destroy();
