import {
  Animator,
  Camera,
  ChildOf,
  DirectionalLight,
  GlobalTransform,
  Hidden,
  Model,
  Morph,
  PointLight,
  Rig,
  roll,
  SpotLight,
  Transform,
  yaw,
} from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { level } from '../cli/fixture.ts';
import { glb, nodesFile } from './files.ts';
import { codes, errorsOf, near, open, openModel } from './fixture.ts';

const placeOf = (world, entity) => world.get(entity, GlobalTransform).matrix.slice(12, 15);

describe('nodes', () => {
  test('keep their hierarchy, under the entity that places them', async () => {
    const file = nodesFile(
      { name: 'hand', translation: [1, 0, 0] },
      { name: 'arm', rotation: yaw(Math.PI / 2), scale: [2, 2, 2], children: [0] },
    );
    const placed = { Model: { src: 'arm.glb' }, Transform: { position: [0, 5, 0] } };
    const { world, node, model } = await open({ 'level.json': level(placed), 'arm.glb': file });
    expect([world.target(node('hand'), ChildOf), world.target(node('arm'), ChildOf)]).toEqual([node('arm'), model]);
    expect(placeOf(world, node('hand'))).toEqual(near([0, 5, -2]));
  });

  test.each([
    ['turns', [0, 0, -2, 0, 0, 3, 0, 0, 4, 0, 0, 0, 1, 2, 3, 1]],
    ['mirrors', [0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 1, 2, 3, 1]],
    ['mirrors one axis', [1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]],
    ['scales to nothing', [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 1]],
  ])('take a matrix that %s', async (_, matrix) => {
    const { get } = await openModel(nodesFile({ name: 'it', matrix }));
    expect([...get('it', GlobalTransform).matrix]).toEqual(near(matrix));
  });

  test('with instances draw the mesh at each, and not at the node', async () => {
    const file = glb(({ mesh, triangle, data }) => {
      const attributes = {
        TRANSLATION: data('VEC3', [10, 0, 0, 20, 0, 0]),
        ROTATION: data('VEC4', [...roll(0), ...roll(Math.PI / 2)]),
        SCALE: data('VEC3', [1, 1, 1, 2, 2, 2]),
      };
      const node = { mesh: mesh(triangle()), translation: [0, 0, 1], extensions: { EXT_mesh_gpu_instancing: { attributes } } };
      return { nodes: [node], extensionsUsed: ['EXT_mesh_gpu_instancing'] };
    });
    const { meshes, pointsOf } = await openModel(file);
    const drawn = meshes()
      .map(pointsOf)
      .sort(([a], [b]) => a - b);
    expect(drawn).toEqual([near([10, 0, 1, 11, 0, 1, 10, 1, 1]), near([20, 0, 1, 20, 2, 1, 18, 0, 1])]);
  });

  test('that are not visible are Hidden', async () => {
    const nodes = [{ name: 'ghost', extensions: { KHR_node_visibility: { visible: false } } }];
    const { world, node } = await openModel(glb(() => ({ nodes, extensionsUsed: ['KHR_node_visibility'] })));
    expect(world.has(node('ghost'), Hidden)).toBe(true);
  });
});

describe('the scene', () => {
  const scenes = [{ name: 'day', nodes: [0] }, { nodes: [1] }, { name: 'night', nodes: [0, 2] }];
  const file = (more) =>
    glb(
      ({ mesh, triangle }) => mesh(triangle()) || { nodes: [0, 1, 2].map((x) => ({ mesh: 0, translation: [x, 0, 0] })), scenes, ...more },
    );
  const files = (more, scene) => ({ 'level.json': level({ Model: { src: 'a.glb', scene } }), 'a.glb': file(more) });

  test.each([
    ['is the default', { scene: 1 }, null, [1]],
    ['is the first if there is no default', {}, null, [0]],
    ['may be chosen by name', { scene: 1 }, 'night', [0, 2]],
    ['may be chosen by place', {}, '1', [1]],
    ['is every node if there is none', { scenes: undefined }, null, [0, 1, 2]],
    ['is every mesh if there is no node either', { scenes: undefined, nodes: [] }, null, [0]],
    ['may be empty', { scenes: [{}] }, null, []],
  ])('%s', async (_, more, scene, wanted) => {
    const { meshes, pointsOf } = await open(files(more, scene));
    expect(
      meshes()
        .map((mesh) => pointsOf(mesh)[0])
        .sort(),
    ).toEqual(wanted);
  });

  test('must be in the file', async () => {
    expect(await errorsOf(files({}, 'dusk'))).toMatchObject([{ code: 'unknown-scene', fix: expect.stringContaining('night') }]);
  });
});

