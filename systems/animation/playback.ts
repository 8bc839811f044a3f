import { Animator, ClipFinished, Rig } from '../../components/animation.ts';
import type { Clip } from '../../engine/assets/clip.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import type { Fault } from '../../engine/error.ts';
import { quote, suggest } from '../../engine/suggest.ts';
import { warnAbout } from '../warn-about.ts';
import { Mixer } from './mixer.ts';

const MOST_CLIPS_LISTED = 12;

/** Keeps a rig's mixer and its `Animator` in step: the game's writes go one way, and the time and the end of the clip the other. */
export class Playback {
  readonly mixer: Mixer;
  readonly #world: World;
  readonly #entity: Entity;
  #clip: Clip | null = null;
  #askedFor = '';
  /** What this last wrote to `Animator.time`. Anything else there was set by the game. */
  #toldTime = 0;
  #hasFinished = false;

  constructor(world: World, entity: Entity) {
    this.#world = world;
    this.#entity = entity;
    this.mixer = new Mixer(world);
  }

  /** Takes up whatever the game has written. */
  obey(): void {
    const { clip: name, time, speed, loop, fade } = this.#world.get(this.#entity, Animator);
    const clip = this.#find(name);
    const isSought = time !== this.#toldTime;
    const playing = clip?.key === this.#clip?.key ? this.mixer.latest : undefined;
    const layer = playing ?? this.mixer.play(clip, fade);
    if (isSought) layer.time = time;
    else if (!playing && speed < 0) layer.time = layer.duration;
    if (isSought || !playing) this.#hasFinished = false;
    layer.speed = speed;
    layer.loops = loop;
    this.#clip = clip;
  }

  stop(): void {
    this.mixer.stop();
    this.#clip = null;
    this.#askedFor = '';
    this.#toldTime = 0;
  }

  /** Poses the bones, and returns whether they will move again without a word from the game. */
  advance(seconds: number): boolean {
    const layer = this.mixer.latest;
    if (!layer) return false;
    this.mixer.advance(seconds);
    this.mixer.pose();
    this.#tell(layer.time);
    if (layer.isAtEnd && !this.#hasFinished && this.#clip) this.#world.send(ClipFinished, { entity: this.#entity, clip: this.#clip.name });
    if (layer.speed !== 0) this.#hasFinished = layer.isAtEnd;
    return layer.isMoving;
  }

  #tell(time: number): void {
    const times = this.#world.columns(Animator).time;
    if (times[this.#entity] !== time) this.#world.markChanged(this.#entity, Animator);
    times[this.#entity] = this.#toldTime = time;
  }

  /** A name that the rig does not know leaves the clip that is playing. */
  #find(name: string): Clip | null {
    const isNews = name !== this.#askedFor;
    this.#askedFor = name;
    if (name === '') return null;
    const clips = this.#world.get(this.#entity, Rig).clips.filter((clip) => clip !== null);
    // An accent may be saved as one character or as two.
    const found = clips.find((clip) => clip.name.normalize() === name.normalize());
    if (!found && isNews) warnAbout(this.#world, this.#entity, unknownClip(name, clips));
    return found ?? this.#clip;
  }
}

function unknownClip(name: string, clips: readonly Clip[]): Fault {
  const names = clips.map((clip) => clip.name);
  // Exporters put the armature's name in front, as in "Armature|Walk".
  const likely = suggest(name, names) ?? names.find((known) => known.toLowerCase().includes(name.toLowerCase()));
  const listed = names.slice(0, MOST_CLIPS_LISTED).map(quote).join(', ') + (names.length > MOST_CLIPS_LISTED ? ' and more' : '');
  const choices = names.length > 0 ? `Its clips are ${listed}.` : 'It has no clips: export the model with its animations.';
  const fix = likely ? `Did you mean ${quote(likely)}?` : choices;
  return { code: 'unknown-clip', field: 'Animator.clip', message: `It has no clip called ${quote(name)}.`, fix };
}
