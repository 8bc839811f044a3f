import { NO_ENTITY } from '../../engine/ecs/entity.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { touches } from '../../engine/math/plane.ts';
import { length3 } from '../../engine/math/vector.ts';
import { Plan } from '../portals/plan.ts';
import type { PlannedView } from '../portals/planned-view.ts';
import { type Backing, BackingFinder } from './meshes/backings.ts';
import { type Batch, Batches, EVERY_ROOM, RADIUS, SPHERE_LANES } from './meshes/batches.ts';
import { Instances } from './meshes/instance-table.ts';
import { type SurvivorList, Survivors } from './survivors.ts';
import { Panes, TranslucentSources } from './translucents.ts';
import { OVERLAP } from './view-depth.ts';
import { Draws, type ViewDraws } from './view-draws.ts';

/** Lists what each view draws: the instances of its own room that touch its clip volume. */
export function cullViews(world: World): void {
  const batches = world.resource(Batches);
  const culler = world.resource(Culler);
  for (const view of world.resource(Plan).views) {
    const draws = world.resource(Draws).of(view);
    draws.backings.length = draws.opaque.length = draws.blended.length = 0;
    culler.finder.lookFrom(view);
    for (const batch of batches.in(view.room ?? NO_ENTITY)) culler.cull(batch, view, draws);
    for (const batch of batches.in(EVERY_ROOM)) culler.cull(batch, view, draws);
    for (const source of world.resource(TranslucentSources)) source(view, culler.panes);
    culler.listBackings(draws.backings);
    culler.sortBlended(draws.blended);
  }
}

class ViewCuller {
  readonly finder: BackingFinder;
  readonly panes = new Panes();
  readonly #survivors: SurvivorList;

  constructor(survivors: SurvivorList, finder: BackingFinder) {
    this.finder = finder;
    this.#survivors = survivors;
  }

  cull(batch: Batch, { volume, eye }: PlannedView, draws: ViewDraws): void {
    const { slots, spheres } = batch;
    const first = this.#survivors.makeRoom(slots.length);
    const margin = OVERLAP * eye.scale;
    for (let i = 0, at = 0; i < slots.length; i++, at += SPHERE_LANES) {
      if (!touches(volume, spheres[at], spheres[at + 1], spheres[at + 2], spheres[at + RADIUS] + margin)) continue;
      const slot = slots[i];
      if (batch.outfit.alphaMode === 'blend') {
        this.panes.add(batch, distanceFrom(eye.position, spheres, at), slot);
        continue;
      }
      const backing = this.finder.find(batch, slot, spheres[at], spheres[at + 1], spheres[at + 2], spheres[at + RADIUS]);
      if (backing) draws.backings.push(backing);
      else this.#survivors.add(slot);
    }
    draws.opaque.add(batch, first, this.#survivors.count - first);
  }

  listBackings(backings: readonly Backing[]): void {
    this.#survivors.makeRoom(backings.length);
    for (const backing of backings) backing.first = this.#survivors.add(backing.slot);
  }

  /** Farthest first. Neighbours in that order which look alike still share a draw. */
  sortBlended(list: ViewDraws['blended']): void {
    const { panes } = this;
    this.#survivors.makeRoom(panes.count);
    panes.sort();
    for (let i = 0; i < panes.count; i++) {
      const { subject, item } = panes.at(i);
      list.add(subject, 'draw' in subject ? item : this.#survivors.add(item), 1);
    }
    panes.count = 0;
  }
}

function distanceFrom(point: Float64Array, spheres: readonly number[], at: number): number {
  return length3(spheres[at] - point[0], spheres[at + 1] - point[1], spheres[at + 2] - point[2]);
}

const Culler = resource('ViewCuller', (world) => new ViewCuller(world.resource(Survivors), new BackingFinder(world.resource(Instances))));
