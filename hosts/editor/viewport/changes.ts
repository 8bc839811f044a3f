import { PendingWork } from '../../../components/assets.ts';
import { Screen } from '../../../components/camera.ts';
import { Unsaved } from '../../../components/level.ts';
import { Material } from '../../../components/material.ts';
import { Mesh } from '../../../components/mesh.ts';
import { DrawnTransform } from '../../../components/transform.ts';
import { changed, query, without } from '../../../engine/ecs/query.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { Library } from '../../../systems/assets/library.ts';

const Restyled = query(changed(DrawnTransform, Mesh, Material), without(Unsaved));

/** Tells whether a list of things is as it was at the last asking. */
export class Stamp {
  #last: readonly unknown[] = [];

  differs(...now: unknown[]): boolean {
    const last = this.#last;
    this.#last = now;
    return now.length !== last.length || now.some((value, i) => value !== last[i]);
  }
}

/** For a system to ask: whether any of the game's things has moved, changed its look or gone since it last ran. */
export function hasSceneChanged(world: World): boolean {
  return world.query(Restyled).length > 0 || world.removed(DrawnTransform).length > 0;
}

/** What else the picture depends on that no edit announces: its size, the files that arrive, and the pipelines that compile. */
export function circumstancesOf(world: World): unknown[] {
  return [world.resource(Screen), world.resource(Library).deliveries, world.resource(PendingWork).size];
}
