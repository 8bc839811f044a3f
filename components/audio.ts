import type { AudioClip } from '../engine/assets/audio-clip.ts';
import { assetField } from '../engine/ecs/asset-field.ts';
import { component } from '../engine/ecs/component.ts';
import type { Entity } from '../engine/ecs/entity.ts';
import { event } from '../engine/ecs/event.ts';
import { field } from '../engine/ecs/fields.ts';
import { type Resource, resource, settings } from '../engine/ecs/resource.ts';
import { Eye } from './camera.ts';
import { Transform } from './transform.ts';

/** Plays a recording from the entity's origin. It is heard by the shortest way, through apertures too. Needs `audioPlugin`. */
export const Sound = component(
  'Sound',
  {
    src: assetField<AudioClip>('audio', {
      doc: 'A WAV, Ogg, MP3, FLAC or M4A file or, in code, an `audioClip`. A new one plays from its start.',
    }),
    volume: field.number(1, { min: 0, max: 100, doc: 'Multiplies the samples.' }),
    rate: field.number(1, { min: 0.01, max: 100, doc: 'Speed and pitch. 2 is an octave up.' }),
    loop: field.boolean(false, { doc: 'If false, it stops at its end and `SoundEnded` is sent.' }),
    playing: field.boolean(true, { doc: 'False holds it where it is. At its end this becomes false, and `time` 0.' }),
    time: field.number(0, { min: 0, doc: 'Seconds into the recording. It counts by itself, and may be set.' }),
    spatial: field.boolean(true, { doc: 'If false it is the same everywhere, as music is.' }),
    near: field.number(1, { above: 0, doc: 'Metres within which it is at full volume. At twice that it is at half.' }),
    range: field.number(40, { above: 0, doc: 'Metres beyond which it is silent. It fades over the last quarter.' }),
    despawnWhenDone: field.boolean(false, { doc: 'Despawn the entity at the end, or if the file cannot be loaded.' }),
  },
  { requires: [Transform] },
);

/** Hears in place of the first camera, facing the entity's -Z. Of several, the one with the lowest id hears. */
export const Listener = component('Listener', {}, { requires: [Transform, Eye] });

/** A sound that does not loop has reached its end. With `despawnWhenDone`, the entity is already gone. */
export const SoundEnded = event<{ readonly entity: Entity }>('SoundEnded');

/** The level of all sound. */
export const SoundMix = settings('SoundMix', {
  volume: field.number(1, { min: 0, max: 100, doc: 'The master volume. 0 mutes.' }),
});

/** How much may be spent on sound. One that is out of reach plays on unheard. */
export const SoundBudget = settings('SoundBudget', {
  maxHops: field.integer(8, { min: 0, max: 64, doc: 'How many apertures a sound may pass.' }),
  maxWays: field.integer(128, { min: 1, max: 10_000, doc: 'Ways out from the listener that are followed, nearest first.' }),
  maxVoices: field.integer(32, { min: 1, max: 1000, doc: 'Sounds heard at once, loudest first.' }),
});

/** A sound as it reaches the listener. The object is reused in later frames. */
export interface Voice {
  readonly entity: Entity;
  /** Its volume after distance, and before the master volume. */
  readonly gain: number;
  /** In the listener's axes, +X being right. It is shorter than 1 for a sound that comes from several sides, or from very close. */
  readonly direction: Float64Array;
}

/** What the latest frame's listener hears, loudest first. `audioPlugin` provides it. */
export const Heard: Resource<readonly Voice[]> & { readonly kind: 'resource' } = resource('Heard');
