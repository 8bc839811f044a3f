// The game's side of the page that `transom serve` serves. It runs on either thread, so it tells the page what to show.

import { Figure, LocalPlayer, Player } from '../../../components/net.ts';
import { Page } from '../../../components/page.ts';
import type { App, Plugin } from '../../../engine/app/app.ts';
import { Update } from '../../../engine/app/frame.ts';
import { event } from '../../../engine/ecs/event.ts';
import { added, changed, query } from '../../../engine/ecs/query.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { modelPlugin } from '../../../systems/models/plugin.ts';
import { particlePlugin } from '../../../systems/particles/plugin.ts';
import { rimPlugin } from '../../../systems/rims/plugin.ts';
import { textPlugin } from '../../../systems/text/plugin.ts';
import { wiringPlugin } from '../../../systems/wiring/plugin.ts';
import { audioPlugin } from '../../audio-plugin.ts';
import { netPlugin } from '../../net/plugin.ts';
import { type GameModule, importGamePlugin } from '../game-plugin.ts';
import { controlsLine } from './controls-line.ts';
import { servedFiles } from './served-files.ts';

/** A player in this client's interest. */
export interface Neighbour {
  readonly id: string;
  readonly name: string;
  /** If its `Figure` has one. */
  readonly color: string | null;
  readonly isOwn: boolean;
}

export const NeighboursChanged = event<readonly Neighbour[]>('transom:NeighboursChanged');
export const ControlsChanged = event<{ readonly keys: string; readonly touch: string }>('transom:ControlsChanged');

const Players = query(Player);
const Restyled = query(Player, changed(Player, Figure));
const NewAvatars = query(added(LocalPlayer));

/** `address` is the page's or its script's, with the page's query. */
export function guestPlugin(address: URL, game: GameModule | undefined): Plugin {
  const [world, name, hops] = ['world', 'name', 'hops'].map((key) => address.searchParams.get(key) || undefined);
  return async (app: App): Promise<void> => {
    // Any room, or any revision, may come to need any of them.
    await app.addPlugins(servedFiles, modelPlugin, particlePlugin, rimPlugin, textPlugin, audioPlugin, wiringPlugin);
    await app.addPlugins(netPlugin({ url: new URL('.', address), world, name, hops: hops === undefined ? hops : Number(hops) || 0 }));
    if (game) await app.addPlugins(await importGamePlugin(game));
    app.addSystems(Update, [tellNeighbours, tellControls]);
  };
}

function tellNeighbours(world: World): void {
  if (world.query(Restyled).length + world.removed(Player).length === 0) return;
  const neighbours = world.query(Players).entities.map((avatar) => ({
    ...world.get(avatar, Player),
    color: world.has(avatar, Figure) ? world.get(avatar, Figure).color : null,
    isOwn: world.has(avatar, LocalPlayer),
  }));
  neighbours.sort((a, b) => Number(b.isOwn) - Number(a.isOwn) || a.name.localeCompare(b.name));
  world.resource(Page).send(NeighboursChanged, neighbours);
}

function tellControls(world: World): void {
  if (world.query(NewAvatars).length === 0) return;
  world.resource(Page).send(ControlsChanged, { keys: controlsLine(world, false), touch: controlsLine(world, true) });
}
