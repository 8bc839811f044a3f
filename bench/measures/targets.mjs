// Whether the memory for pictures grows with the views.
import { transom } from '../engines/transom.mjs';
import { row } from '../row.mjs';
import { branching } from '../scenes/branching.mjs';

export async function* targets(options) {
  const stats = [];
  for (const views of [200, 1]) {
    const engine = await transom(await options.device(), branching(views), options);
    engine.frame();
    stats.push({ ...engine.stats });
    engine.dispose();
  }
  const [many, one] = stats.map(({ targetBytes }) => targetBytes);
  yield row(`Render-target bytes, ${stats[0].views} views against 1`, many / one, 'x', { atMost: 1 }, `${many} / ${one}`);
}
