// Each scene against three.js, with and without scissors.
import { contest } from '../contest.mjs';
import { three } from '../engines/three.mjs';
import { transom } from '../engines/transom.mjs';
import { ms, row } from '../row.mjs';
import { branching } from '../scenes/branching.mjs';
import { corridor } from '../scenes/corridor.mjs';
import { figures } from '../scenes/figures.mjs';

const LEAD_IN_THE_CORRIDOR = { 1: 0.95, 7: 3, 32: 9, 128: 18 };

async function against(scene, name, options) {
  const device = await options.device();
  const entrants = {
    transom: () => transom(device, scene, options),
    three: () => three(device, scene, options),
    scissored: () => three(device, scene, { ...options, isScissored: true }),
  };
  return contest(`${name} ${scene.views}`, entrants, { ...options, device });
}

export async function* peer(options) {
  for (const [name, build] of Object.entries({ corridor, branching, figures })) {
    for (const views of options.views) {
      const { transom, three, scissored } = await against(build(views), name, options);
      const lead = (other, what, atLeast) => ({
        ...row(`Speed against ${what}, ${name}, ${transom.views} views`, other.total / transom.total, 'x', { atLeast }),
        from: `${ms(other.total)} / ${ms(transom.total)} (CPU ${ms(transom.cpu)}); ${(100 * other.wrong).toFixed(2)}% of pixels differ`,
        plot: name === 'corridor' ? { views, Transom: transom.total, [what]: other.total } : undefined,
      });
      yield lead(three, 'three.js', name === 'corridor' ? LEAD_IN_THE_CORRIDOR[views] : undefined);
      yield lead(scissored, 'scissored three.js', views >= 7 ? 1.5 : undefined);
    }
  }
}

export async function* encoding(options) {
  const { transom, three, scissored } = await against(branching(64), 'branching', options);
  const best = Math.min(three.cpu, scissored.cpu);
  yield row(
    `CPU speed against three.js, branching, ${transom.views} views`,
    best / transom.cpu,
    'x',
    { atLeast: 5 },
    `${ms(best)} / ${ms(transom.cpu)}`,
  );
}
