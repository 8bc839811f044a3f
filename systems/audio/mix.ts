// What the systems tell a mixer. It is all plain data, so it can be posted from a worker.
import type { AudioClip } from '../../engine/assets/audio-clip.ts';
import { event } from '../../engine/ecs/event.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { Fault } from '../../engine/error.ts';

export interface VoiceMix {
  /** New each time that a sound starts or is set to another time. */
  readonly id: number;
  /** The key of its clip. */
  readonly clip: string;
  /** Seconds into the clip. A voice that is already playing keeps its own time. */
  readonly time: number;
  readonly loop: boolean;
  readonly rate: number;
  readonly gain: number;
  /** From -1 at the left to 1 at the right, or `null` to keep the clip's own channels. */
  readonly pan: number | null;
}

/** Sent in each frame in which any of it changes. */
export interface Mix {
  /** Clips to get ready, and the keys of those to forget. */
  readonly load: readonly AudioClip[];
  readonly unload: readonly string[];
  /** All that are heard. Any other is stopped. */
  readonly voices: readonly VoiceMix[];
  /** Voices that have run their course by the game's clock. They play out, since the mixer's clock is a little behind. */
  readonly ended: readonly number[];
  readonly volume: number;
  readonly paused: boolean;
}

/** On the channel between a game in a worker and its page: a mix on its way out, and a fault of the mixer's on its way back. */
export const Mixed = event<Mix>('transom:Mixed');
export const MixerWarned = event<Fault>('transom:MixerWarned');

/** Where mixes go. With none, as in Node, sounds play unheard. */
export const MixOutput = resource<(mix: Mix) => void>('MixOutput');
