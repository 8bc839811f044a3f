import { vec3d } from 'wgpu-matrix';
import { Rim } from '../../components/rim.ts';
import { Counters } from '../../components/stats.ts';
import { NO_ENTITY } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { touches } from '../../engine/math/plane.ts';
import { vector3 } from '../../engine/math/vector.ts';
import type { PlannedView } from '../portals/planned-view.ts';
import { Encoding } from '../render/drawing.ts';
import type { Panes, Translucent } from '../render/translucents.ts';
import { Rims } from './rim-table.ts';

/** Finds the rims that a view shows, and draws them in their turn among its glass. */
export class RimPainter implements Translucent {
  readonly #world: World;
  readonly #pipeline: GPURenderPipeline;
  readonly #eye = vector3();

  constructor(world: World, pipeline: GPURenderPipeline) {
    this.#world = world;
    this.#pipeline = pipeline;
  }

  list(view: PlannedView, panes: Panes): void {
    const rims = this.#world.resource(Rims).byRoom.in(view.room ?? NO_ENTITY);
    if (rims.size === 0) return;
    const { whileShut } = this.#world.columns(Rim);
    for (const { opening, radius, slot } of rims) {
      if (opening.entity === view.exit || !(whileShut[opening.entity] || opening.exitAt('drawn'))) continue;
      const { pose } = opening.drawn;
      if (!touches(view.volume, pose.position[0], pose.position[1], pose.position[2], radius)) continue;
      if (pose.localPoint(view.eye.position, this.#eye)[2] > 0) panes.add(this, vec3d.distance(pose.position, view.eye.position), slot);
    }
  }

  draw(first: number, count: number): void {
    const { pass } = this.#world.resource(Encoding);
    const { instances, bySlot } = this.#world.resource(Rims);
    pass.setPipeline(this.#pipeline);
    pass.setVertexBuffer(0, instances.buffer);
    for (let slot = first; slot < first + count; slot++) pass.draw(2 * (bySlot[slot].sides + 1), 1, 0, slot);
    this.#world.resource(Counters).drawCalls += count;
  }
}
