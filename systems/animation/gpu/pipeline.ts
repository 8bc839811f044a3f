import { deviceResource } from '../../../engine/gpu/device-resource.ts';
import { VERTEX, VERTEX_WORDS } from '../../render/meshes/vertex-layout.ts';
import code from './deform.wgsl';

export const WORKGROUP_SIZE = 64;

export const DeformPipeline = deviceResource<GPUComputePipeline>('DeformPipeline');

export function createDeformPipeline(device: GPUDevice): Promise<GPUComputePipeline> {
  const label = 'deform vertices';
  const constants = { WORKGROUP_SIZE, VERTEX_WORDS, POSITION: VERTEX.position, NORMAL: VERTEX.normal, TANGENT: VERTEX.tangent };
  const module = device.createShaderModule({ label, code });
  return device.createComputePipelineAsync({ label, layout: 'auto', compute: { module, constants } });
}
