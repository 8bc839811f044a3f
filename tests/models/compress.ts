import { NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS, EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { expect } from 'vitest';

async function compress(glb, extension) {
  await MeshoptEncoder.ready;
  const encoders = { 'meshopt.encoder': MeshoptEncoder, 'draco3d.encoder': await draco.createEncoderModule() };
  const io = new NodeIO().registerExtensions(ALL_EXTENSIONS).registerDependencies(encoders);
  const document = await io.readBinary(new Uint8Array(glb));
  document.createExtension(extension).setRequired(true);
  const bytes = Buffer.from(await io.writeBinary(document));
  expect(bytes.toString('latin1')).toContain(`"extensions":{"${extension.EXTENSION_NAME}"`);
  return bytes;
}

export const withDraco = (glb) => compress(glb, KHRDracoMeshCompression);
export const withMeshopt = (glb) => compress(glb, EXTMeshoptCompression);
