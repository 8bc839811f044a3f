import { vec3d } from 'wgpu-matrix';
import { type Crossed, Traveler } from '../../components/portal.ts';
import { Gateway, Trigger } from '../../components/wiring.ts';
import { type Entity, NO_ENTITY } from '../../engine/ecs/entity.ts';
import { query } from '../../engine/ecs/query.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { Similarity } from '../../engine/math/similarity.ts';
import { type Journey, Journeys } from '../portals/journey.ts';
import type { Box, Span } from './box.ts';
import { bulkOf } from './bulk.ts';

/** Metres, at a scale of 1. The solver leaves what rests on a surface about this near to it. */
const SKIN = 0.02;

/** The part of a step that a traveler spent in one room. It is all in the coordinates of the room where the step ended. */
export interface Leg {
  readonly path: Path;
  readonly room: Entity;
  /** From this room's coordinates to those. */
  readonly onward: Similarity;
  /** Of the pivot. */
  readonly from: Float64Array;
  readonly to: Float64Array;
  readonly time: Span;
  readonly isLast: boolean;
}

/** Where a traveler went in the latest step. */
export class Path {
  readonly traveler: Entity;
  readonly pivot: Float64Array;
  /** How near counts as touching. */
  readonly skin: number;
  readonly legs: Leg[] = [];
  readonly #world: World;
  #bulk: Box[] | undefined;

  constructor(world: World, { traveler, anchor, room }: Journey, start: Float64Array, crossings: readonly Crossed[]) {
    this.#world = world;
    this.traveler = traveler;
    this.pivot = anchor;
    this.skin = SKIN * world.columns(Traveler).scale[traveler];
    const from = crossings.reduce((point, { through }) => through.point(point), start);
    let onward = new Similarity();
    for (let i = crossings.length; i >= 0; i--) {
      const time = [crossings[i - 1]?.time ?? 0, crossings[i]?.time ?? 1] as const;
      const isLast = i === crossings.length;
      if (!isLast) onward = onward.times(crossings[i].through);
      const ends = { from: vec3d.lerp(from, anchor, time[0]), to: vec3d.lerp(from, anchor, time[1]) };
      this.legs.unshift({ path: this, room: isLast ? room : (crossings[i].from ?? NO_ENTITY), onward, ...ends, time, isLast });
    }
  }

  /** At the end of the step. */
  get bulk(): Box[] {
    this.#bulk ??= bulkOf(this.#world, this.traveler);
    return this.#bulk;
  }
}

/** Where each traveler that has moved was when the step began. */
const Starts = resource('Starts', () => new Map<Journey, { readonly room: Entity; readonly point: Float64Array }>());

const Triggers = query(Trigger);
const Gateways = query(Gateway);

export function hasSensors(world: World): boolean {
  return world.query(Triggers).length + world.query(Gateways).length > 0;
}

/** Runs just before the crossing pass, which moves the anchors up. */
export function noteStarts(world: World): void {
  const starts = world.resource(Starts);
  if (starts.size > 0) starts.clear();
  if (!hasSensors(world)) return;
  for (const journey of world.resource(Journeys).toSweep.items) starts.set(journey, { room: journey.room, point: journey.anchor.slice() });
}

/** The paths of one step, each worked out when it is first asked for. */
export class Paths {
  readonly #world: World;
  readonly #crossings = new Map<Entity, Crossed[]>();
  readonly #paths = new Map<Journey, Path>();
  /** By room, those that moved in it. */
  readonly #movers = new Map<Entity, Set<Journey>>();

  constructor(world: World, crossings: readonly Crossed[]) {
    this.#world = world;
    const { byEntity } = world.resource(Journeys);
    for (const [journey, { room }] of world.resource(Starts)) this.#noteMover(room, journey);
    for (const crossed of crossings) {
      const journey = byEntity.get(crossed.traveler);
      this.#crossings.set(crossed.traveler, [...(this.#crossings.get(crossed.traveler) ?? []), crossed]);
      if (journey) this.#noteMover(crossed.to ?? NO_ENTITY, journey);
    }
  }

  /** Those of the travelers that moved in a room, or of all that were in it. */
  legsIn(room: Entity, evenStill: boolean): Leg[] {
    const journeys = new Set([...(this.#movers.get(room) ?? []), ...(evenStill ? this.#world.resource(Journeys).byRoom.in(room) : [])]);
    return [...journeys].flatMap((journey) => this.#pathOf(journey).legs.filter((leg) => leg.room === room));
  }

  isStirred(room: Entity): boolean {
    return this.#movers.has(room);
  }

  /** Whether it is a traveler in this room that the step has left as it was. */
  restsIn(traveler: Entity, room: Entity): boolean {
    const journey = this.#world.resource(Journeys).byEntity.get(traveler);
    return journey?.room === room && !this.#movers.get(room)?.has(journey);
  }

  #noteMover(room: Entity, journey: Journey): void {
    this.#movers.set(room, (this.#movers.get(room) ?? new Set<Journey>()).add(journey));
  }

  #pathOf(journey: Journey): Path {
    const start = this.#world.resource(Starts).get(journey)?.point ?? journey.anchor;
    const path = this.#paths.get(journey) ?? new Path(this.#world, journey, start, this.#crossings.get(journey.traveler) ?? []);
    this.#paths.set(journey, path);
    return path;
  }
}
