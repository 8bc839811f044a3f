import { GlobalTransform, Transform } from '../../components/transform.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import type { Pose } from './pose.ts';
import { Propagation } from './propagation.ts';

class GlobalPropagation extends Propagation {
  readonly #poses = this.world.columns(Transform);

  protected override localPose(entity: Entity, out: Pose): Pose {
    return out.read(this.#poses, entity);
  }
}

export const Global = resource('GlobalPropagation', (world) => new GlobalPropagation(world, GlobalTransform));

export function propagateTransforms(world: World): void {
  const propagation = world.resource(Global);
  propagation.invalidateChanges();
  propagation.update();
}
