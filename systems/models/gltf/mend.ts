import type { GLTF } from '@gltf-transform/core';
import { isRecord } from '../../../engine/ecs/schema.ts';

/** Rewrites what the specification allows and the library misreads. */
export function mend(json: GLTF.IGLTF): void {
  spellOutSparseOffsets(json);
  for (const material of json.materials ?? []) dropBlankMaps(material, json.textures ?? []);
}

/** Left out, the library would take the offset of the accessor itself. */
function spellOutSparseOffsets({ accessors = [] }: GLTF.IGLTF): void {
  for (const { sparse } of accessors) for (const part of sparse ? [sparse.indices, sparse.values] : []) part.byteOffset ??= 0;
}

/** A texture need not have an image, or may have one only in a format that is not read. */
function dropBlankMaps(holder: object, textures: readonly GLTF.ITexture[]): void {
  for (const [key, value] of Object.entries(holder)) {
    if (key === 'extras' || !isRecord(value)) continue;
    if (!key.endsWith('Texture')) dropBlankMaps(value, textures);
    else if (!hasImage(textures[value.index as number])) Reflect.deleteProperty(holder, key);
  }
}

function hasImage({ source, extensions }: GLTF.ITexture = {}): boolean {
  return (source ?? extensions?.EXT_texture_webp ?? extensions?.KHR_texture_basisu) !== undefined;
}
