// Runs in Node and in the page.

/** It draws, because SwiftShader gives a compute shader zeros for a compressed texture. */
const SHADER = `
  @group(0) @binding(0) var picture: texture_2d<f32>;
  @vertex fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(f32(corner & 1) * 4 - 1, f32(corner >> 1) * 4 - 1, 0, 1);
  }
  @fragment fn copy(@builtin(position) at: vec4f) -> @location(0) vec4f {
    return textureLoad(picture, vec2u(at.xy), 0);
  }`;
const READ_FORMAT = 'rgba32float';
const TEXEL_BYTES = 16;

const pipelines = new WeakMap();

function pipelineFor(device) {
  if (!pipelines.has(device)) {
    const module = device.createShaderModule({ code: SHADER });
    const fragment = { module, targets: [{ format: READ_FORMAT }] };
    pipelines.set(device, device.createRenderPipeline({ layout: 'auto', vertex: { module }, fragment }));
  }
  return pipelines.get(device);
}

const sideAt = (side, level) => Math.max(side >> level, 1);

function upload(device, { width, height, format, texels }) {
  const isBitmap = !Array.isArray(texels);
  const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST | (isBitmap ? GPUTextureUsage.RENDER_ATTACHMENT : 0);
  const texture = device.createTexture({ size: [width, height], format, usage, mipLevelCount: isBitmap ? 1 : texels.length });
  if (isBitmap) device.queue.copyExternalImageToTexture({ source: texels }, { texture }, [width, height]);
  const block = format.startsWith('rgba') ? 1 : 4;
  for (const [mipLevel, bytes] of isBitmap ? [] : texels.entries()) {
    const [columns, rows] = [width, height].map((side) => Math.ceil(sideAt(side, mipLevel) / block));
    device.queue.writeTexture({ texture, mipLevel }, bytes, { bytesPerRow: bytes.length / rows }, [columns * block, rows * block]);
  }
  return texture;
}

/** What a shader sees in one mip level of a picture: from 0 to 255, or the very numbers if they are floats. */
export async function readBack(device, picture, level = 0) {
  const [width, height] = [sideAt(picture.width, level), sideAt(picture.height, level)];
  device.pushErrorScope('validation');
  const target = device.createTexture({
    size: [width, height],
    format: READ_FORMAT,
    usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC,
  });
  const bytesPerRow = Math.ceil((width * TEXEL_BYTES) / 256) * 256;
  const mapped = device.createBuffer({ size: bytesPerRow * height, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
  const pipeline = pipelineFor(device);
  const entries = [{ binding: 0, resource: upload(device, picture).createView({ baseMipLevel: level }) }];
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginRenderPass({ colorAttachments: [{ view: target.createView(), loadOp: 'clear', storeOp: 'store' }] });
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  pass.draw(3);
  pass.end();
  encoder.copyTextureToBuffer({ texture: target }, { buffer: mapped, bytesPerRow }, [width, height]);
  device.queue.submit([encoder.finish()]);
  const error = await device.popErrorScope();
  if (error) throw new Error(error.message);
  await mapped.mapAsync(GPUMapMode.READ);
  const rows = mapped.getMappedRange();
  const values = Array.from({ length: height }, (_, y) => [...new Float32Array(rows, y * bytesPerRow, width * 4)]).flat();
  return { width, height, data: picture.format === 'rgba16float' ? values : values.map((value) => Math.round(value * 255)) };
}
