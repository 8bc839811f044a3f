import type { Entity } from '../../engine/ecs/entity.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { Body } from './body.ts';
import type { Solid } from './solid.ts';

/** Every body and solid in a world, and which of them need attention. */
export class SimulationIndex {
  readonly bodies = new Map<Entity, Body>();
  readonly solids = new Map<Entity, Solid>();
  /** For each collider of a body, that body's entity. */
  readonly owners = new Map<Entity, Entity>();
  readonly awake = new Set<Body>();
  /** Each has the stamp of when it became so. */
  readonly engaged = new Map<Body, number>();
  /** Entities with a `RigidBody` that has been written to or moved, and not yet read. They may since have gone. */
  readonly edited = new Set<Entity>();
  /** Put somewhere, or had an aperture change beside them, since their sheets were last found. */
  readonly disturbed = new Set<Body>();
  /** Entities whose bodies have gained or lost a copy, so that their joints must be tied again. */
  readonly recopied = new Set<Entity>();
  /** Those that the coming step moves. */
  readonly gliding = new Set<Solid>();
  #stamp = 0;

  nextStamp(): number {
    return ++this.#stamp;
  }

  wake(body: Body): void {
    this.awake.add(body);
    body.isAwake = true;
    for (const copy of body.copies) {
      copy.rigid.wakeUp();
      copy.space.stir();
      copy.noteMotion();
    }
  }

  disturb(body: Body): void {
    this.wake(body);
    this.disturbed.add(body);
  }

  removeBody(entity: Entity): void {
    const body = this.bodies.get(entity);
    if (!body) return;
    for (const copy of body.copies) copy.remove();
    for (const part of body.build.parts) if (this.owners.get(part.entity) === entity) this.owners.delete(part.entity);
    for (const set of [this.awake, this.engaged, this.disturbed]) set.delete(body);
    this.bodies.delete(entity);
    this.recopied.add(entity);
  }

  removeSolid(entity: Entity): void {
    const solid = this.solids.get(entity);
    if (!solid) return;
    solid.remove();
    this.gliding.delete(solid);
    this.solids.delete(entity);
  }
}

export const Simulation = resource('Simulation', () => new SimulationIndex());
