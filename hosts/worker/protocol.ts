// What a page and its game say to each other, over one MessagePort wherever the game runs.
import type { Control } from '../../components/input.ts';
import type { LoadProgress } from '../../engine/assets/progress.ts';
import type { WorldOptions } from '../../engine/ecs/world.ts';
import { type Fault, TransomError } from '../../engine/error.ts';
import type { CanvasOptions } from '../browser/default-plugins.ts';
import type { Report } from '../browser/reports.ts';
import type { FontRule } from './fonts.ts';
import type { Letter } from './mailbox.ts';

export interface Setup extends CanvasOptions, WorldOptions {
  readonly level?: string;
  /** The JSON of a save to carry on from. */
  readonly save?: string;
  readonly checkpointSeconds: number;
  readonly fonts: readonly FontRule[];
}

/** A worker's first words. Its page answers with an `Order`, or ends it. */
export interface Offer {
  readonly kind: 'transom-offer';
  /** Why it cannot draw, if it cannot. */
  readonly obstacle: string | null;
}

export interface Order {
  readonly kind: 'transom-order';
  readonly port: MessagePort;
  readonly canvas: OffscreenCanvas;
  readonly setup: Setup;
}

export type ToGame = Report | Letter | { readonly kind: 'ping' } | { readonly kind: 'dispose' };

export type ToPage =
  | Letter
  | { readonly kind: 'pong' | 'running' | 'disposed' }
  | { readonly kind: 'checkpoint'; readonly save: string }
  | { readonly kind: 'progress'; readonly progress: LoadProgress }
  | { readonly kind: 'bound'; readonly control: Control; readonly isBound: boolean }
  | { readonly kind: 'failed'; readonly failure: Failure };

/** An error as plain data. Cloning the error itself would lose its code. */
export interface Failure {
  readonly fault: Fault;
  readonly message: string;
  readonly stack?: string;
}

export function failureOf(thrown: unknown): Failure {
  const { fault, message } =
    thrown instanceof TransomError
      ? thrown
      : new TransomError({ code: 'game-threw', message: `The game threw ${thrown}.`, fix: 'Correct it and try again.' });
  return { fault, message, stack: (thrown as Error | null)?.stack };
}

export function errorOf({ fault, ...text }: Failure): TransomError {
  return Object.assign(new TransomError(fault), text);
}
