// Sets engines against each other on one device, once their pictures are seen to agree.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodePng } from 'transom-engine/node';
import { race } from './timing.mjs';

/** The engines' reflectance and shadow filters differ a little, so a pixel is wrong only if it is off by more than this, of 255. */
const NOTICEABLE = 24;
const MOST_WRONG = 0.005;
const TURN_MS = 150;

/** `entrants` has a function for each name that builds it. With `areAlike`, each must draw what the first does. */
export async function contest(title, entrants, { device, out }, areAlike = true) {
  const names = Object.keys(entrants);
  const engines = [];
  for (const name of names) engines.push(await entrants[name]());
  const pictures = [];
  for (const [i, engine] of engines.entries()) {
    engine.frame();
    pictures.push(await engine.read());
    if (out) writeFileSync(join(out, `${title} ${names[i]}.png`.replaceAll(' ', '-')), encodePng(pictures[i]));
  }
  const wrong = pictures.map((picture) => shareWrong(picture, pictures[0]));
  if (areAlike && Math.max(...wrong) > MOST_WRONG) throw new Error(`${title}: the pictures of ${names} differ in these shares: ${wrong}.`);
  const times = await race(engines, () => device.queue.onSubmittedWorkDone(), TURN_MS);
  const results = engines.map((engine, i) => [
    names[i],
    { ...times[i], views: engine.views(), wrong: wrong[i], ...(engine.stats && { stats: { ...engine.stats } }) },
  ]);
  for (const engine of engines) engine.dispose();
  return Object.fromEntries(results);
}

export function shareWrong({ data }, { data: other }) {
  let wrong = 0;
  for (let at = 0; at < data.length; at += 4) {
    if ([0, 1, 2].some((lane) => Math.abs(data[at + lane] - other[at + lane]) > NOTICEABLE)) wrong++;
  }
  return (4 * wrong) / data.length;
}
