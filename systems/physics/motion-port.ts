import type * as R from '@dimforge/rapier3d-compat';
import type { Motion } from './copy.ts';
import { AT_REST, loadRaw, type RapierModule, type RawVector } from './rapier.ts';

/**
 * Reads and writes the motion of one room's rigid bodies, through Rapier's raw set of them.
 * A `RigidBody`'s own methods box each number that they read, and allocate inside WASM for each velocity that they write.
 */
export class MotionPort {
  readonly #bodies: R.RigidBodySet['raw'];
  readonly #vector: RawVector;
  readonly #lanes = new Float32Array(4);

  constructor(rapier: RapierModule, physics: R.World) {
    this.#bodies = physics.bodies.raw;
    this.#vector = rapier.VectorOps.intoRaw(AT_REST);
  }

  read(handle: R.RigidBodyHandle, out: Motion): Motion {
    const lanes = this.#lanes;
    this.#bodies.rbTranslation(handle, lanes);
    takeVector(lanes, out.pose.position);
    this.#bodies.rbRotation(handle, lanes);
    takeRotation(lanes, out.pose.rotation);
    this.#bodies.rbLinvel(handle, lanes);
    takeVector(lanes, out.velocity);
    this.#bodies.rbAngvel(handle, lanes);
    takeVector(lanes, out.spin);
    return out;
  }

  writePose(handle: R.RigidBodyHandle, { pose: { position, rotation } }: Motion): void {
    this.#bodies.rbSetTranslation(handle, position[0], position[1], position[2], false);
    this.#bodies.rbSetRotation(handle, rotation[0], rotation[1], rotation[2], rotation[3], false);
  }

  writeVelocities(handle: R.RigidBodyHandle, { velocity, spin }: Motion): void {
    this.#bodies.rbSetLinvel(handle, loadRaw(velocity, this.#vector), false);
    this.#bodies.rbSetAngvel(handle, loadRaw(spin, this.#vector), false);
  }

  free(): void {
    this.#vector.free();
  }
}

function takeVector(lanes: Float32Array, out: Float64Array): void {
  out[0] = lanes[0];
  out[1] = lanes[1];
  out[2] = lanes[2];
}

/** Normalised, since it has been through 32-bit floats. */
function takeRotation(lanes: Float32Array, out: Float64Array): void {
  const length = Math.sqrt(lanes[0] * lanes[0] + lanes[1] * lanes[1] + lanes[2] * lanes[2] + lanes[3] * lanes[3]);
  for (let lane = 0; lane < 4; lane++) out[lane] = lanes[lane] / length;
}