describe('cameras and lights', () => {
  test('a camera keeps its lens, and does not take over the screen', async () => {
    const cameras = [{ type: 'perspective', perspective: { yfov: 0.5, znear: 0.2 } }];
    const { get } = await openModel(glb(() => ({ nodes: [{ name: 'eye', camera: 0 }], cameras })));
    expect(get('eye', Camera)).toMatchObject({ fovY: 0.5, near: 0.2, active: false });
  });

  test('an orthographic camera is said to be approximated', async () => {
    const cameras = [{ type: 'orthographic', orthographic: { xmag: 2, ymag: 2, znear: 0, zfar: 10 } }];
    expect(codes((await openModel(glb(() => ({ nodes: [{ camera: 0 }], cameras })))).warnings)).toEqual(['approximated']);
  });

  test('lights keep their units', async () => {
    const lights = [
      { type: 'directional', intensity: 3 },
      { type: 'point', color: [0.5, 0, 0], intensity: 40, range: 9 },
      { type: 'spot', spot: { innerConeAngle: 0.5, outerConeAngle: 0.5 } },
    ];
    const nodes = lights.map(({ type }, light) => ({ name: type, extensions: { KHR_lights_punctual: { light } } }));
    const { get } = await openModel(
      glb(() => ({ nodes, extensions: { KHR_lights_punctual: { lights } }, extensionsUsed: ['KHR_lights_punctual'] })),
    );
    expect(get('directional', DirectionalLight)).toMatchObject({ color: '#ffffff', intensity: 3 });
    expect(get('point', PointLight)).toMatchObject({ color: '#ff0000', intensity: 20, range: 9 });
    expect(get('spot', SpotLight)).toMatchObject({ intensity: 1, range: null, outerAngle: 0.5, innerAngle: expect.closeTo(0.5, 2) });
  });
});

describe('a rig', () => {
  /** The triangle's last corner hangs on an elbow at y = 0.5, which bends a quarter turn in a second. Both joints have one name. */
  const arm = glb(({ mesh, triangle, data }) => {
    const JOINTS_0 = data('VEC4', Uint8Array.of(0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0));
    const WEIGHTS_0 = data('VEC4', Uint8Array.of(255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0), { normalized: true });
    const binds = data(
      'MAT4',
      [0, -0.5].flatMap((y) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, y, 0, 1]),
    );
    const input = data('SCALAR', [0, 1]);
    const animation = (name, node, path, output, interpolation?) => ({
      name,
      samplers: [{ input, output, interpolation }],
      channels: [{ sampler: 0, target: { node, path } }],
    });
    const targets = [{ POSITION: data('VEC3', [0, 0, 4, 0, 0, 0, 0, 0, 0]) }];
    return {
      nodes: [
        { name: 'skin', mesh: mesh(triangle({ JOINTS_0, WEIGHTS_0 }, { targets }), { weights: [0.25] }), skin: 0, translation: [9, 9, 9] },
        { name: 'joint', children: [2] },
        { name: 'joint', translation: [0, 0.5, 0], children: [3] },
        { name: 'hand', translation: [0, 1, 0] },
      ],
      skins: [{ joints: [1, 2], inverseBindMatrices: binds }],
      animations: [
        animation('Bend', 2, 'rotation', data('VEC4', [...roll(0), ...roll(Math.PI / 2)])),
        animation(undefined, 0, 'weights', data('SCALAR', Uint8Array.of(0, 255), { normalized: true })),
        animation('Hop', 1, 'translation', data('VEC3', [0, 0, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0, 0, 0]), 'CUBICSPLINE'),
        animation('Hop', 1, 'scale', data('VEC3', [3, 3, 3, 5, 5, 5]), 'STEP'),
      ],
    };
  });
  const placed = (name, clip, time) => ({ name, Model: { src: 'arm.glb' }, Animator: { clip, time, speed: 0, loop: false } });

  test('has every clip under a name of its own', async () => {
    const { world, model, get } = await openModel(arm);
    expect(world.get(model, Rig).clips.map(({ name }) => name)).toEqual(['Bend', '1', 'Hop', 'Hop 3']);
    expect(get('skin', Morph).weights).toEqual([0.25]);
  });

  test.each([
    ['at rest', '', 0, [0, 0, 1, 1, 0, 0, 0, 1, 0]],
    ['by a turning joint', 'Bend', 1, [0, 0, 1, 1, 0, 0, -0.5, 0.5, 0]],
    ['by morph weights', '1', 0.5, [0, 0, 2, 1, 0, 0, 0, 1, 0]],
    ['by a cubic spline', 'Hop', 0.5, [0, 0, 2, 1, 0, 1, 0, 1, 1]],
    ['by steps', 'Hop 3', 0.9, [0, 0, 3, 3, 0, 0, 0, 3, 0]],
  ])('poses its skin %s, wherever the node of the skin is', async (_, clip, time, wanted) => {
    const { node, pointsOf, warned } = await open({ 'level.json': level(placed('a', clip, time)), 'arm.glb': arm });
    expect([pointsOf(node('skin')), warned]).toEqual([near(wanted), []]);
  });

  test('carries what a level attaches to it, and each copy moves by itself', async () => {
    const lantern = (owner) => ({ name: `${owner}-lantern`, ChildOf: `${owner}/hand`, Transform: { position: [0, 1, 0] } });
    const source = level(lantern('a'), lantern('b'), placed('a', 'Bend', 0), placed('b', 'Bend', 0));
    const { app, world, named } = await open({ 'level.json': source, 'arm.glb': arm });
    world.set(named.get('b'), Animator, { time: 1 });
    app.update(0);
    expect(placeOf(world, named.get('a-lantern'))).toEqual(near([0, 2.5, 0]));
    expect(placeOf(world, named.get('b-lantern'))).toEqual(near([-2, 0.5, 0]));
  });

  test('goes with its Model, and leaves the entity', async () => {
    const { app, world, model, meshes } = await openModel(arm);
    world.remove(model, Model);
    app.update(0);
    expect([meshes(), world.has(model, Rig), world.has(model, Transform)]).toEqual([[], false, true]);
  });
});
