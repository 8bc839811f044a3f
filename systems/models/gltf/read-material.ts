import { type Material as GltfMaterial, type Texture, TextureInfo } from '@gltf-transform/core';
import type { EmissiveStrength, PBRSpecularGlossiness, Transform, Transmission } from '@gltf-transform/extensions';
import { Material, type TextureMap } from '../../../components/material.ts';
import type { LoadContext } from '../../../engine/assets/loader.ts';
import type { ComponentValue } from '../../../engine/ecs/component.ts';
import type { InputOf } from '../../../engine/ecs/schema.ts';
import { colorOfLinear, splitGlow } from '../../../engine/math/color.ts';
import { clamp } from '../../../engine/math/vector.ts';
import type { ReadDocument } from './read-document.ts';
import { labelOf, reading } from './refusals.ts';

type Surface = InputOf<typeof Material.fields>;
type Slot = readonly [field: keyof Surface, texture: Texture, info: TextureInfo];

export interface ReadMaterial {
  readonly material: ComponentValue;
  /** Which of a primitive's sets of texture coordinates serve as its first and second. */
  readonly uvSets: readonly number[];
}

const ALPHA_MODES = { OPAQUE: 'opaque', MASK: 'mask', BLEND: 'blend' } as const;
/** The share of light that any surface that is not metal reflects head on. */
const DIELECTRIC = 0.04;
/** The opacity left to clear glass, so that its highlights still show. */
const GLASS = 0.25;

export function defaultMaterial(): ReadMaterial {
  return { material: Material({ color: '#ffffff', metallic: 1, roughness: 1, alphaMode: 'opaque' }), uvSets: [0, 1] };
}

export async function readMaterial(source: GltfMaterial, { pictureOf }: ReadDocument, context: LoadContext): Promise<ReadMaterial> {
  const glossy = source.getExtension<PBRSpecularGlossiness>('KHR_materials_pbrSpecularGlossiness');
  const slots = slotsOf(source, glossy);
  const pictures = await Promise.all(slots.map(([, texture]) => pictureOf(texture)));
  const used = [...new Set(slots.map(([, , info]) => uvSetOf(info)))];
  const uvSets = [...new Set([...used, 0, 1])].slice(0, 2).sort();
  if (used.length > uvSets.length) {
    const message = `The maps of ${labelOf('material', source)} use ${used.length} sets of texture coordinates, and only two are kept.`;
    context.warn({ code: 'approximated', message, fix: 'Lay them out on two.' });
  }
  const maps = slots.map(([field, , info], i) => [field, { ...layoutOf(info, uvSets), image: pictures[i] }]);
  const material = reading(labelOf('material', source), () => {
    const surface = { ...surfaceOf(source), ...(glossy && fromSpecularGlossiness(glossy)) };
    return Material({ ...surface, ...fromTransmission(source, surface), ...Object.fromEntries(maps) });
  });
  return { material, uvSets };
}

function slotsOf(source: GltfMaterial, glossy: PBRSpecularGlossiness | null): Slot[] {
  const slots = [
    [
      'colorMap',
      glossy?.getDiffuseTexture() ?? source.getBaseColorTexture(),
      glossy?.getDiffuseTextureInfo() ?? source.getBaseColorTextureInfo(),
    ],
    ['metallicRoughnessMap', !glossy && source.getMetallicRoughnessTexture(), source.getMetallicRoughnessTextureInfo()],
    ['normalMap', source.getNormalTexture(), source.getNormalTextureInfo()],
    ['occlusionMap', source.getOcclusionTexture(), source.getOcclusionTextureInfo()],
    ['emissiveMap', source.getEmissiveTexture(), source.getEmissiveTextureInfo()],
  ];
  return slots.filter(([, texture]) => texture) as unknown as Slot[];
}

function surfaceOf(source: GltfMaterial): Surface {
  const strength = source.getExtension<EmissiveStrength>('KHR_materials_emissive_strength')?.getEmissiveStrength() ?? 1;
  const [emissive, emissiveIntensity] = splitGlow(source.getEmissiveFactor(), strength);
  return {
    color: colorOfLinear(source.getBaseColorFactor()),
    unlit: source.getExtension('KHR_materials_unlit') !== null,
    opacity: clamp(source.getAlpha(), 0, 1),
    alphaMode: ALPHA_MODES[source.getAlphaMode()],
    alphaCutoff: source.getAlphaCutoff(),
    roughness: clamp(source.getRoughnessFactor(), 0, 1),
    metallic: clamp(source.getMetallicFactor(), 0, 1),
    emissive,
    emissiveIntensity,
    doubleSided: source.getDoubleSided(),
    normalScale: source.getNormalScale(),
    occlusionStrength: clamp(source.getOcclusionStrength(), 0, 1),
  };
}

/** Factors that multiply a texture say little alone, and exporters leave the specular white by default, so those make no metal. */
function fromSpecularGlossiness(glossy: PBRSpecularGlossiness): Surface {
  const [diffuse, specular] = [glossy.getDiffuseFactor(), glossy.getSpecularFactor()];
  const isMapped = glossy.getSpecularGlossinessTexture() !== null;
  const shine = Math.max(Math.max(...specular) - DIELECTRIC, 0);
  const metallic = isMapped || glossy.getDiffuseTexture() || shine === 0 ? 0 : shine / (shine + Math.max(...diffuse.slice(0, 3)));
  return {
    color: colorOfLinear(specular.map((lane, i) => diffuse[i] + lane * metallic)),
    opacity: clamp(diffuse[3], 0, 1),
    metallic,
    roughness: clamp(1 - glossy.getGlossinessFactor() * (isMapped ? 0.5 : 1), 0, 1),
  };
}

/** Metal lets nothing through, but where a map says which parts are metal the factor is only its ceiling. */
function fromTransmission(source: GltfMaterial, { opacity = 1, metallic = 0, alphaMode }: Surface): Surface {
  const factor = source.getExtension<Transmission>('KHR_materials_transmission')?.getTransmissionFactor() ?? 0;
  const passed = clamp(factor, 0, 1) * (source.getMetallicRoughnessTexture() ? 1 : 1 - metallic);
  return passed > 0 ? { alphaMode: 'blend', opacity: (alphaMode === 'opaque' ? 1 : opacity) * (1 - passed * (1 - GLASS)) } : {};
}

function transformOf(info: TextureInfo): Transform | null {
  return info.getExtension<Transform>('KHR_texture_transform');
}

function uvSetOf(info: TextureInfo): number {
  return transformOf(info)?.getTexCoord() ?? info.getTexCoord();
}

function layoutOf(info: TextureInfo, uvSets: readonly number[]): Partial<TextureMap> {
  const { CLAMP_TO_EDGE, MIRRORED_REPEAT } = TextureInfo.WrapMode;
  const wrap = (mode: number): TextureMap['wrapU'] => (mode === CLAMP_TO_EDGE ? 'clamp' : mode === MIRRORED_REPEAT ? 'mirror' : 'repeat');
  const transform = transformOf(info);
  return {
    uvSet: Math.max(uvSets.indexOf(uvSetOf(info)), 0),
    scale: transform?.getScale(),
    rotation: transform?.getRotation(),
    offset: transform?.getOffset(),
    wrapU: wrap(info.getWrapS()),
    wrapV: wrap(info.getWrapT()),
    filter: info.getMagFilter() === TextureInfo.MagFilter.NEAREST ? 'nearest' : 'smooth',
  };
}
