import { LightBudget } from '../../../components/light.ts';
import { Counters } from '../../../components/stats.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { deviceResource } from '../../../engine/gpu/device-resource.ts';
import { vector3 } from '../../../engine/math/vector.ts';
import { Pool } from '../../../engine/pool.ts';
import type { Opening } from '../../portals/opening.ts';
import { Openings } from '../../portals/openings.ts';
import { EVERY_ROOM } from '../meshes/batches.ts';
import { Beam } from './beam.ts';
import type { Gate } from './gate.ts';
import { NearbyRooms } from './nearby-rooms.ts';
import { type Source, Sources } from './sources.ts';

/** Follows light through apertures into the rooms in sight. It does so again only when something that it went by has changed. */
export function planBeams(world: World): void {
  const plan = world.resource(Beams);
  plan.isNew = plan.isOutdated();
  if (plan.isNew) plan.trace();
}

/** An aperture that a beam shines into. */
class Spill {
  beam!: Beam;
  entry!: Opening;
  strength = 0;
}

export class BeamPlan {
  /** Whether it was traced in this frame. */
  isNew = false;
  readonly rooms: NearbyRooms;
  /** Fewest hops first. */
  readonly beams = new Pool(() => new Beam());
  readonly #world: World;
  readonly #spills = new Pool(() => new Spill());
  readonly #waiting: Spill[] = [];
  readonly #toSource = vector3();
  #budget?: object;
  #revision = -1;

  constructor(world: World) {
    this.#world = world;
    this.rooms = new NearbyRooms(world);
  }

  isOutdated(): boolean {
    const { changedRooms } = this.#world.resource(Sources);
    let isOutdated = this.rooms.look() || this.#budget !== this.#world.resource(LightBudget);
    isOutdated ||= this.#revision !== this.#world.resource(Openings).revision;
    for (const room of changedRooms) isOutdated ||= room === EVERY_ROOM || this.rooms.hopsToSight.has(room);
    changedRooms.length = 0;
    return isOutdated;
  }

  trace(): void {
    const stats = this.#world.resource(Counters);
    const budget = this.#world.resource(LightBudget);
    this.#budget = budget;
    this.#revision = this.#world.resource(Openings).revision;
    this.rooms.spread(budget.hops);
    this.beams.count = this.#spills.count = stats.beams = 0;
    const { byRoom } = this.#world.resource(Sources);
    for (const room of this.rooms.hopsToSight.keys()) {
      for (const source of byRoom.in(room)) this.#start(source, room);
      for (const source of byRoom.in(EVERY_ROOM)) this.#start(source, room);
    }
    for (let first = 0; first < this.#spills.count; ) {
      const round = this.#strongestFrom(first);
      first = this.#spills.count;
      for (const spill of round) {
        if (stats.beams === budget.maxBeams) break;
        this.#follow(spill);
        stats.beams++;
      }
    }
    stats.refusedBeams = this.#spills.count - stats.beams;
  }

  #start(source: Source, room: Entity): void {
    const spills = this.#spills.count;
    const beam = this.#enlist(this.beams.add().start(source, room));
    if (source.crossesPortals) this.#meetApertures(beam);
    if (this.rooms.hopsToSight.get(room) !== 0 && this.#spills.count === spills) this.beams.count--;
  }

  #follow({ beam: parent, entry }: Spill): void {
    const beam = this.#enlist(this.beams.add().pass(parent, entry, entry.exitAt('drawn') as Opening));
    this.#meetApertures(beam);
    beam.inherit(parent);
  }

  #enlist(beam: Beam): Beam {
    beam.index = this.beams.count - 1;
    beam.root.family.push(beam);
    return beam;
  }

  /** An aperture stops light from behind too: what stands before it sees the far room there, and not the lamp. */
  #meetApertures(beam: Beam): void {
    const hopsLeft = this.#world.resource(LightBudget).hops - beam.hops;
    for (const entry of this.#world.resource(Openings).drawn.in(beam.room)) {
      const exit = entry.exitAt('drawn');
      if (!exit) continue;
      const gate = beam.gates.add().fit(entry, beam.hops, false);
      if (!beam.meets(gate)) {
        beam.gates.count--;
        continue;
      }
      if (beam.startsInFrontOf(gate)) gate.wall = entry;
      if ((this.rooms.hopsToSight.get(exit.drawn.room) ?? Infinity) < hopsLeft) this.#spill(beam, entry, gate);
    }
  }

  /** Its strength is about the illuminance at the gate, which no link's scale changes. */
  #spill(beam: Beam, entry: Opening, gate: Gate): void {
    const { color, isSun } = beam.source;
    const toSource = beam.toSource(gate, this.#toSource);
    if (toSource[2] < 0) return;
    const squared = toSource[0] ** 2 + toSource[1] ** 2 + toSource[2] ** 2;
    const spill = this.#spills.add();
    spill.beam = beam;
    spill.entry = entry;
    spill.strength = (color[0] + color[1] + color[2]) * (isSun ? 1 : beam.pose.scale ** 2 / (squared + gate.halfSpan ** 2));
  }

  #strongestFrom(first: number): readonly Spill[] {
    this.#waiting.length = 0;
    for (let i = first; i < this.#spills.count; i++) this.#waiting.push(this.#spills.at(i));
    return this.#waiting.sort(strongestFirst);
  }
}

function strongestFirst(a: Spill, b: Spill): number {
  return b.strength - a.strength;
}

export const Beams = deviceResource('Beams', (world) => new BeamPlan(world));
