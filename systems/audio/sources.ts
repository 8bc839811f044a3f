import type { Voice } from '../../components/audio.ts';
import type { AudioClip } from '../../engine/assets/audio-clip.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { resource } from '../../engine/ecs/resource.ts';
import { vector3 } from '../../engine/math/vector.ts';

/** What the audio systems know about one entity with a `Sound`. */
export class Source implements Voice {
  readonly entity: Entity;
  src: AudioClip | string | null = null;
  clip: AudioClip | undefined;
  /** Of its voice, while it plays. */
  id = 0;
  /** What the systems last left in `Sound.time`. Anything else there has been set by the game. */
  time = 0;
  gain = 0;
  readonly direction = vector3();
  /** Whether it has changed or moved since it was last listened to. */
  isStale = true;

  constructor(entity: Entity) {
    this.entity = entity;
  }
}

export class SourceIndex {
  readonly byEntity = new Map<Entity, Source>();
  /** Those that are to start when time next passes, and those that have. */
  readonly waiting = new Set<Source>();
  readonly playing = new Set<Source>();
  /** Loudest first. */
  readonly heard: Source[] = [];
  /** The voices that have ended since the last mix. */
  readonly ended: number[] = [];
  /** Whether the next mix will differ in its voices, and in its clips. */
  isMixStale = false;
  areClipsStale = false;
  #voices = 0;

  start(source: Source): void {
    source.id = ++this.#voices;
    source.isStale = true;
    this.waiting.delete(source);
    this.playing.add(source);
  }

  stop(source: Source): void {
    this.waiting.delete(source);
    if (this.playing.delete(source)) this.isMixStale = true;
  }
}

export const Sources = resource('SoundSources', () => new SourceIndex());
