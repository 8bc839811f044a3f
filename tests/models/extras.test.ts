import {
  Aperture,
  assetOf,
  Camera,
  Collider,
  component,
  field,
  GlobalTransform,
  Material,
  PointLight,
  PortalLink,
  Room,
  roomOf,
  Unregistered,
} from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { level } from '../cli/fixture.ts';
import { glb, nodesFile, swatch } from './files.ts';
import { codes, errorsOf, near, open, openModel } from './fixture.ts';

const withExtras = (extras) => nodesFile({ name: 'it', mesh: 0, extras });

describe('a component', () => {
  test.each([
    ['an object', { PointLight: { intensity: 5, color: '#ff0000', shadows: true } }],
    ['JSON in a string', { PointLight: '{"intensity": 5, "color": "#ff0000", "shadows": true}' }],
    ['dotted keys, as Blender stores numbers', { 'PointLight.intensity': 5, 'PointLight.color': [1, 0, 0, 1], 'PointLight.shadows': 1 }],
    ['both', { 'PointLight.intensity': '5', PointLight: { intensity: 1, color: '#ff0000', shadows: true } }],
  ])('may be written as %s', async (_, extras) => {
    const { get, warnings } = await openModel(withExtras(extras));
    expect([get('it', PointLight), warnings]).toMatchObject([{ intensity: 5, color: '#ff0000', shadows: true }, []]);
  });

  test('on a mesh serves each node that uses it, which may change it or switch it off', async () => {
    const file = glb(({ mesh, cube }) => {
      mesh(cube(), { extras: { 'Collider.friction': 0.1, 'Collider.restitution': 0.2 } });
      const own = { plain: undefined, changed: { 'Collider.friction': 0.9 }, off: { Collider: 0 } };
      return { nodes: Object.entries(own).map(([name, extras]) => ({ name, mesh: 0, extras })) };
    });
    const { world, get, node } = await openModel(file);
    expect(get('plain', Collider)).toMatchObject({ friction: 0.1, restitution: 0.2 });
    expect(get('changed', Collider)).toMatchObject({ friction: 0.9, restitution: 0.2 });
    expect(world.has(node('off'), Collider)).toBe(false);
  });

  test('changes only the fields that it gives of what the file made, in every primitive', async () => {
    const file = glb(({ mesh, triangle }) => ({
      materials: [{ doubleSided: true }],
      nodes: [1, 2].map((count) => ({
        mesh: mesh(Array(count).fill(triangle({}, { material: 0 }))),
        extras: { 'Material.lightMap.image': 'baked.png' },
      })),
    }));
    const { world, meshes } = await open({ 'set/a.glb': file, 'set/baked.png': await swatch('#ffffff').png().toBuffer() });
    const materials = meshes().map((mesh) => world.get(mesh, Material));
    expect(materials.map(({ doubleSided, lightMap }) => [doubleSided, assetOf(world, lightMap.image).width])).toEqual(
      Array(3).fill([true, 8]),
    );
  });

  test('makes a camera active', async () => {
    const cameras = [{ type: 'perspective', perspective: { yfov: 0.5, znear: 0.2 } }];
    const { get } = await openModel(glb(() => ({ nodes: [{ name: 'eye', camera: 0, extras: { Camera: 1 } }], cameras })));
    expect(get('eye', Camera)).toMatchObject({ fovY: 0.5, active: true });
  });

  test("may be the game's own, and is kept if the game has not registered it", async () => {
    const Lever = component('game:Lever', { opens: field.entity() });
    const file = nodesFile(
      { name: 'it', extras: { 'game:Lever.opens': { name: 'gate', type: 'Object' }, 'game:Other': '{"a":1}' } },
      { name: 'gate' },
    );
    const { get, node, warnings } = await open({ 'a.glb': file }, (app) => app.register(Lever));
    expect(get('it', Lever).opens).toBe(node('gate'));
    expect([get('it', Unregistered).components, codes(warnings)]).toEqual([
      [{ name: 'game:Other', json: '{"a":1}' }],
      ['unregistered-component'],
    ]);
  });

  test('with a fault is refused by file, node and field', async () => {
    const errors = await errorsOf({ 'level.json': level({ Model: { src: 'a.glb' } }), 'a.glb': withExtras({ Aperture: { widht: 2 } }) });
    expect(errors).toMatchObject([{ code: 'unknown-field', file: 'a.glb', entity: 'it', field: 'Aperture.widht' }]);
  });
});

