// A WebGPU device that does nothing and allocates nothing in a frame, so that all the time and garbage measured is the engine's.
import { globals } from 'webgpu';

const nothing = () => {};
const doingNothing = (names) => Object.fromEntries(names.split(' ').map((name) => [name, nothing]));

export function standInDevice() {
  Object.assign(globalThis, globals);
  const pass = {
    ...doingNothing('setPipeline setBindGroup setVertexBuffer setIndexBuffer setViewport setScissorRect setStencilReference'),
    ...doingNothing('setBlendConstant draw drawIndexed dispatchWorkgroups executeBundles end'),
  };
  const encoder = { beginRenderPass: () => pass, beginComputePass: () => pass, ...doingNothing('copyTextureToTexture finish') };
  const labelled = ({ label }) => ({ label });
  const pipeline = async ({ label }) => ({ label, getBindGroupLayout: () => ({ label }) });
  return {
    features: new Set(['clip-distances', 'depth32float-stencil8']),
    limits: { maxStorageBufferBindingSize: 2 ** 27, maxTextureDimension2D: 8192 },
    lost: new Promise(nothing),
    queue: doingNothing('submit writeBuffer writeTexture'),
    createBuffer: ({ size }) => ({ size, getMappedRange: () => new ArrayBuffer(size), ...doingNothing('unmap destroy') }),
    createTexture: texture,
    createShaderModule: () => ({ getCompilationInfo: async () => ({ messages: [] }) }),
    createCommandEncoder: () => encoder,
    createSampler: labelled,
    createBindGroup: labelled,
    createBindGroupLayout: labelled,
    createPipelineLayout: labelled,
    createRenderPipelineAsync: pipeline,
    createComputePipelineAsync: pipeline,
    ...doingNothing('pushErrorScope popErrorScope'),
  };
}

function texture({ label, size, format, mipLevelCount = 1, sampleCount = 1 }) {
  const [width, height = 1, depthOrArrayLayers = 1] = Array.isArray(size) ? size : [size.width, size.height, size.depthOrArrayLayers];
  const view = { label };
  return { width, height, depthOrArrayLayers, format, mipLevelCount, sampleCount, createView: () => view, destroy: nothing };
}
