import { vec3d } from 'wgpu-matrix';
import { LightBudget } from '../../../components/light.ts';
import { Counters } from '../../../components/stats.ts';
import { type Entity, NO_ENTITY } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { deviceResource } from '../../../engine/gpu/device-resource.ts';
import { Openings } from '../../portals/openings.ts';
import { Plan } from '../../portals/plan.ts';
import { Gpu } from '../gpu.ts';
import type { Beam } from '../lights/beam.ts';
import { Beams } from '../lights/plan-beams.ts';
import type { Source } from '../lights/sources.ts';
import { Batches, EVERY_ROOM } from '../meshes/batches.ts';
import { TileChooser } from './choose-tiles.ts';
import { Shadow } from './shadow.ts';
import { Maps } from './shadow-maps.ts';

/** Where each member of shadow.wgsl's `Tile` starts, in words. */
const TILE = { centre: 0, halfWidth: 3, layer: 4, depthScale: 5 } as const;
const TILE_WORDS = 8;

/** A light that has shadows counts as this much nearer than it is, so that two do not trade them back and forth. */
const INCUMBENCY = 0.8;

/** Shares out the layers of the shadow maps: to suns and then to lamps, and among each to those that seem nearest. */
export function planShadows(world: World): void {
  const plan = world.resource(Shadows);
  if (world.resource(Beams).isNew) plan.followBeams();
  plan.shareLayers();
  if (plan.isNew) world.resource(Counters).uploadedBytes += plan.uploadTiles();
}

export class ShadowPlan {
  /** Whether any light's tiles have changed in this frame. */
  isNew = false;
  readonly shadows: Shadow[] = [];
  readonly #world: World;
  readonly #chooser: TileChooser;
  /** A light that is in every room has shadows in each. */
  readonly #bySource = new Map<Source, Map<Entity, Shadow>>();

  constructor(world: World) {
    this.#world = world;
    this.#chooser = new TileChooser(world.resource(Openings));
  }

  of({ source, root }: Beam): Shadow | undefined {
    return this.#bySource.get(source)?.get(this.#placeOf(root));
  }

  followBeams(): void {
    const { beams } = this.#world.resource(Beams);
    for (const shadow of this.shadows) shadow.isWanted = false;
    for (let i = 0; i < beams.count && beams.at(i).hops === 0; i++) {
      if (beams.at(i).source.hasShadows) this.#want(beams.at(i));
    }
    this.#dropUnwanted();
    this.#watchRooms();
  }

  shareLayers(): void {
    const { maxShadowTiles, shadowSize } = this.#world.resource(LightBudget);
    const stats = this.#world.resource(Counters);
    const maps = this.#world.resource(Maps);
    const { wanted } = this.#chooser;
    for (const shadow of this.shadows) shadow.distance = this.#distanceTo(shadow.root) * (shadow.tiles.length > 0 ? INCUMBENCY : 1);
    if (this.shadows.length > 1) this.shadows.sort(sunsThenNearest);
    if (maps.isAtOddsWith(shadowSize, maxShadowTiles)) this.#giveUpLayers();
    this.isNew = this.#world.resource(Beams).isNew;
    stats.shadowTiles = stats.refusedShadows = 0;
    for (const shadow of this.shadows) {
      const left = maxShadowTiles - stats.shadowTiles;
      if (shadow.root.source.isSun) this.#chooser.forSun(shadow.root, this.#world.resource(Plan), left);
      else this.#chooser.forLamp(shadow.root, shadowSize);
      const fits = wanted.count <= left;
      if (shadow.retile(fits ? wanted : null)) this.isNew = true;
      if (!fits) stats.refusedShadows++;
      stats.shadowTiles += shadow.tiles.length;
    }
    // Only now, so that a layer which one light gives up can go to another.
    for (const { tiles } of this.shadows) for (const tile of tiles) if (tile.layer < 0) tile.layer = maps.claim();
    maps.fit(shadowSize, maxShadowTiles);
    stats.shadowBytes = maps.bytes;
  }

  uploadTiles(): number {
    const buffer = this.#world.resource(Gpu).shadowTiles;
    let at = 0;
    for (const shadow of this.shadows) {
      shadow.firstTile = at / TILE_WORDS;
      buffer.reserve(at + shadow.tiles.length * TILE_WORDS);
      for (const { pose, halfWidth, layer, depthScale } of shadow.tiles) {
        buffer.floats.set(pose.position, at + TILE.centre);
        buffer.floats[at + TILE.halfWidth] = halfWidth;
        buffer.words[at + TILE.layer] = layer;
        buffer.floats[at + TILE.depthScale] = depthScale;
        at += TILE_WORDS;
      }
    }
    return buffer.upload(0, at);
  }

  #giveUpLayers(): void {
    for (const shadow of this.shadows) shadow.retile(null);
    this.#world.resource(Maps).empty();
  }

  #placeOf({ source, room }: Beam): Entity {
    return source.room === EVERY_ROOM ? room : NO_ENTITY;
  }

  #want(root: Beam): void {
    let shadow = this.of(root);
    if (!shadow) {
      shadow = new Shadow(this.#world.resource(Maps));
      this.shadows.push(shadow);
      this.#bySource.set(root.source, (this.#bySource.get(root.source) ?? new Map()).set(this.#placeOf(root), shadow));
    }
    shadow.isWanted = true;
    shadow.follow(root);
  }

  #dropUnwanted(): void {
    for (const [source, byPlace] of this.#bySource) {
      for (const [place, shadow] of byPlace) {
        if (shadow.isWanted) continue;
        shadow.retile(null);
        byPlace.delete(place);
        this.shadows.splice(this.shadows.indexOf(shadow), 1);
      }
      if (byPlace.size === 0) this.#bySource.delete(source);
    }
  }

  /** Asks to be told of the casters that move wherever there may be shadows. */
  #watchRooms(): void {
    const { stirred } = this.#world.resource(Batches);
    const { hopsToSight } = this.#world.resource(Beams).rooms;
    for (const room of stirred.keys())
      if (this.shadows.length === 0 || (room !== EVERY_ROOM && !hopsToSight.has(room))) stirred.delete(room);
    if (this.shadows.length > 0 && !stirred.has(EVERY_ROOM)) stirred.set(EVERY_ROOM, []);
    for (const { root } of this.shadows) for (const { room } of root.family) if (!stirred.has(room)) stirred.set(room, []);
  }

  /** A sun is as near as the nearest view of a room that it shines in. */
  #distanceTo({ source, family }: Beam): number {
    let least = Number.MAX_VALUE;
    for (const { room, eye, distance } of this.#world.resource(Plan).views) {
      for (const beam of family) {
        if (beam.room !== (room ?? NO_ENTITY) || distance >= least) continue;
        const toLight = source.isSun ? 0 : vec3d.distance(beam.pose.position, eye.position) / eye.scale;
        least = Math.min(least, Math.max(toLight, distance));
      }
    }
    return least;
  }
}

function sunsThenNearest(a: Shadow, b: Shadow): number {
  return Number(b.root.source.isSun) - Number(a.root.source.isSun) || a.distance - b.distance;
}

export const Shadows = deviceResource('Shadows', (world) => new ShadowPlan(world));
