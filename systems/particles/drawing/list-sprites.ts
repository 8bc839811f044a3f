import { type Entity, NO_ENTITY } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { deviceResource } from '../../../engine/gpu/device-resource.ts';
import { heightAbove } from '../../../engine/math/plane.ts';
import { vector3 } from '../../../engine/math/vector.ts';
import { ON_PLANE } from '../../portals/opening.ts';
import { type OpeningIndex, Openings } from '../../portals/openings.ts';
import type { GpuPicture } from '../../render/pictures/pictures.ts';
import { Chamber, type ChamberIndex, Chambers } from '../chambers.ts';
import type { Gate, GateEnd } from '../gate.ts';
import { CAME_BY, LANES, LEAVING, ROOM } from '../pool.ts';
import { ANY_ROOM, Seeing, type Sight } from '../sight.ts';
import { type Swarm, Swarms } from '../swarm.ts';
import { Coats } from './dress-swarms.ts';
import { Painter } from './painter.ts';
import { RADIUS, type SpriteTable } from './sprite-table.ts';
import { SpriteWriter } from './sprite-writer.ts';

/** Sends the GPU a sprite for each particle in a room that is in sight, and one more beyond each aperture that it reaches into. */
export function listSprites(world: World): void {
  const { all } = world.resource(Swarms);
  const { table, sprites } = world.resource(Painter);
  const lister = world.resource(Lister);
  table.restart();
  lister.writer.length = 0;
  for (let i = 0; i < all.length; i++) {
    if (all[i].isAwake && !all[i].isHidden) lister.list(all[i], world.resource(Coats).bySwarm.get(all[i])?.picture);
  }
  sprites.upload(0, lister.writer.length);
}

class SpriteLister {
  readonly writer: SpriteWriter;
  readonly #table: SpriteTable;
  readonly #chambers: ChamberIndex;
  readonly #openings: OpeningIndex;
  readonly #sight: Sight;
  readonly #local = vector3();
  /** The gates that the present sprite reaches into, and which of them has the nearest plane. */
  readonly #reached: Gate[] = [];
  #reachedCount = 0;
  #nearest = 0;
  #picture: GpuPicture | undefined;
  #room = NO_ENTITY;
  #chamber = new Chamber();
  #isSeen = false;

  constructor(world: World) {
    this.writer = new SpriteWriter(world.resource(Painter).sprites);
    this.#table = world.resource(Painter).table;
    this.#chambers = world.resource(Chambers);
    this.#openings = world.resource(Openings);
    this.#sight = world.resource(Seeing);
  }

  list({ pool: { data, count }, recipe, isEverywhere }: Swarm, picture: GpuPicture | undefined): void {
    this.#picture = picture;
    this.writer.begin(recipe, picture !== undefined);
    for (let at = 0; at < count * LANES; at += LANES) {
      const room = isEverywhere ? ANY_ROOM : ((data[at + ROOM] | 0) as Entity);
      if (at === 0 || room !== this.#room) this.#enter(room);
      this.writer.take(data, at);
      this.#reachedCount = 0;
      if (!isEverywhere) this.#findGates(data, at);
      if (this.#isSeen) this.#add(room, this.#reachedCount > 0 ? this.#reached[this.#nearest].entry : null, false);
      for (let i = 0; i < this.#reachedCount; i++) this.#addGhost(data, at, this.#reached[i]);
    }
  }

  #enter(room: Entity): void {
    this.#room = room;
    this.#isSeen = this.#sight.sees(room);
    if (room !== ANY_ROOM) this.#chamber = this.#chambers.of(room);
  }

  #add(room: Entity, cut: GateEnd | null, isGhost: boolean): void {
    const { writer } = this;
    if (!this.#table.isFull) this.#table.add(room, writer.sphere, cut ? writer.writeCut(cut, isGhost) : writer.write(), this.#picture);
  }

  #addGhost(data: Float64Array, at: number, { exit, through }: Gate): void {
    if (!this.#sight.sees(exit.room)) return;
    this.writer.take(data, at);
    this.writer.map(through);
    this.#add(exit.room, exit, true);
  }

  /**
   * As for a traveler, what is behind an aperture that it has just come out of is back at the entry, even if the link is one way,
   * and one that it has come through from behind does not cut it until it has been clear.
   */
  #findGates(data: Float64Array, at: number): void {
    const { gates, gateCount } = this.#chamber;
    const leaving = data[at + LEAVING] | 0;
    const wayBack = data[at + CAME_BY] === NO_ENTITY ? null : this.#wayBack(data, at);
    let isLeaving = wayBack !== null && this.#reaches(wayBack.entry);
    if (wayBack && isLeaving) this.#keep(wayBack);
    for (let i = 0; i < gateCount; i++) {
      const { entry } = gates[i];
      if (!this.#reaches(entry)) continue;
      if (entry.opening.entity === leaving && (wayBack || data[at + CAME_BY] === NO_ENTITY)) isLeaving = true;
      else this.#keep(gates[i]);
    }
    if (!isLeaving) data[at + LEAVING] = data[at + CAME_BY] = NO_ENTITY;
  }

  #wayBack(data: Float64Array, at: number): Gate | null {
    const entry = this.#openings.byEntity.get((data[at + CAME_BY] | 0) as Entity);
    const exit = this.#openings.byEntity.get((data[at + LEAVING] | 0) as Entity);
    return exit?.drawn.room === this.#room && entry?.exitAt('drawn') === exit ? this.#chambers.gate(exit, entry) : null;
  }

  #keep(gate: Gate): void {
    const { sphere } = this.writer;
    const isFirst = this.#reachedCount === 0;
    if (isFirst || heightAbove(gate.entry.plane, sphere) < heightAbove(this.#reached[this.#nearest].entry.plane, sphere)) {
      this.#nearest = this.#reachedCount;
    }
    this.#reached[this.#reachedCount++] = gate;
  }

  /** Whether the sprite's centre is in front of the aperture, and its bounding sphere touches the outline's rectangle. */
  #reaches({ plane, pose, opening }: GateEnd): boolean {
    const { sphere } = this.writer;
    const height = heightAbove(plane, sphere);
    if (height < -ON_PLANE || height >= sphere[RADIUS]) return false;
    const local = pose.localPoint(sphere, this.#local);
    const beside = Math.max(Math.abs(local[0]) - opening.halfWidth, 0);
    const above = Math.max(Math.abs(local[1]) - opening.halfHeight, 0);
    return Math.sqrt(beside * beside + above * above + local[2] * local[2]) * pose.scale < sphere[RADIUS];
  }
}

const Lister = deviceResource('SpriteLister', (world) => new SpriteLister(world));
