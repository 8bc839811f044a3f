import { Animator, Rig } from '../../../../components/animation.ts';
import { FirstPerson } from '../../../../components/first-person.ts';
import { Figure } from '../../../../components/net.ts';
import type { Entity } from '../../../../engine/ecs/entity.ts';
import type { World } from '../../../../engine/ecs/world.ts';
import type { Bearing } from './bearing.ts';

type Gait = 'idle' | 'walk' | 'run' | 'jump';

/** The share of its walking speed below which an avatar is standing. */
const STANDING = 0.1;
const STAND_INS: Readonly<Record<Gait, Gait | undefined>> = { jump: 'run', run: 'walk', walk: 'idle', idle: undefined };

/** Plays a model's clips by its avatar's bearing. It changes the clip only as the gait changes, so a game can play another meanwhile. */
export class ClipChooser {
  readonly model: Entity;
  #gait: Gait | undefined;
  #playing: { readonly gait: Gait; readonly clip: string } = { gait: 'idle', clip: '' };

  constructor(model: Entity) {
    this.model = model;
  }

  play(world: World, avatar: Entity, bearing: Bearing): void {
    const { model } = this;
    if (!world.has(model, Rig)) {
      this.#gait = undefined;
      return;
    }
    const { speed, runSpeed } = world.columns(FirstPerson);
    const gait = gaitOf(bearing, speed[avatar], runSpeed[avatar]);
    if (gait !== this.#gait || !world.has(model, Animator)) this.#begin(world, avatar, gait);
    const { gait: shown, clip } = this.#playing;
    const animators = world.columns(Animator);
    const usual = shown === 'walk' ? speed[avatar] : shown === 'run' ? runSpeed[avatar] : 0;
    const rate = usual > 0 && animators.clip[model] === clip ? bearing.sense * Math.min(bearing.speed / usual, 3) : undefined;
    if (rate !== undefined && Math.abs(rate - animators.speed[model]) > 0.01) world.set(model, Animator, { speed: rate });
  }

  #begin(world: World, avatar: Entity, gait: Gait): void {
    const names = world.get(this.model, Rig).clips.flatMap((clip) => clip?.name ?? []);
    this.#gait = gait;
    this.#playing = findClip(gait, world.has(avatar, Figure) ? world.get(avatar, Figure) : Figure.defaults, names);
    if (!world.has(this.model, Animator)) world.add(this.model, Animator);
    world.set(this.model, Animator, { clip: this.#playing.clip, speed: 1, loop: this.#playing.gait !== 'jump' });
  }
}

function gaitOf({ speed, airborne }: Bearing, walkSpeed: number, runSpeed: number): Gait {
  if (airborne > 0.5) return 'jump';
  if (speed <= STANDING * walkSpeed) return 'idle';
  return runSpeed > walkSpeed && speed > (walkSpeed + runSpeed) / 2 ? 'run' : 'walk';
}

/** A name that the level gives is used as it is, so that the animation systems warn of a wrong one. */
function findClip(gait: Gait, figure: typeof Figure.defaults, names: readonly string[]): { gait: Gait; clip: string } {
  const [shortest] = names.filter((name) => name.toLowerCase().includes(gait)).sort((a, b) => a.length - b.length);
  const [clip, standIn] = [figure[gait] ?? shortest, STAND_INS[gait]];
  return clip === undefined && standIn ? findClip(standIn, figure, names) : { gait, clip: clip ?? '' };
}
