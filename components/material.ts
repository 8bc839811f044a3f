import type { Picture } from '../engine/assets/picture.ts';
import { assetField } from '../engine/ecs/asset-field.ts';
import { component } from '../engine/ecs/component.ts';
import { field } from '../engine/ecs/fields.ts';
import type { Field, InputOf, ValuesOf } from '../engine/ecs/schema.ts';

type Pair = readonly [u: number, v: number];
type Four = readonly [number, number, number, number];

const WRAPS = ['repeat', 'clamp', 'mirror'] as const;

const MAP = {
  image: assetField<Picture>('picture', { doc: 'A PNG, JPEG, WebP or KTX2 file, or in code a `picture`.' }),
  uvSet: field.integer(0, { min: 0, max: 1, doc: 'Which of the two sets of texture coordinates places it.' }),
  scale: field.vector<Pair>([1, 1], { doc: 'Multiplies the coordinates first.' }),
  rotation: field.number(0, { doc: 'Then turns them counter-clockwise, in radians.' }),
  offset: field.vector<Pair>([0, 0], { doc: 'Then is added to them.' }),
  wrapU: field.choice(WRAPS, { doc: 'What lies past the left and right edges.' }),
  wrapV: field.choice(WRAPS, { doc: 'What lies past the top and bottom.' }),
  filter: field.choice(['smooth', 'nearest'], { doc: '"nearest" keeps magnified pixels square.' }),
};

/** A picture, and how it is laid on a surface. */
export type TextureMap = ValuesOf<typeof MAP>;

function map(doc: string): Field<TextureMap | null, InputOf<typeof MAP> | null, (TextureMap | null)[]> {
  return field.optional(field.struct(MAP), { doc });
}

/** How a surface looks, in glTF's metallic-roughness model. */
export const Material = component('Material', {
  color: field.color('#cccccc', { doc: 'The base colour.' }),
  unlit: field.boolean(false, { doc: 'Show the colour as it is, whatever the light.' }),
  opacity: field.number(1, { min: 0, max: 1, doc: 'Multiplies the alpha of the colour map and of the vertices.' }),
  alphaMode: field.choice(['auto', 'opaque', 'mask', 'blend'], { doc: '"auto" blends below an `opacity` of 1, and is otherwise opaque.' }),
  alphaCutoff: field.number(0.5, { min: 0, doc: 'With "mask", the alpha below which there is a hole.' }),
  roughness: field.number(0.8, { min: 0, max: 1, doc: '0 is polished and 1 is matt.' }),
  metallic: field.number(0, { min: 0, max: 1, doc: '1 is bare metal.' }),
  emissive: field.color('#000000', { doc: 'The colour in which it glows. It lights nothing else.' }),
  emissiveIntensity: field.number(1, { min: 0, doc: 'Multiplies the glow.' }),
  doubleSided: field.boolean(false, { doc: 'Whether back faces are drawn.' }),
  castsShadows: field.boolean(true, { doc: 'A blended surface casts none either way.' }),
  colorMap: map('Multiplies the colour and the opacity. sRGB.'),
  metallicRoughnessMap: map('Green multiplies the roughness, and blue `metallic`.'),
  normalMap: map('Tangent-space normals, with green towards the top of the picture.'),
  normalScale: field.number(1, { doc: "Multiplies the normal map's slopes." }),
  occlusionMap: map('Red is the share of ambient and sky light that arrives.'),
  occlusionStrength: field.number(1, { min: 0, max: 1, doc: 'How much of the occlusion map applies.' }),
  emissiveMap: map('Multiplies the glow. sRGB.'),
  lightMap: map('Baked light, added to the ambient. sRGB. It is laid by the second set of coordinates, where the mesh has one.'),
  lightMapIntensity: field.number(1, { min: 0, doc: 'Multiplies the light map.' }),
  shader: field.optional(field.string(''), { doc: 'The name of a `surfaceShader` that has the last word on the surface.' }),
  parameters: field.vector<Four>([0, 0, 0, 0], { doc: 'Numbers for that shader.' }),
});
