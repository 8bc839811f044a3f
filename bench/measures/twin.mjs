// The looped corridor against the same corridor laid out in one room.
import { contest } from '../contest.mjs';
import { transom } from '../engines/transom.mjs';
import { ms, row } from '../row.mjs';
import { corridor, corridorTwin } from '../scenes/corridor.mjs';

export async function* twin(options) {
  const device = await options.device();
  for (const views of options.views) {
    const entrants = {
      loop: () => transom(device, corridor(views, { lights: 'sun' }), options),
      twin: () => transom(device, corridorTwin(views), options),
    };
    const { loop, twin } = await contest(`twin ${views}`, entrants, { ...options, device });
    const from = `${ms(loop.total)} (CPU ${ms(loop.cpu)}) / ${ms(twin.total)} (CPU ${ms(twin.cpu)})`;
    yield row(`Frame time against the twin, ${loop.views} views`, loop.total / twin.total, 'x', { atMost: 1.25 }, from);
  }
}
