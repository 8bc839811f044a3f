import { Sound } from '../../components/audio.ts';
import { InRoom } from '../../components/room.ts';
import { Transform } from '../../components/transform.ts';
import type { AudioClip } from '../../engine/assets/audio-clip.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { Vec3 } from '../../engine/ecs/fields.ts';
import { type InputOf, invalidValue } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';
import { TransomError } from '../../engine/error.ts';

/** For `playSound`. `volume`, `rate`, `near` and `range` are as in `Sound`. */
export interface SoundOptions extends Pick<InputOf<typeof Sound.fields>, 'volume' | 'rate' | 'near' | 'range'> {
  /** `null`, the default, is the default room. */
  readonly room?: Entity | null;
  /** With none, it is the same everywhere. */
  readonly position?: Vec3 | Float64Array;
}

/** Plays a recording once, on an entity of its own that is despawned at the end. */
export function playSound(world: World, src: AudioClip | string, { room, position, ...fields }: SoundOptions = {}): Entity {
  if (!src) throw new TransomError(invalidValue('playSound', src, 'the path of a file, or an audioClip'));
  const sound = Sound({ ...fields, src, spatial: position !== undefined, despawnWhenDone: true });
  return world.spawn(sound, Transform({ position }), room ? InRoom(room) : []);
}
