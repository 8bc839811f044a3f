import { NO_ENTITY } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { deviceResource } from '../../engine/gpu/device-resource.ts';
import { touches } from '../../engine/math/plane.ts';
import { length3 } from '../../engine/math/vector.ts';
import { Plan } from '../portals/plan.ts';
import type { PlannedView } from '../portals/planned-view.ts';
import { BackingFinder } from './meshes/backings.ts';
import { type Batch, Batches, BUNCH_SIZE, EVERY_ROOM } from './meshes/batches.ts';
import { type Bunch, RADIUS, SPHERE_LANES } from './meshes/bunch.ts';
import { Instances } from './meshes/instance-table.ts';
import { type SurvivorList, Survivors } from './survivors.ts';
import { Panes, TranslucentSources } from './translucents.ts';
import { OVERLAP } from './view-depth.ts';
import { Draws, type ViewDraws } from './view-draws.ts';

/** Lists what each view draws: the instances of its own room that touch its clip volume. */
export function cullViews(world: World): void {
  const batches = world.resource(Batches);
  const culler = world.resource(Culler);
  const sources = world.resource(TranslucentSources);
  culler.frame++;
  for (const view of world.resource(Plan).views) {
    culler.begin(view, world.resource(Draws).of(view));
    for (const batch of batches.in(view.room ?? NO_ENTITY)) culler.cull(batch);
    for (const batch of batches.in(EVERY_ROOM)) culler.cull(batch);
    for (const source of sources) source(view, culler.panes);
    culler.finish();
    world.resource(Draws).of(view).isFollowed = isFollowed(world, view);
  }
}

/** Its parent has been culled before it. */
function isFollowed(world: World, view: PlannedView): boolean {
  if (!view.parent) return false;
  const outer = world.resource(Draws).of(view.parent);
  return world.resource(Draws).of(view).isVeiled || view !== view.parent.children.at(-1) || outer.blended.count > 0 || outer.isFollowed;
}

class ViewCuller {
  frame = 0;
  readonly panes = new Panes();
  readonly #finder: BackingFinder;
  readonly #survivors: SurvivorList;
  #view!: PlannedView;
  #draws!: ViewDraws;
  #margin = 0;

  constructor(survivors: SurvivorList, finder: BackingFinder) {
    this.#finder = finder;
    this.#survivors = survivors;
  }

  begin(view: PlannedView, draws: ViewDraws): void {
    this.#view = view;
    this.#draws = draws;
    this.#margin = OVERLAP * view.eye.scale;
    this.#finder.lookFrom(view);
    draws.backings.length = draws.opaque.count = draws.blended.count = 0;
  }

  cull(batch: Batch): void {
    const { length } = batch.slots;
    const isBunched = length > BUNCH_SIZE;
    const share = isBunched ? this.#shareOf(batch, batch.fitBunches()) : 'some';
    if (share === 'all') this.#draws.opaque.addRun(batch, this.#listWhole(batch), length);
    if (share !== 'some') return;
    const first = this.#survivors.makeRoom(length);
    for (let start = 0; start < length; start += BUNCH_SIZE) {
      const end = Math.min(start + BUNCH_SIZE, length);
      const shareHere = isBunched ? this.#shareOf(batch, batch.bunches[start / BUNCH_SIZE]) : 'some';
      if (shareHere === 'all') this.#survivors.addRun(batch.slots, start, end);
      if (shareHere === 'some') this.#cullEach(batch, start, end);
    }
    this.#draws.opaque.addRun(batch, first, this.#survivors.count - first);
  }

  /** Lists the backings, and then the glass, farthest first. Neighbours in that order which look alike still share a draw. */
  finish(): void {
    const { panes } = this;
    const { backings, blended } = this.#draws;
    this.#survivors.makeRoom(backings.length + panes.count);
    for (const backing of backings) backing.first = this.#survivors.add(backing.slot);
    panes.sort();
    for (let i = 0; i < panes.count; i++) {
      const { subject, item } = panes.at(i);
      blended.addRun(subject, 'draw' in subject ? item : this.#survivors.add(item), 1);
    }
    panes.clear();
  }

  /** How much of a bunch is to be drawn as plain opaque instances. */
  #shareOf({ outfit }: Batch, bunch: Bunch): 'all' | 'some' | 'none' {
    const share = bunch.touching(this.#view);
    return share === 'all' && (outfit.alphaMode === 'blend' || this.#finder.mayFindIn(bunch)) ? 'some' : share;
  }

  /** All the views that see the whole of a batch share one list of it. */
  #listWhole(batch: Batch): number {
    if (batch.listedIn === this.frame) return batch.listedAt;
    batch.listedIn = this.frame;
    batch.listedAt = this.#survivors.makeRoom(batch.slots.length);
    this.#survivors.addRun(batch.slots, 0, batch.slots.length);
    return batch.listedAt;
  }

  #cullEach(batch: Batch, start: number, end: number): void {
    const { slots, spheres } = batch;
    const { volume, eye } = this.#view;
    for (let i = start, at = start * SPHERE_LANES; i < end; i++, at += SPHERE_LANES) {
      if (!touches(volume, spheres[at], spheres[at + 1], spheres[at + 2], spheres[at + RADIUS] + this.#margin)) continue;
      if (batch.outfit.alphaMode === 'blend') {
        this.panes.add(batch, distanceFrom(eye.position, spheres, at), slots[i]);
        continue;
      }
      const backing = this.#finder.find(batch, i);
      if (backing) this.#draws.backings.push(backing);
      else this.#survivors.add(slots[i]);
    }
  }
}

function distanceFrom(point: Float64Array, spheres: readonly number[], at: number): number {
  return length3(spheres[at] - point[0], spheres[at + 1] - point[1], spheres[at + 2] - point[2]);
}

const Culler = deviceResource(
  'ViewCuller',
  (world) => new ViewCuller(world.resource(Survivors), new BackingFinder(world.resource(Instances))),
);
