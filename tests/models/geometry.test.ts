import { Material, Mesh } from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { glb, TRIANGLE } from './files.ts';
import { codes, geometryOf, near, openModel } from './fixture.ts';

/** A file of one primitive. */
const one = (primitive, more = {}) => glb((add) => add.mesh(primitive(add)) || more);
const ZIGZAG = [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 2, 0];

describe('primitives', () => {
  test.each([
    ['a list, whose spare vertices are dropped', 4, undefined, [0, 1, 2]],
    ['a strip', 5, undefined, [0, 1, 2, 1, 3, 2, 2, 3, 4]],
    ['a fan', 6, undefined, [1, 2, 0, 2, 3, 0, 3, 4, 0]],
    ['a strip of 8-bit indices', 5, Uint8Array.of(4, 3, 2, 1), [4, 3, 2, 3, 1, 2]],
    ['a fan of 16-bit indices', 6, Uint16Array.of(2, 0, 1, 3), [0, 1, 2, 1, 3, 2]],
    ['a list of 32-bit indices', 4, Uint32Array.of(4, 2, 3), [4, 2, 3]],
  ])('%s is wound as the specification says', async (_, mode, order, wanted) => {
    const file = one(({ data }) => ({ attributes: { POSITION: data('VEC3', ZIGZAG) }, indices: order && data('SCALAR', order), mode }));
    expect([...(await geometryOf(file)).indices]).toEqual(wanted);
  });

  test.each([0, 1, 2, 3])('of mode %i are left out with a warning, and the triangles beside them stay', async (mode) => {
    const { meshes, warnings } = await openModel(one(({ triangle }) => [triangle({}, { mode }), triangle()]));
    expect([meshes().length, codes(warnings)]).toEqual([1, ['not-triangles']]);
  });

  test('of one mesh are children of its node, each with its material', async () => {
    const materials = [
      [1, 0, 0, 1],
      [0, 0, 1, 1],
    ].map((baseColorFactor) => ({ pbrMetallicRoughness: { baseColorFactor } }));
    const file = one(({ triangle }) => [triangle({}, { material: 0 }), triangle({}, { material: 1 })], {
      materials,
      nodes: [{ mesh: 0, translation: [0, 0, 2] }],
    });
    const { world, meshes, pointsOf } = await openModel(file);
    expect(
      meshes()
        .map((mesh) => world.get(mesh, Material).color)
        .sort(),
    ).toEqual(['#0000ff', '#ff0000']);
    for (const mesh of meshes()) expect(pointsOf(mesh)).toEqual([0, 0, 2, 1, 0, 2, 0, 1, 2]);
  });

  test('share one geometry among the nodes that use them', async () => {
    const { world, meshes } = await openModel(one(({ triangle }) => triangle(), { nodes: [{ mesh: 0 }, { mesh: 0 }] }));
    const [first, second] = meshes().map((mesh) => world.get(mesh, Mesh).geometry);
    expect(first).toBe(second);
  });
});

