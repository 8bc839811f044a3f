import { vec3d } from 'wgpu-matrix';
import { Footing } from '../../../components/character.ts';
import { Puppet } from '../../../components/net.ts';
import { RigidBody } from '../../../components/physics.ts';
import { ChildOf } from '../../../components/transform.ts';
import type { Entity, EntityHandle } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { vector3 } from '../../../engine/math/vector.ts';
import { readPose } from '../../physics/poses.ts';
import { roomOf } from '../../transform/hierarchy.ts';

/**
 * A platform stands still while steps are run again, so its rider must run them as the platform sees it. Otherwise it would be shown
 * a round trip ahead of its place on it.
 */
export class Ride {
  readonly #world: World;
  /** What the server last had the avatar stand on. It is kept through a jump. */
  #ground: EntityHandle | undefined;

  constructor(world: World) {
    this.#world = world;
  }

  /** Takes the ground's velocity from the avatar, which is first, and from what it holds, for as long as `replay` runs. */
  during(bodies: readonly Entity[], replay: () => void): void {
    const world = this.#world;
    const [avatar] = bodies;
    const room = roomOf(world, avatar);
    const drift = this.#driftOf(avatar);
    const push = (sense: number): void => {
      if (vec3d.length(drift) === 0) return;
      for (const body of bodies.filter((body) => world.has(body, RigidBody) && roomOf(world, body) === room))
        world.set(body, RigidBody, { velocity: vec3d.addScaled([...world.get(body, RigidBody).velocity], drift, sense) });
    };
    push(-1);
    replay();
    push(1);
  }

  #driftOf(avatar: Entity): Float64Array {
    const [world, drift] = [this.#world, vector3()];
    const { isGrounded, ground } = world.has(avatar, Footing) ? world.get(avatar, Footing) : Footing.defaults;
    if (isGrounded) this.#ground = ground ? world.handle(ground) : undefined;
    const trodden = this.#ground?.entity;
    if (!trodden || roomOf(world, trodden) !== roomOf(world, avatar)) return drift;
    for (let mover: Entity | null = trodden; mover; mover = world.target(mover, ChildOf)) {
      if (!world.has(mover, Puppet) || !world.has(mover, RigidBody)) continue;
      const { velocity, angularVelocity } = world.get(mover, RigidBody);
      const arm = vec3d.subtract(readPose(world, avatar).position, readPose(world, mover).position);
      vec3d.add(drift, vec3d.add([...velocity], vec3d.cross([...angularVelocity], arm)), drift);
    }
    return drift;
  }
}
