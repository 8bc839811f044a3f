import { quatd, vec3d } from 'wgpu-matrix';
import { Eye } from '../../components/camera.ts';
import { Traveler } from '../../components/portal.ts';
import { DrawnTransform } from '../../components/transform.ts';
import { readVector } from '../../engine/ecs/column.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { MATRIX_LANES } from '../../engine/math/matrix.ts';
import { type Similarity, takeSimilarity } from '../../engine/math/similarity.ts';
import { identityRotation, vector3 } from '../../engine/math/vector.ts';
import { rootOf } from '../transform/hierarchy.ts';
import { type Journey, Journeys } from './journey.ts';
import type { Opening } from './opening.ts';
import { Openings } from './openings.ts';
import { type Router, Sweep } from './sweep.ts';

/** Finds where a camera sees from. A traveler's eye may be through an aperture before its pivot is, or after. */
class EyeLocator implements Router {
  readonly #world: World;
  readonly #sweep: Sweep;
  readonly #matrix = new Float64Array(MATRIX_LANES);
  readonly #position = vector3();
  readonly #rotation = identityRotation();
  #journey!: Journey;

  constructor(world: World) {
    this.#world = world;
    this.#sweep = new Sweep(world.resource(Openings), 'drawn', 'drawn');
  }

  route(opening: Opening): Opening | null {
    return this.#journey.beyond(opening, 'drawn');
  }

  /** Writes the eye's pose to `out`, and returns the room that it is in. */
  locate(camera: Entity, out: Similarity): Entity {
    const drawn = this.#world.columns(DrawnTransform);
    const offset = this.#world.columns(Eye);
    const matrix = readVector(drawn.matrix, camera, this.#matrix);
    const position = vec3d.transformMat4(readVector(offset.position, camera, this.#position), matrix, this.#position);
    takeSimilarity(matrix, out).position.set(position);
    quatd.multiply(out.rotation, readVector(offset.rotation, camera, this.#rotation), out.rotation);
    return this.carry(camera, out);
  }

  /** Takes a pose through any aperture between it and the pivot of the entity's traveler, at that one's scale. Returns its room. */
  carry(entity: Entity, out: Similarity): Entity {
    out.scale = 1;
    const journey = this.#world.resource(Journeys).byEntity.get(rootOf(this.#world, entity));
    if (!journey) return this.#world.columns(DrawnTransform).room[entity];
    this.#journey = journey;
    out.scale = this.#world.columns(Traveler).scale[journey.traveler] * journey.drawnScale;
    const { through, room } = this.#sweep.begin(journey.drawnRoom, journey.drawnPivot, out.position).finish(this);
    through.times(out, out);
    return room;
  }
}

export const Eyes = resource('Eyes', (world) => new EyeLocator(world));
