import { encodeToKTX2 } from 'ktx2-encoder';
import { Material, Mesh } from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { dataUri, glb, swatch } from './files.ts';
import { codes, openModel, refusalOf } from './fixture.ts';

const RED = await swatch('#ff0000').png().toBuffer();
const sets = ({ data }) => Object.fromEntries([0, 1, 2].map((set) => [`TEXCOORD_${set}`, data('VEC2', Array(6).fill(set))]));

function painted(material, more = () => ({})) {
  return glb((add) => {
    add.mesh(add.triangle(sets(add), { material: material && 0 }));
    const pictures = { textures: [{ source: 0 }], images: [{ uri: dataUri(RED, 'image/png') }] };
    return { materials: [material ?? {}], ...pictures, extensionsUsed: Object.keys(material?.extensions ?? {}), ...more(add) };
  });
}

async function read(material, more?, others?) {
  const { get, warnings } = await openModel(painted(material, more), others);
  return { ...get('node0', Material), geometry: get('node0', Mesh).geometry, warnings };
}

const mapped = (info = {}) => ({ pbrMetallicRoughness: { baseColorTexture: { index: 0, ...info } } });
const firstPixel = ({ colorMap }) => [...colorMap.image.texels[0].subarray(0, 4)];

describe('factors', () => {
  test.each([undefined, {}])('of the material %j are those of the specification', async (material) => {
    expect(await read(material)).toMatchObject({ color: '#ffffff', metallic: 1, roughness: 1, alphaMode: 'opaque', doubleSided: false });
  });

  test('are all read, with colours taken from linear to sRGB', async () => {
    const material = await read({
      pbrMetallicRoughness: { baseColorFactor: [0.2158605, 1, 0, 0.5], metallicFactor: 0.25, roughnessFactor: 0.75 },
      emissiveFactor: [0, 0, 0.5],
      alphaMode: 'MASK',
      alphaCutoff: 0.125,
      doubleSided: true,
      extensions: { KHR_materials_emissive_strength: { emissiveStrength: 8 }, KHR_materials_unlit: {} },
    });
    expect(material).toMatchObject({
      color: '#80ff00',
      opacity: 0.5,
      metallic: 0.25,
      roughness: 0.75,
      alphaMode: 'mask',
      alphaCutoff: 0.125,
    });
    expect(material).toMatchObject({ emissive: '#0000ff', emissiveIntensity: 4, doubleSided: true, unlit: true, warnings: [] });
  });

  test('of glass and of specular-glossiness are approximated, with a warning', async () => {
    const extensions = { KHR_materials_transmission: { transmissionFactor: 1 } };
    const glass = await read({ pbrMetallicRoughness: { metallicFactor: 0 }, extensions });
    expect(glass).toMatchObject({ alphaMode: 'blend', opacity: 0.25, warnings: [{ code: 'approximated' }] });
    const gold = { diffuseFactor: [0, 0, 0, 1], specularFactor: [1, 1, 0], glossinessFactor: 0.75 };
    const metal = await read({ extensions: { KHR_materials_pbrSpecularGlossiness: gold } });
    expect(metal).toMatchObject({ color: '#ffff00', metallic: 1, roughness: 0.25, warnings: [{ code: 'approximated' }] });
  });
});

