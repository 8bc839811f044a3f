import type * as R from '@dimforge/rapier3d-compat';
import { quatd } from 'wgpu-matrix';
import type { Motion } from './copy.ts';
import { AT_REST, type RapierModule } from './rapier.ts';

/**
 * Reads and writes the motion of one room's rigid bodies, through Rapier's raw set of them.
 * A `RigidBody`'s own methods box each number that they read, and allocate inside WASM for each velocity that they write.
 */
export class MotionPort {
  readonly #bodies: R.RigidBodySet['raw'];
  readonly #vector: ReturnType<typeof R.VectorOps.intoRaw>;
  readonly #lanes = new Float32Array(4);

  constructor(rapier: RapierModule, physics: R.World) {
    this.#bodies = physics.bodies.raw;
    this.#vector = rapier.VectorOps.intoRaw(AT_REST);
  }

  read(handle: R.RigidBodyHandle, out: Motion): Motion {
    const { position, rotation } = out.pose;
    this.#bodies.rbTranslation(handle, this.#lanes);
    this.#take(position);
    this.#bodies.rbRotation(handle, this.#lanes);
    // It has been through 32-bit floats.
    quatd.normalize(this.#take(rotation), rotation);
    this.#bodies.rbLinvel(handle, this.#lanes);
    this.#take(out.velocity);
    this.#bodies.rbAngvel(handle, this.#lanes);
    this.#take(out.spin);
    return out;
  }

  writePose(handle: R.RigidBodyHandle, { pose: { position, rotation } }: Motion): void {
    this.#bodies.rbSetTranslation(handle, position[0], position[1], position[2], false);
    this.#bodies.rbSetRotation(handle, rotation[0], rotation[1], rotation[2], rotation[3], false);
  }

  writeVelocities(handle: R.RigidBodyHandle, { velocity, spin }: Motion): void {
    this.#load(velocity);
    this.#bodies.rbSetLinvel(handle, this.#vector, false);
    this.#load(spin);
    this.#bodies.rbSetAngvel(handle, this.#vector, false);
  }

  free(): void {
    this.#vector.free();
  }

  #take(out: Float64Array): Float64Array {
    for (let lane = 0; lane < out.length; lane++) out[lane] = this.#lanes[lane];
    return out;
  }

  #load(vector: Float64Array): void {
    this.#vector.x = vector[0];
    this.#vector.y = vector[1];
    this.#vector.z = vector[2];
  }
}
