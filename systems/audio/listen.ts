import { vec3d, vec4d } from 'wgpu-matrix';
import { Listener, Sound, SoundBudget } from '../../components/audio.ts';
import { Traveler } from '../../components/portal.ts';
import { DrawnTransform } from '../../components/transform.ts';
import { ViewTree } from '../../components/view.ts';
import { type Entity, NO_ENTITY } from '../../engine/ecs/entity.ts';
import { changed, query } from '../../engine/ecs/query.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { Similarity } from '../../engine/math/similarity.ts';
import { empty } from '../../engine/pool.ts';
import { Eyes } from '../portals/locate-eye.ts';
import { Openings } from '../portals/openings.ts';
import { Hearing } from './hearing.ts';
import { type Source, type SourceIndex, Sources } from './sources.ts';
import { Ways } from './ways.ts';

const Listeners = query(Listener);
const Moved = query(Sound, changed(DrawnTransform, Traveler));

/** The ways out from the listener, and what they were found for. */
class Earshot {
  readonly hearing: Hearing;
  readonly #world: World;
  readonly #ways: Ways;
  readonly #ear = new Similarity();
  /** `undefined` while there is nobody to hear. */
  #room: Entity | undefined;
  #revision = -1;
  #budget: object | undefined;

  constructor(world: World) {
    this.#world = world;
    this.#ways = new Ways(world.resource(Openings));
    this.hearing = new Hearing(world, this.#ways);
  }

  /** Returns whether anything has changed. */
  update(): boolean {
    const ways = this.#ways;
    const room = locateListener(this.#world, this.#ear);
    const { revision } = this.#world.resource(Openings);
    const budget = this.#world.resource(SoundBudget);
    if (room === this.#room && revision === this.#revision && budget === this.#budget && isSamePose(this.#ear, ways.ear)) return false;
    if (revision !== this.#revision) ways.forgetDoorways();
    this.#room = room;
    this.#revision = revision;
    this.#budget = budget;
    this.#ear.copy(ways.ear);
    if (room === undefined) ways.found.count = 0;
    else ways.explore(room, budget.maxHops, budget.maxWays);
    return true;
  }
}

const Earshots = resource('Earshot', (world) => new Earshot(world));

/** Listens again to each sound that has changed or moved, or to all if the listener or an aperture has. */
export function listen(world: World): void {
  const sources = world.resource(Sources);
  for (const entity of world.query(Moved).entities) (sources.byEntity.get(entity) as Source).isStale = true;
  if (sources.playing.size > 0) hearAgain(sources, world.resource(Earshots));
  if (!sources.isMixStale) return;
  const { heard, playing } = sources;
  empty(heard);
  for (const source of playing) if (source.gain > 0) heard.push(source);
  heard.sort(loudestFirst);
  heard.length = Math.min(heard.length, world.resource(SoundBudget).maxVoices);
}

function hearAgain(sources: SourceIndex, earshot: Earshot): void {
  const isAllStale = earshot.update();
  for (const source of sources.playing) {
    if (!isAllStale && !source.isStale) continue;
    const wasHeard = source.gain > 0;
    earshot.hearing.hear(source);
    source.isStale = false;
    if (wasHeard || source.gain > 0) sources.isMixStale = true;
  }
}

function locateListener(world: World, out: Similarity): Entity | undefined {
  let first: Entity | undefined;
  for (const listener of world.query(Listeners).entities) if (!first || listener < first) first = listener;
  if (first) return world.resource(Eyes).locate(first, out);
  const view = world.resource(ViewTree).roots.at(0);
  view?.eye.copy(out);
  return view && (view.room ?? NO_ENTITY);
}

function isSamePose(a: Similarity, b: Similarity): boolean {
  return a.scale === b.scale && vec3d.equals(a.position, b.position) && vec4d.equals(a.rotation, b.rotation);
}

function loudestFirst(a: Source, b: Source): number {
  return b.gain - a.gain;
}
