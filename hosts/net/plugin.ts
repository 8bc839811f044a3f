import { PendingWork } from '../../components/assets.ts';
import type { App, Plugin } from '../../engine/app/app.ts';
import { Startup } from '../../engine/app/frame.ts';
import type { World } from '../../engine/ecs/world.ts';
import { TransomError } from '../../engine/error.ts';
import { untilLoaded, type WaitOptions } from '../../systems/assets/until-loaded.ts';
import { figurePlugin } from '../../systems/net/client/figures/plugin.ts';
import { clientPlugin } from '../../systems/net/client/plugin.ts';
import { corePlugins } from '../core-plugins.ts';
import { Connection } from './connection.ts';
import { type NetOptions, requireAddress } from './options.ts';
import { Visit } from './visit.ts';

/**
 * Makes the App a client of `transom serve`, which sends it the world: open no level. It brings `physicsPlugin`, and needs the package
 * `@colyseus/sdk`. It joins in the first frame, so the game's plugin may come before it or after, and leaves when the App is disposed.
 */
export function netPlugin(options: NetOptions): Plugin {
  const address = requireAddress(options?.url);
  return async (app: App): Promise<void> => {
    await app.addPlugins(corePlugins, clientPlugin, figurePlugin);
    const visit = new Visit(app, address, options);
    const joinWorld = (world: World): void => void world.resource(PendingWork).add(visit.begin());
    app.addSystems(Startup, joinWorld, { late: true });
  };
}

/** Resolves when the player is in the world and its files have loaded. If they cannot join, it throws a `TransomError` that says why. */
export async function untilInPlay(app: App, options?: WaitOptions): Promise<void> {
  if (!app.world.hasResource(Connection)) {
    throw new TransomError({ code: 'missing-plugin', message: 'The App has no server to join.', fix: 'Add netPlugin to the App.' });
  }
  await untilLoaded(app, options);
  const { state, fault } = app.world.resource(Connection);
  if (state === 'ended' && fault) throw new TransomError(fault);
}
