import { event } from '../../engine/ecs/event.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { Fault } from '../../engine/error.ts';

export interface Connection {
  /** While it is `reconnecting` the world stays as it was, and the player stands still. `ended` is for good. */
  readonly state: 'joining' | 'playing' | 'reconnecting' | 'ended';
  /** Why it is not playing, once anything has gone wrong. */
  readonly fault: Fault | null;
  /** What the server has granted, from the first time that it is playing. `player` is the `id` of the avatar's `Player`. */
  readonly seat: { readonly world: string; readonly player: string; readonly hops: number } | null;
}

/** How a client stands with its server. `netPlugin` provides it, and replaces it whole at each change. */
export const Connection = resource<Connection>('Connection');

/** Each new `Connection`. Systems can read it, and the page that called `launch` hears it on the channel. */
export const ConnectionChanged = event<Connection>('transom:ConnectionChanged');
