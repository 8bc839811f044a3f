import type { Entity } from '../../../engine/ecs/entity.ts';
import { resource } from '../../../engine/ecs/resource.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { deviceResource } from '../../../engine/gpu/device-resource.ts';
import { CountedStore, type Shareable } from '../counted-store.ts';
import { type GeometryPages, type Lodging, Pages } from './geometry-pages.ts';
import { unitBox, unitSphere } from './shapes.ts';
import { packVertices, type Triangles } from './vertex-layout.ts';

/** A geometry's vertices and indices. */
export class GpuGeometry implements Shareable {
  readonly key: string;
  readonly bytes: number;
  /** If it can be deformed, they have a buffer to themselves, which a compute shader may read. */
  readonly vertices: Lodging;
  readonly indexCount: number;
  /** Whether it has no colours, and a normal at every vertex. */
  readonly isPlain: boolean;
  readonly #pages: GeometryPages;
  readonly #order: Uint32Array;
  readonly #indices: Lodging;
  #reversed?: Lodging;

  constructor(pages: GeometryPages, geometry: Triangles) {
    const isRigid = !geometry.joints && !geometry.targets?.length;
    const vertices = packVertices(geometry);
    this.#pages = pages;
    this.#order = geometry.indices;
    this.key = geometry.key;
    this.indexCount = geometry.indices.length;
    this.isPlain = !geometry.colors && hasEveryNormal(geometry);
    this.vertices = pages.lodge('vertices', vertices, isRigid);
    this.#indices = pages.lodge('indices', geometry.indices, isRigid);
    this.bytes = vertices.byteLength + geometry.indices.byteLength;
  }

  /** Wound the other way, they draw a mirrored instance or the inside of one, so that neither needs a pipeline of its own. */
  indices(isReversed: boolean): Lodging {
    if (!isReversed) return this.#indices;
    this.#reversed ??= this.#pages.lodge('reversed indices', this.#order.toReversed(), true);
    return this.#reversed;
  }

  destroy(): void {
    for (const lodging of [this.vertices, this.#indices, this.#reversed]) if (lodging) this.#pages.vacate(lodging);
  }
}

function hasEveryNormal({ normals }: Triangles): boolean {
  for (let at = 0; normals && at < normals.length; at += 3) if (!(normals[at] || normals[at + 1] || normals[at + 2])) return false;
  return normals !== undefined;
}

export const Geometries = deviceResource('Geometries', () => new CountedStore<GpuGeometry>());

export const Shapes = resource('Shapes', () => ({ box: unitBox(), sphere: unitSphere() }));

/** Give it back with `Geometries.release`. */
export function claimGeometry(world: World, geometry: Triangles): GpuGeometry {
  return world.resource(Geometries).claim(geometry.key, () => new GpuGeometry(world.resource(Pages), geometry));
}

/** Buffers in the same layout, to be drawn in place of an entity's shared vertices. Whoever writes one marks its `Bounds` as changed. */
export const OwnVertices = deviceResource('OwnVertices', () => new Map<Entity, GPUBuffer>());
