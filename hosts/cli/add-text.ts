import { Text } from '../../components/text.ts';
import type { App } from '../../engine/app/app.ts';
import { query } from '../../engine/ecs/query.ts';
import { textPlugin } from '../../systems/text/plugin.ts';

const Texts = query(Text);

/** A level with no text is spared compiling the shader, and needs no canvas package. */
export async function addTextIfUsed(app: App): Promise<void> {
  if (app.world.query(Texts).length > 0) await app.addPlugins(textPlugin);
}
