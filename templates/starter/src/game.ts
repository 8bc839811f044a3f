import { type App, FixedUpdate, modelPlugin, physicsPlugin, wiringPlugin } from 'transom-engine';
import { Coin, collectCoins, spinCoins } from './coins.ts';

/** The game as a plugin, which the page, the tests and `transom --game` all use. */
export default async function game(app: App): Promise<void> {
  await app.addPlugins(physicsPlugin, modelPlugin, wiringPlugin);
  app.register(Coin);
  app.addSystems(FixedUpdate, [spinCoins, collectCoins]);
}
