import type { GLTF, PlatformIO } from '@gltf-transform/core';
import {
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  EXTTextureWebP,
  KHRDracoMeshCompression,
  KHRLightsPunctual,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMaterialsTransmission,
  KHRMaterialsUnlit,
  KHRMeshQuantization,
  KHRNodeVisibility,
  KHRTextureBasisu,
  KHRTextureTransform,
} from '@gltf-transform/extensions';
import type { LoadContext } from '../../../engine/assets/loader.ts';
import { refusal } from './refusals.ts';

const READ = [
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  EXTTextureWebP,
  KHRDracoMeshCompression,
  KHRLightsPunctual,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMaterialsTransmission,
  KHRMaterialsUnlit,
  KHRMeshQuantization,
  KHRNodeVisibility,
  KHRTextureBasisu,
  KHRTextureTransform,
];

const APPROXIMATED = new Map([
  ['KHR_materials_pbrSpecularGlossiness', 'the nearest metallic-roughness material'],
  ['KHR_materials_transmission', 'plain transparency'],
]);

/** Readies `io` for the extensions that the file uses, with any decoders that they need, and speaks of those that it cannot serve. */
export async function equip(io: PlatformIO, json: GLTF.IGLTF, context: LoadContext): Promise<void> {
  renameMeshopt(json);
  const required = json.extensionsRequired ?? [];
  const used = [...new Set([...(json.extensionsUsed ?? []), ...required])];
  json.extensionsUsed = used;
  const unknown = used.filter((name) => !READ.some(({ EXTENSION_NAME }) => EXTENSION_NAME === name));
  const refused = unknown.filter((name) => required.includes(name));
  if (refused.length > 0) {
    throw refusal('unsupported-extension', `It requires ${refused.join(' and ')}, which Transom does not support.`, 'Export it without.');
  }
  for (const name of used) {
    const fix = 'If it looks right, there is nothing to do. Otherwise, export it without.';
    if (unknown.includes(name)) context.warn({ code: 'ignored-extension', message: `${name} is not supported, and is ignored.`, fix });
    if (APPROXIMATED.has(name)) context.warn({ code: 'approximated', message: `${name} is drawn as ${APPROXIMATED.get(name)}.`, fix });
  }
  io.registerExtensions(READ).registerDependencies({
    'meshopt.decoder': used.includes(EXTMeshoptCompression.EXTENSION_NAME) && (await loadMeshopt()),
    'draco3d.decoder': used.includes(KHRDracoMeshCompression.EXTENSION_NAME) && (await loadDraco(context)),
  });
}

/** The Khronos form of meshopt adds only what the decoder reads from the data, but the library knows it by its first name. */
function renameMeshopt(json: GLTF.IGLTF): void {
  const [khronos, first] = ['KHR_meshopt_compression', EXTMeshoptCompression.EXTENSION_NAME];
  for (const list of [json.extensionsUsed, json.extensionsRequired]) if (list?.includes(khronos)) list[list.indexOf(khronos)] = first;
  for (const { extensions } of [...(json.buffers ?? []), ...(json.bufferViews ?? [])]) {
    if (extensions?.[khronos]) extensions[first] = extensions[khronos];
  }
}

async function loadMeshopt(): Promise<unknown> {
  const { MeshoptDecoder } = await import('meshoptimizer/decoder');
  await MeshoptDecoder.ready;
  return MeshoptDecoder;
}

async function loadDraco(context: LoadContext): Promise<unknown> {
  const [{ default: start }, wasmBinary] = await Promise.all([
    import('draco3dgltf/draco_decoder_gltf_nodejs.js'),
    context.readDecoder('draco_decoder_gltf.wasm'),
  ]);
  return start({ wasmBinary });
}
