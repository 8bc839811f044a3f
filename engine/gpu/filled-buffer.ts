/** A buffer that holds `data`, whose length must be a multiple of four bytes. */
export function filledBuffer(device: GPUDevice, label: string, usage: number, data: ArrayBuffer | ArrayBufferView): GPUBuffer {
  const buffer = device.createBuffer({ label, size: data.byteLength, usage: usage | GPUBufferUsage.COPY_DST });
  device.queue.writeBuffer(buffer, 0, data as GPUAllowSharedBufferSource);
  return buffer;
}