describe('attributes', () => {
  test('with no normals, tangents are ignored and the faces are left to be shaded flat', async () => {
    const { normals, tangents } = await geometryOf(one(({ triangle, data }) => triangle({ TANGENT: data('VEC4', Array(12).fill(1)) })));
    expect([normals, tangents]).toEqual([undefined, undefined]);
  });

  test('normals and coordinates that are not numbers do not stop a file', async () => {
    const file = one(({ triangle, data }) =>
      triangle({ NORMAL: data('VEC3', Array(9).fill(NaN)), TEXCOORD_0: data('VEC2', [NaN, 1, 2, 3, 4, 5]) }),
    );
    const { normals, uvs } = await geometryOf(file);
    expect([normals, [...uvs]]).toEqual([undefined, [0, 1, 2, 3, 4, 5]]);
  });

  test('interleaved and quantised ones are unpacked', async () => {
    const file = one(
      ({ view, accessor }) => {
        const vertices = Int16Array.of(0, 0, 0, 0, 0, 0, 32767, 0, 300, 0, 0, 0, 0, -32768, 0, 0, 0, -7, 0, 0, 32767, 0, 0, 0);
        const shorts = { bufferView: view(vertices, { byteStride: 16 }), componentType: 5122, type: 'VEC3', count: 3 };
        return { attributes: { POSITION: accessor(shorts), NORMAL: accessor({ ...shorts, byteOffset: 8, normalized: true }) } };
      },
      { extensionsUsed: ['KHR_mesh_quantization'], extensionsRequired: ['KHR_mesh_quantization'] },
    );
    const { positions, normals } = await geometryOf(file);
    expect([...positions]).toEqual([0, 0, 0, 300, 0, 0, 0, -7, 0]);
    expect([...normals]).toEqual([0, 0, 1, 0, -1, 0, 1, 0, 0]);
  });

  test('colours of three bytes gain an alpha', async () => {
    const bytes = Uint8Array.of(255, 0, 0, 0, 0, 51, 0, 0, 0, 0, 255, 0);
    const colours = ({ view, accessor }) =>
      accessor({ bufferView: view(bytes, { byteStride: 4 }), componentType: 5121, normalized: true, type: 'VEC3', count: 3 });
    const { colors } = await geometryOf(one((add) => add.triangle({ COLOR_0: colours(add) })));
    expect([...colors]).toEqual(near([1, 0, 0, 1, 0, 0.2, 0, 1, 0, 0, 1, 1]));
  });

  const sparse = ({ view }) => ({
    count: 1,
    indices: { bufferView: view(Uint16Array.of(2)), componentType: 5123 },
    values: { bufferView: view(Float32Array.of(7, 8, 9)) },
  });

  test('a sparse accessor overrides its base, whatever offset or stride that has', async () => {
    const base = ({ view }) => view(Float32Array.of(-1, 0, 0, 0, -1, 1, 0, 0, -1, 0, 1, 0), { byteStride: 16 });
    const position = (add) => ({ bufferView: base(add), byteOffset: 4, componentType: 5126, type: 'VEC3', count: 3, sparse: sparse(add) });
    const { positions } = await geometryOf(one((add) => ({ attributes: { POSITION: add.accessor(position(add)) } })));
    expect([...positions]).toEqual([...TRIANGLE.slice(0, 6), 7, 8, 9]);
  });

  test('a sparse accessor with no base starts from zeros, and one with no data at all stays so', async () => {
    const blank = { componentType: 5126, type: 'VEC3', count: 3 };
    const targets = (add) => [{ POSITION: add.accessor({ ...blank, sparse: sparse(add) }) }, { POSITION: add.accessor(blank) }];
    const { targets: read } = await geometryOf(one((add) => add.triangle({}, { targets: targets(add) })));
    expect(read.map(({ positions }) => [...positions])).toEqual([[0, 0, 0, 0, 0, 0, 7, 8, 9], Array(9).fill(0)]);
  });

  test('of eight joints on a vertex, the four strongest are kept and add up to 1', async () => {
    const thrice = (list) => [...list, ...list, ...list];
    const file = one(({ triangle, data }) =>
      triangle({
        JOINTS_0: data('VEC4', Uint8Array.from(thrice([0, 1, 2, 3]))),
        WEIGHTS_0: data('VEC4', thrice([0.2, 0.05, 0.2, 0.05])),
        JOINTS_1: data('VEC4', Uint8Array.from(thrice([4, 5, 6, 7]))),
        WEIGHTS_1: data('VEC4', thrice([0.05, 0.3, 0.1, 0.05])),
      }),
    );
    const { joints, weights } = await geometryOf(file);
    const pulls = Object.fromEntries([0, 1, 2, 3].map((i) => [joints[i], weights[i]]));
    expect(Object.keys(pulls)).toEqual(['0', '2', '5', '6']);
    expect(Object.values(pulls)).toEqual(near([0.25, 0.25, 0.375, 0.125]));
  });
});
