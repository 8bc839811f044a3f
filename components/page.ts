import { type EventType, event } from '../engine/ecs/event.ts';
import { resource } from '../engine/ecs/resource.ts';
import type { Fault } from '../engine/error.ts';

/** The thread on which `launch` runs a game. */
export type Placement = 'worker' | 'main';

/** One end of the line between a page and the game that it launched. Both ends declare a message with `event`, and know it by name. */
export interface Channel {
  /** The payload is copied as by `structuredClone`, and what is in `transfer` is moved. It arrives in order, and between frames. */
  send(type: EventType<void>): void;
  send<Payload>(type: EventType<Payload>, payload: NoInfer<Payload>, transfer?: Transferable[]): void;
  /** Returns a function that stops listening. */
  on<Payload>(type: EventType<Payload>, listener: (payload: Payload) => void): () => void;
}

export interface Page extends Channel {
  /** The thread that `launch` put the game on. It is `null` in an App that was made any other way. */
  readonly placement: Placement | null;
}

/** The game's end of the channel. Where there is no page, what is sent goes nowhere, so the same game runs in Node. */
export const Page = resource('Page', (): Page => ({ placement: null, send: () => {}, on: () => () => {} }));

/** The page hears this on the channel when a worker has died, before the next one says anything. `restarts` counts from 1. */
export const GameRestarted = event<{ readonly cause: Fault; readonly restarts: number }>('transom:GameRestarted');
