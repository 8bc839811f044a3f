// What it costs to let light through portals.
import { contest } from '../contest.mjs';
import { transom } from '../engines/transom.mjs';
import { ms, row } from '../row.mjs';
import { branching } from '../scenes/branching.mjs';
import { corridor } from '../scenes/corridor.mjs';
import { figures } from '../scenes/figures.mjs';

export async function* light(options) {
  const device = await options.device();
  for (const [name, build] of Object.entries({ corridor, branching, figures })) {
    const entrant = (crossesPortals) => () => transom(device, build(7), { ...options, crossesPortals });
    const { off, on } = await contest(`light ${name}`, { off: entrant(false), on: entrant(true) }, { ...options, device }, false);
    const from = `${ms(on.total)} / ${ms(off.total)}; ${on.stats.beams} more beams`;
    yield row(`Frame time with light through portals, ${name}, 7 views`, on.total / off.total, 'x', {}, from);
  }
}
