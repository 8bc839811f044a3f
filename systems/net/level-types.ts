import { Figure, ServerOnly } from '../../components/net.ts';
import type { App } from '../../engine/app/app.ts';

/** Lets a level name the components of shared play. They do nothing in a game played alone. */
export function netLevelTypes(app: App): void {
  app.register(Figure, ServerOnly);
}
