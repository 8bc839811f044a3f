import { AssetFailed, assetOf } from '../../components/assets.ts';
import { Sound, SoundEnded } from '../../components/audio.ts';
import { Time } from '../../engine/app/time.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { changed, query } from '../../engine/ecs/query.ts';
import type { World } from '../../engine/ecs/world.ts';
import { Library } from '../assets/library.ts';
import { Source, type SourceIndex, Sources } from './sources.ts';

const Sounds = query(Sound);
const Written = query(changed(Sound));

/** Keeps a `Source` in step with each `Sound`. */
export function trackSounds(world: World): void {
  const sources = world.resource(Sources);
  for (const entity of world.removed(Sound)) {
    const source = sources.byEntity.get(entity);
    if (source) sources.stop(source);
    sources.byEntity.delete(entity);
    sources.areClipsStale = true;
  }
  for (const entity of world.query(Written).entities) review(world, sources, entity);
}

function review(world: World, sources: SourceIndex, entity: Entity): void {
  const { src, time, playing } = world.columns(Sound);
  const source = sources.byEntity.get(entity) ?? new Source(entity);
  const clip = assetOf(world, src[entity]);
  sources.byEntity.set(entity, source);
  if (source.src && src[entity] !== source.src && time[entity] === source.time) time[entity] = 0;
  if (!playing[entity] || clip?.key !== source.clip?.key || time[entity] !== source.time) sources.stop(source);
  if (clip !== source.clip) sources.areClipsStale = true;
  source.src = src[entity];
  source.clip = clip;
  source.time = time[entity];
  source.isStale = true;
  if (clip && playing[entity] && !sources.playing.has(source)) sources.waiting.add(source);
}

/** No time passes in a pause or in the frames of loading, and nothing should be heard of a level that is not yet on the screen. */
export function startSounds(world: World): void {
  const sources = world.resource(Sources);
  if (sources.waiting.size > 0 && world.resource(Time).delta > 0) for (const source of sources.waiting) sources.start(source);
}

export function advanceSounds(world: World): void {
  const sources = world.resource(Sources);
  const { delta } = world.resource(Time);
  const { time, rate, loop } = world.columns(Sound);
  if (sources.playing.size === 0) return;
  for (const source of sources.playing) {
    const { entity, clip } = source;
    const reached = time[entity] + delta * rate[entity];
    // Not marked as a change, or the asset library would look at every playing sound in every frame.
    if (clip && (loop[entity] || reached < clip.duration)) time[entity] = source.time = reached % clip.duration;
    else finish(world, sources, source);
  }
}

function finish(world: World, sources: SourceIndex, source: Source): void {
  const { entity } = source;
  sources.stop(source);
  sources.ended.push(source.id);
  if (!world.has(entity, Sound)) return;
  if (world.get(entity, Sound).despawnWhenDone) world.despawn(entity);
  else world.set(entity, Sound, { playing: false, time: 0 });
  world.send(SoundEnded, { entity });
}

/** A one-shot whose file is at fault would otherwise wait for ever. */
export function despawnFailedSounds(world: World): void {
  const written = world.query(Written);
  const { src, despawnWhenDone } = world.columns(Sound);
  const suspects = world.read(AssetFailed).length > 0 ? world.query(Sounds) : written;
  if (suspects.length === 0) return;
  for (const entity of suspects) {
    const path = src[entity];
    if (despawnWhenDone[entity] && typeof path === 'string' && world.resource(Library).find('audio', path)?.error) world.despawn(entity);
  }
}