describe("other programs' extras", () => {
  test.each([[{ cycles: { use_motion_blur: 1 }, targetNames: ['a'], name: 'b', 'a.b': 1 }], ['a note'], [[1, 2]], [null]])(
    'are passed over: %j',
    async (extras) => {
      const { meshes, warnings } = await openModel(withExtras(extras));
      expect([meshes().length, warnings]).toEqual([1, []]);
    },
  );

  test.each([{ Material: 'oak' }, { Room: 101 }, { Model: ['a', 'b'] }, { Aperure: { width: 2 } }])(
    'are a warning if they look like a component: %j',
    async (extras) => {
      const { meshes, warnings } = await openModel(withExtras(extras));
      expect([meshes().length, codes(warnings)]).toEqual([1, ['ignored-extra']]);
    },
  );
});

describe('rooms and links', () => {
  const SUITE = nodesFile(
    { name: 'hall', translation: [10, 0, 0], extras: { Room: 1 }, children: [1, 2] },
    { name: 'near', translation: [0, 1, 0], extras: { Aperture: 1, 'PortalLink.to': 'far' } },
    { name: 'ball', translation: [1, 0, 0], extras: { Traveler: 1 } },
    { name: 'attic', extras: { Room: 1 }, children: [4] },
    { name: 'far', extras: { Aperture: 1 } },
  );

  test('what is below a room is in it, where the file shows it', async () => {
    const { world, node, get, warnings } = await openModel(SUITE);
    expect(['near', 'ball', 'far'].map((name) => roomOf(world, node(name)))).toEqual([node('hall'), node('hall'), node('attic')]);
    expect(get('ball', GlobalTransform).matrix.slice(12, 15)).toEqual(near([11, 0, 0]));
    expect(warnings).toEqual([]);
  });

  test('a file placed twice has its links resolved within each copy', async () => {
    const source = level(...['a', 'b'].map((name) => ({ name, Model: { src: 'suite.glb' } })), { name: 'far' });
    const { world, node } = await open({ 'level.json': source, 'suite.glb': SUITE });
    for (const copy of ['a', 'b']) expect(world.get(node('near', copy), PortalLink).to).toBe(node('far', copy));
    expect(node('far', 'a')).not.toBe(node('far', 'b'));
  });

  test('a name that the file lacks is sought in the level, and in its other models whichever comes first', async () => {
    const door = (name, to) => ({ name, extras: { Aperture: 1, 'PortalLink.to': to } });
    const source = level(...['a', 'b'].map((name) => ({ name, Model: { src: `${name}.glb` } })), { name: 'gate', Aperture: {} });
    const files = { 'a.glb': nodesFile(door('out', 'gate'), door('on', 'b/in')), 'b.glb': nodesFile(door('in', 'a/on')) };
    const { world, node, named, warnings } = await open({ 'level.json': source, ...files });
    const exits = [node('out', 'a'), node('on', 'a'), node('in', 'b')].map((entry) => world.get(entry, PortalLink).to);
    expect([exits, warnings]).toEqual([[named.get('gate'), node('in', 'b'), node('on', 'a')], []]);
  });

  test('a scene with a Room in its extras holds all its nodes', async () => {
    const file = glb(() => ({ nodes: [{ name: 'it' }], scenes: [{ nodes: [0], extras: { 'Room.background': '#123456' } }] }));
    const { world, node } = await openModel(file);
    expect(world.get(roomOf(world, node('it')), Room).background).toBe('#123456');
  });

  test('an aperture on a plane that faces another way is warned of', async () => {
    const file = glb(({ mesh, data }) => {
      const flat = mesh({ attributes: { POSITION: data('VEC3', [0, 0, 0, 0, 0, 1, 1, 0, 0]) } });
      return { nodes: [{ name: 'it', mesh: flat, extras: { Aperture: 1 } }] };
    });
    const { world, node, warnings } = await openModel(file);
    expect([world.has(node('it'), Aperture), codes(warnings)]).toEqual([true, ['aperture-across-mesh', 'unlinked-aperture']]);
  });
});
