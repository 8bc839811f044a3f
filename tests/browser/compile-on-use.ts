/**
 * For `page.addInitScript`, where a page has no way to be given `precompile: false`. A software GPU takes seconds over the pipelines
 * that a game might need, so each that is asked for in advance is compiled only when it is first used.
 */
export function compileOnUse() {
  // A blank page has no WebGPU.
  if (!globalThis.GPUDevice) return;
  GPURenderPassEncoder.prototype.setPipeline = new Proxy(GPURenderPassEncoder.prototype.setPipeline, {
    apply: (setPipeline, pass, [pipeline]) => setPipeline.call(pass, pipeline.compiled?.() ?? pipeline),
  });
  GPUDevice.prototype.createRenderPipelineAsync = async function (descriptor) {
    let pipeline: GPURenderPipeline;
    const compiled = () => (pipeline ??= this.createRenderPipeline(descriptor));
    return { compiled, getBindGroupLayout: (index) => compiled().getBindGroupLayout(index) };
  };
}
