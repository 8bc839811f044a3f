import { Animator, Rig } from '../../components/animation.ts';
import type { Note } from '../../components/memory.ts';
import { Time } from '../../engine/app/time.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { changed, query } from '../../engine/ecs/query.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { bonesByName } from './bones.ts';
import { Playback } from './playback.ts';

/** Only those that are `awake` are visited, so one that is paused or finished costs nothing. */
export const Playbacks = resource('Playbacks', () => ({ byRig: new Map<Entity, Playback>(), awake: new Set<Playback>() }));

const Rerigged = query(changed(Rig));
const Directed = query(Animator, Rig, changed(Animator, Rig));

export function playClips(world: World): void {
  const { byRig, awake } = world.resource(Playbacks);
  for (const entity of world.removed(Animator)) byRig.get(entity)?.stop();
  for (const entity of world.removed(Rig)) {
    byRig.get(entity)?.stop();
    byRig.delete(entity);
  }
  for (const entity of world.query(Rerigged)) byRig.get(entity)?.mixer.bind(bonesByName(world, entity));
  for (const entity of world.query(Directed)) {
    const playback = byRig.get(entity) ?? startPlayback(world, entity);
    playback.obey();
    awake.add(playback);
  }
  const { delta } = world.resource(Time);
  for (const playback of awake) if (!playback.advance(delta)) awake.delete(playback);
}

export function noteRestingPoses(world: World, note: Note): void {
  for (const { mixer } of world.resource(Playbacks).byRig.values()) mixer.noteRest(note);
}

function startPlayback(world: World, rig: Entity): Playback {
  const playback = new Playback(world, rig);
  playback.mixer.bind(bonesByName(world, rig));
  world.resource(Playbacks).byRig.set(rig, playback);
  return playback;
}
