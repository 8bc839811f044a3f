import { Counters } from '../../../components/stats.ts';
import { changed, query } from '../../../engine/ecs/query.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { Gpu } from '../../render/gpu.ts';
import { type Deformation, Deformations, Deformed } from '../deformation.ts';
import { Deformers } from './deformers.ts';
import { DeformPipeline } from './pipeline.ts';
import { PosedMeshes } from './posed-meshes.ts';

const Reshaped = query(changed(Deformed));

/** Rewrites the vertices of each mesh whose pose has changed, all in one compute pass. With none, it encodes nothing. */
export function deformVertices(world: World): void {
  const { device } = world.resource(Gpu);
  const meshes = world.resource(PosedMeshes);
  const stats = world.resource(Counters);
  for (const entity of world.removed(Deformed)) meshes.release(entity);
  let encoder: GPUCommandEncoder | undefined;
  let pass: GPUComputePassEncoder | undefined;
  for (const entity of world.query(Reshaped)) {
    const deformation = world.resource(Deformations).get(entity) as Deformation;
    const mesh = meshes.claim(entity, deformation);
    if (!mesh) continue;
    encoder ??= device.createCommandEncoder({ label: 'deform vertices' });
    pass ??= beginPass(world, encoder);
    stats.uploadedBytes += mesh.deform(pass, deformation);
  }
  pass?.end();
  if (encoder) device.queue.submit([encoder.finish()]);
}

function beginPass(world: World, encoder: GPUCommandEncoder): GPUComputePassEncoder {
  const pass = encoder.beginComputePass({ label: 'deform vertices' });
  pass.setPipeline(world.resource(DeformPipeline));
  world.resource(Counters).passes++;
  return pass;
}

/** Frees the joints and targets whose last mesh has gone, and adds what is left to the renderer's count for the frame. */
export function freeDeformers(world: World): void {
  const deformers = world.resource(Deformers);
  deformers.sweep();
  world.resource(Counters).geometryBytes += deformers.bytes + world.resource(PosedMeshes).bytes;
}
