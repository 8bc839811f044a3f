import { Bounds } from '../../../components/mesh.ts';
import type { Geometry } from '../../../engine/assets/geometry.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { deviceResource } from '../../../engine/gpu/device-resource.ts';
import { Gpu } from '../../render/gpu.ts';
import { OwnVertices } from '../../render/meshes/geometry.ts';
import { VERTEX_WORDS } from '../../render/meshes/vertex-layout.ts';
import { warnAbout } from '../../warn-about.ts';
import type { Deformation } from '../deformation.ts';
import { layoutOf } from './deformers.ts';
import { WORKGROUP_SIZE } from './pipeline.ts';
import { PosedMesh } from './posed-mesh.ts';

/** Gives each deformed mesh its own vertices, and has the renderer draw those. */
class PosedMeshTable {
  bytes = 0;
  readonly #world: World;
  readonly #meshes = new Map<Entity, PosedMesh>();
  readonly #refused = new WeakSet<Deformation>();

  constructor(world: World) {
    this.#world = world;
  }

  /** `null`, with one warning, for a mesh that is too large for this GPU. */
  claim(entity: Entity, deformation: Deformation): PosedMesh | null {
    const former = this.#meshes.get(entity);
    if (former?.fits(deformation)) return former;
    this.release(entity);
    if (this.#refuses(entity, deformation)) return null;
    const mesh = new PosedMesh(this.#world, deformation);
    this.#meshes.set(entity, mesh);
    this.bytes += mesh.bytes;
    this.#world.resource(OwnVertices).set(entity, mesh.vertices);
    this.#world.markChanged(entity, Bounds);
    return mesh;
  }

  release(entity: Entity): void {
    const mesh = this.#meshes.get(entity);
    if (!mesh) return;
    mesh.destroy();
    this.#meshes.delete(entity);
    this.bytes -= mesh.bytes;
    this.#world.resource(OwnVertices).delete(entity);
    if (this.#world.has(entity, Bounds)) this.#world.markChanged(entity, Bounds);
  }

  #refuses(entity: Entity, deformation: Deformation): boolean {
    if (this.#refused.has(deformation)) return true;
    const { geometry } = deformation;
    if (isWithin(this.#world.resource(Gpu).device.limits, geometry)) return false;
    this.#refused.add(deformation);
    const size = `${geometry.positions.length / 3} vertices and ${geometry.targets.length} morph targets`;
    const message = `Its ${size} are more than this GPU can deform, so it is drawn at rest.`;
    warnAbout(this.#world, entity, { code: 'mesh-too-large', field: 'Mesh', message, fix: 'Split it, or give it fewer targets.' });
    return true;
  }
}

function isWithin(limits: GPUSupportedLimits, geometry: Geometry): boolean {
  const { vertexCount, words } = layoutOf(geometry);
  const bytes = Math.max(words, vertexCount * VERTEX_WORDS) * Float32Array.BYTES_PER_ELEMENT;
  const mostBytes = Math.min(limits.maxStorageBufferBindingSize, limits.maxBufferSize);
  return bytes <= mostBytes && vertexCount <= limits.maxComputeWorkgroupsPerDimension * WORKGROUP_SIZE;
}

export const PosedMeshes = deviceResource('PosedMeshes', (world) => new PosedMeshTable(world));
