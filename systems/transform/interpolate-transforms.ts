import { DrawnTransform, StepMotion } from '../../components/transform.ts';
import { Hidden, InEveryRoom } from '../../components/visibility.ts';
import { type Entity, NO_ENTITY } from '../../engine/ecs/entity.ts';
import { changed, query } from '../../engine/ecs/query.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import type { Similarity } from '../../engine/math/similarity.ts';
import { Motions } from './motion.ts';
import type { Pose } from './pose.ts';
import { Propagation } from './propagation.ts';

class DrawnPropagation extends Propagation {
  #displaced = NO_ENTITY;
  #through: Similarity | null = null;
  #room = NO_ENTITY;

  /** Draws a root and its family in another room, mapped by `through`, until the root is next placed. */
  displace(root: Entity, room: Entity, through: Similarity): void {
    this.#displaced = root;
    this.#through = through;
    this.#room = room;
    this.updateFamily(root);
    this.#displaced = NO_ENTITY;
  }

  /** Where the entity is drawn in its parent or its own room, whatever `displace` has done. */
  undisplacedPose(entity: Entity, out: Pose): Pose {
    return this.world.resource(Motions).drawnPose(entity, out);
  }

  protected override localPose(entity: Entity, out: Pose): Pose {
    this.undisplacedPose(entity, out);
    return entity === this.#displaced && this.#through ? out.map(this.#through) : out;
  }

  protected override roomOfRoot(root: Entity): Entity {
    return root === this.#displaced ? this.#room : super.roomOfRoot(root);
  }

  protected override inherit(entity: Entity, parent: Entity): void {
    const { hidden, inEveryRoom } = this.world.columns(DrawnTransform);
    hidden[entity] = this.world.has(entity, Hidden) ? 1 : hidden[parent];
    inEveryRoom[entity] = this.world.has(entity, InEveryRoom) ? 1 : inEveryRoom[parent];
  }
}

export const Drawn = resource('DrawnPropagation', (world) => new DrawnPropagation(world, DrawnTransform));

const Restyled = query(changed(StepMotion, Hidden, InEveryRoom));

export function interpolateTransforms(world: World): void {
  const propagation = world.resource(Drawn);
  propagation.invalidateChanges();
  for (const entity of world.query(Restyled).entities) propagation.invalidate(entity);
  for (const entity of world.removed(Hidden)) propagation.invalidate(entity);
  for (const entity of world.removed(InEveryRoom)) propagation.invalidate(entity);
  for (const entity of world.resource(Motions).moving) propagation.invalidate(entity);
  propagation.update();
}
