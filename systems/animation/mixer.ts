import type { Note } from '../../components/memory.ts';
import type { Channel, Clip } from '../../engine/assets/clip.ts';
import { type Entity, NO_ENTITY } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { Layer } from './layer.ts';
import { Track } from './track.ts';

/** A game that changes clips faster than they fade would pile them up without end. */
const MOST_LAYERS = 4;

/**
 * Poses one rig. Each new clip fades in over all that came before, which go on playing and fading beneath it,
 * so the pose never jumps, however often a fade is interrupted.
 */
export class Mixer {
  readonly #world: World;
  /** Oldest first. The first has faded in fully. */
  readonly #layers: Layer[] = [];
  readonly #tracks: Track[] = [];
  readonly #trackNumbers = new Map<string, number>();
  #bones: ReadonlyMap<string, Entity> = new Map();

  constructor(world: World) {
    this.#world = world;
  }

  get latest(): Layer | undefined {
    return this.#layers.at(-1);
  }

  bind(bones: ReadonlyMap<string, Entity>): void {
    this.#bones = bones;
    for (const track of this.#tracks) this.#bindTrack(track);
  }

  /** `null` is the pose at rest. With nothing to fade from, it shows at once. */
  play(clip: Clip | null, fade: number): Layer {
    const channels: Channel[] = [];
    for (const channel of clip?.channels ?? []) channels[this.#trackNumberOf(channel)] = channel;
    if (this.#layers.length === MOST_LAYERS) this.#freezeOldest();
    const layer = new Layer(channels, clip?.duration ?? 0, this.latest ? fade : 0);
    this.#layers.push(layer);
    return layer;
  }

  /** Leaves the bones as they are, and remembers their rest for the next clip. */
  stop(): void {
    this.#layers.length = 0;
  }

  noteRest(note: Note): void {
    if (this.latest) for (const track of this.#tracks) track.noteRest(note);
  }

  advance(seconds: number): void {
    const layers = this.#layers;
    let covered = 0;
    for (let i = 0; i < layers.length; i++) {
      layers[i].advance(seconds);
      if (layers[i].share === 1) covered = i;
    }
    if (covered > 0) layers.splice(0, covered);
  }

  pose(): void {
    const count = this.#layers.length;
    for (let number = 0; number < this.#tracks.length; number++) {
      const track = this.#tracks[number];
      const wasDriven = track.isDriven;
      track.isDriven = this.#drives(number, count);
      if (!track.isDriven && !wasDriven) continue;
      this.#blend(number, count);
      track.write();
    }
  }

  /** Whether any of the oldest `count` layers moves a track. */
  #drives(track: number, count: number): boolean {
    for (let i = 0; i < count; i++) if (this.#layers[i].channels[track]) return true;
    return false;
  }

  #blend(track: number, count: number): Float64Array {
    let value!: Float64Array;
    for (let i = 0; i < count; i++) {
      const { channels, time, share } = this.#layers[i];
      value = this.#tracks[track].blend(channels[track], time, share);
    }
    return value;
  }

  /** Makes one still pose of the two oldest layers. */
  #freezeOldest(): void {
    const channels = this.#tracks.map(({ bone, property }, track): Channel | undefined => {
      if (!this.#drives(track, 2)) return undefined;
      const values = Float32Array.from(this.#blend(track, 2));
      return { bone, property, interpolation: 'step', times: Float32Array.of(0), values, lanes: values.length };
    });
    this.#layers.splice(0, 2, new Layer(channels, 0, 0));
  }

  #trackNumberOf(channel: Channel): number {
    const key = `${channel.property} ${channel.bone}`;
    const number = this.#trackNumbers.get(key) ?? this.#tracks.push(new Track(this.#world, channel)) - 1;
    this.#trackNumbers.set(key, number);
    this.#tracks[number].widen(channel.lanes);
    this.#bindTrack(this.#tracks[number]);
    return number;
  }

  #bindTrack(track: Track): void {
    track.bind(this.#bones.get(track.bone) ?? NO_ENTITY);
  }
}
