import type * as R from '@dimforge/rapier3d-compat';
import { put3 } from '../../engine/math/vector.ts';
import { AT_REST, loadRaw, type RapierModule, type RawVector } from './rapier.ts';

/** Where a ray meets a collider. From inside one, Rapier gives a normal of no length. */
export interface RayHit {
  gone: number;
  readonly normal: Float64Array;
}

/** Casts rays in one room through Rapier's raw sets. Its own methods make two vectors in WASM for each ray, and more for each hit. */
export class RayPort {
  readonly #physics: R.World;
  readonly #from: RawVector;
  readonly #along: RawVector;
  readonly #lanes = new Float32Array(3);

  constructor(rapier: RapierModule, physics: R.World) {
    this.#physics = physics;
    this.#from = rapier.VectorOps.intoRaw(AT_REST);
    this.#along = rapier.VectorOps.intoRaw(AT_REST);
  }

  /** Tells `visit` of each collider whose bounds, as of the last step, the ray meets. It must return false, and not throw. */
  forEachNear(from: Float64Array, along: Float64Array, reach: number, visit: (handle: R.ColliderHandle) => false): void {
    const { broadPhase, narrowPhase, bodies, colliders } = this.#physics;
    loadRaw(from, this.#from);
    loadRaw(along, this.#along);
    broadPhase.raw.castRay(narrowPhase.raw, bodies.raw, colliders.raw, this.#from, this.#along, reach, true, 0, null, null, null, visit);
  }

  castAt({ handle }: R.Collider, from: Float64Array, along: Float64Array, reach: number, out: RayHit): boolean {
    const hit = this.#physics.colliders.raw.coCastRayAndGetNormal(
      handle,
      loadRaw(from, this.#from),
      loadRaw(along, this.#along),
      reach,
      true,
    );
    if (!hit) return false;
    hit.normal(this.#lanes);
    put3(this.#lanes[0], this.#lanes[1], this.#lanes[2], out.normal);
    out.gone = hit.time_of_impact();
    hit.free();
    return true;
  }

  free(): void {
    this.#from.free();
    this.#along.free();
  }
}
