// The game of the worker check: the gate, cut and joined by a portal.
import type { App } from 'transom-engine';
import { gate } from './scenes.ts';

export default function game(app: App): void {
  gate()(app.world, true);
}