describe('maps', () => {
  test('fill each slot, and share one picture', async () => {
    const material = await read({
      pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicRoughnessTexture: { index: 0 } },
      normalTexture: { index: 0, scale: 2 },
      occlusionTexture: { index: 0, strength: 0.5 },
      emissiveTexture: { index: 0 },
    });
    expect(material).toMatchObject({ normalScale: 2, occlusionStrength: 0.5 });
    for (const slot of ['metallicRoughnessMap', 'normalMap', 'occlusionMap', 'emissiveMap']) {
      expect(material[slot].image).toBe(material.colorMap.image);
    }
  });

  test('keep their sampler and transform', async () => {
    const transform = { offset: [0.5, 0.25], rotation: 1, scale: [2, 3], texCoord: 1 };
    const { colorMap } = await read(mapped({ extensions: { KHR_texture_transform: transform } }), () => ({
      textures: [{ source: 0, sampler: 0 }],
      samplers: [{ wrapS: 33071, wrapT: 33648, magFilter: 9728 }],
      extensionsUsed: ['KHR_texture_transform'],
    }));
    expect(colorMap).toMatchObject({ offset: [0.5, 0.25], rotation: 1, scale: [2, 3], uvSet: 1 });
    expect(colorMap).toMatchObject({ wrapU: 'clamp', wrapV: 'mirror', filter: 'nearest' });
  });

  test.each([
    [0, 1],
    [1, 0],
    [2, 0],
    [1, 2],
    [2, 2],
  ])('on the sets %i and %i each get their own coordinates', async (first, second) => {
    const { colorMap, occlusionMap, geometry } = await read({
      ...mapped({ texCoord: first }),
      occlusionTexture: { index: 0, texCoord: second },
    });
    expect([colorMap, occlusionMap].map(({ uvSet }) => [geometry.uvs, geometry.secondUvs][uvSet][0])).toEqual([first, second]);
  });

  test('on a third set are warned of', async () => {
    const { warnings } = await read({
      ...mapped(),
      occlusionTexture: { index: 0, texCoord: 1 },
      emissiveTexture: { index: 0, texCoord: 2 },
    });
    expect(codes(warnings)).toEqual(['approximated']);
  });

  test('whose texture has no image are left out', async () => {
    const material = { ...mapped({ extensions: { KHR_texture_transform: { scale: [2, 2] } } }), normalTexture: { index: 1 } };
    const more = () => ({ textures: [{ sampler: 0 }, { source: 0 }], samplers: [{}], extensionsUsed: ['KHR_texture_transform'] });
    expect(await read(material, more)).toMatchObject({ colorMap: null, normalMap: { image: { width: 8 } } });
  });
});

describe('pictures', () => {
  test('are read from a buffer view', async () => {
    const material = await read(mapped(), ({ view }) => ({ images: [{ bufferView: view(RED), mimeType: 'image/png' }] }));
    expect(firstPixel(material)).toEqual([255, 0, 0, 255]);
  });

  test.each(['my%20maps/r%C3%B6d.png', 'my maps/röd.png', './my maps\\röd.png'])('are found at %s', async (uri) => {
    const material = await read(mapped(), () => ({ images: [{ uri }] }), { 'my maps/röd.png': RED });
    expect(firstPixel(material)).toEqual([255, 0, 0, 255]);
  });

  test('that are missing are named', async () => {
    const fault = await refusalOf(painted(mapped(), () => ({ images: [{ uri: 'gone.png' }] })));
    expect(fault).toMatchObject({ code: 'missing-file', message: expect.stringContaining('gone.png') });
  });

  const offering = (extension, uri) => () => ({
    textures: [{ source: 0, extensions: { [extension]: { source: 1 } } }],
    images: [{ uri: 'never-fetched.png' }, { uri }],
    extensionsUsed: [extension],
  });

  test('in WebP take the place of their fallback', async () => {
    const webp = await swatch('#00ff00').webp({ lossless: true }).toBuffer();
    expect(firstPixel(await read(mapped(), offering('EXT_texture_webp', 'a.webp'), { 'a.webp': webp }))).toEqual([0, 255, 0, 255]);
  });

  test('in KTX2 do too', async () => {
    const data = await swatch('#0000ff').ensureAlpha().raw().toBuffer();
    const ktx2 = await encodeToKTX2(RED, { isUASTC: true, imageDecoder: async () => ({ width: 8, height: 8, data }) });
    expect(firstPixel(await read(mapped(), offering('KHR_texture_basisu', 'a.ktx2'), { 'a.ktx2': ktx2 }))).toEqual([0, 0, 255, 255]);
  });
});
