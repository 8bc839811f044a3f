import { Aperture, combine, findFlaws, geometry, InRoom, Material, Mesh, picture, pitch, Transform, yaw } from 'transom-engine';
import { expect, test } from 'vitest';
import { appWith, box, twoRooms } from './fixture.ts';

const summaryOf = (world) => findFlaws(world).map(({ code, entity }) => `${code} ${entity}`);
const flawsIn = async (...entities) => summaryOf((await appWith(entities)).world);

const [RED, BLUE] = ['#c04040', '#4040c0'];
const floor = box('floor', [0, -0.1, 0], [10, 0.2, 10]);
const rug = (lift, rest) => box('rug', [1, lift - 0.01, 2], [2, 0.02, 2], RED, rest);
const TILTED = { name: 'tilt', Transform: { position: [300, 20, -40], rotation: combine(yaw(1), pitch(0.7)), scale: [-1, 2, 1] } };
const tilted = (...entities) => [TILTED, ...entities.map((entity) => ({ ...entity, ChildOf: 'tilt' }))];

test('a rug in the plane of the floor is named, with the floor, the place and a fix', async () => {
  const { world, named } = await appWith([floor, rug(0)]);
  const message = expect.stringMatching(/"rug" and "floor" share 4 m².*\[1, 0, 2\]/);
  expect(findFlaws(world)).toEqual([{ code: 'z-fighting', entity: 'rug', subject: named.get('rug'), message, fix: expect.any(String) }]);
});

test.each([
  ['turned and mirrored', tilted(floor, rug(0))],
  ['as glass', [floor, rug(0, { Material: { opacity: 0.5 } })]],
  ['with its middle under a crate', [floor, box('crate', [1, 0.5, 2], [1, 1, 1], BLUE), rug(0)]],
  ['in an Interior', [...twoRooms(), rug(0, { InRoom: 'hall' })]],
])('so is one %s', async (_, entities) => {
  expect(await flawsIn(...entities)).toEqual(['z-fighting rug']);
});

test.each([
  ['a rug a millimetre up', tilted(floor, rug(0.001))],
  ['boxes that abut', tilted(floor, box('next', [10, -0.1, 0], [10, 0.2, 10], RED), box('crate', [0, 0.5, 0], [1, 1, 1], BLUE))],
  ['boxes of one plain material', [floor, box('patch', [1, -0.1, 0], [10, 0.2, 10])]],
  ['faces that stand on the floor together', [floor, box('a', [0, 0.5, 0], [1, 1, 1], RED), box('b', [0.3, 1, 0], [0.5, 2, 0.5], BLUE)]],
  ['faces buried in a wall', tilted(floor, rug(0), box('wall', [1, 0, 2], [3, 0.1, 3], BLUE))],
  ['undersides', [floor, box('post', [0, 0.8, 0], [1, 2, 1], RED)]],
  ['the outside of a closed room', [...twoRooms(), box('beam', [2.2, 3, 0], [2, 0.2, 0.2], RED, { InRoom: 'hall' })]],
  ['faces under a portal', [...twoRooms(), box('panel', [0, 1, -3.05], [1, 1, 0.1], RED, { InRoom: 'hall' })]],
  [
    'ends that are cut off at a portal',
    [
      ...twoRooms({ near: { position: [0, 1.1, -1] } }),
      box('border', [0, 0.01, 0], [1, 0.02, 2], BLUE, { InRoom: 'hall' }),
      box('carpet', [0, 0.02, -0.1], [0.8, 0.04, 1.8], RED, { InRoom: 'hall' }),
    ],
  ],
  ['a hidden rug', [floor, rug(0, { Hidden: {} })]],
  ['a rug in another room', [floor, { name: 'attic', Room: {} }, rug(0, { InRoom: 'attic' })]],
  ['a loose body', [floor, rug(0, { RigidBody: {}, Collider: {} })]],
  ['portals flush on walls, at a tenth the size', twoRooms({ scale: 0.1 })],
  ['the exit of a one-way link', twoRooms({ link: { oneWay: true } })],
  ['an aperture that is larger than its room', twoRooms({ outline: { width: 9, height: 9 } })],
  ['a post before an exit', [...twoRooms(), box('post', [0, 1, 2.9], [0.2, 2, 0.1], RED, { InRoom: 'den', Collider: {} })]],
  ['a window onto a wall', twoRooms({ link: { viewOnly: true }, far: { rotation: yaw(0) } })],
])('nothing is said of %s', async (_, entities) => {
  expect(await flawsIn(...entities)).toEqual([]);
});

test('triangles fight too, from behind only if they are double-sided, and so does one picture laid twice', async () => {
  const quad = Mesh({ geometry: geometry({ positions: [0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0], indices: [0, 1, 2, 0, 2, 3] }) });
  const { world, named } = await appWith([floor]);
  const decal = world.spawn(quad);
  expect(summaryOf(world)).toEqual([`z-fighting ${decal}`]);
  world.set(decal, Transform, { rotation: pitch(Math.PI) });
  expect(summaryOf(world)).toEqual([]);
  world.set(decal, Material, { doubleSided: true });
  expect(summaryOf(world)).toHaveLength(1);
  world.set(decal, Material, { color: '#808080' });
  expect(summaryOf(world)).toEqual([]);
  const colorMap = { image: picture({ width: 1, height: 1, data: new Uint8Array(4) }) };
  for (const entity of [decal, named.get('floor')]) world.set(entity, Material, { colorMap });
  expect(summaryOf(world)).toHaveLength(1);
});

test('one misplaced tile is found among 400', async () => {
  const tiles = Array.from({ length: 400 }, (_, i) => box(`t${i}`, [i % 20, 0, Math.floor(i / 20)], [1, 1, 1], i % 3 ? RED : BLUE));
  tiles[213].Transform.position[0] -= 0.01;
  expect(await flawsIn(...tiles)).toEqual(['z-fighting t213']);
});

test('an exit that faces into its wall is blocked, and so is one behind a wardrobe, unless that can move', async () => {
  const wardrobe = box('wardrobe', [0, 1.5, 2.6], [2, 3, 0.5], RED, { InRoom: 'den', Collider: {} });
  expect(await flawsIn(...twoRooms({ far: { rotation: yaw(0) }, link: { oneWay: true } }))).toEqual(['blocked-exit out']);
  const { world } = await appWith([...twoRooms(), wardrobe]);
  expect(findFlaws(world)).toMatchObject([{ code: 'blocked-exit', entity: 'out', message: expect.stringContaining('"wardrobe"') }]);
  expect(await flawsIn(...twoRooms(), { ...wardrobe, RigidBody: { type: 'kinematic' } })).toEqual([]);
});

test('an open aperture that code has left unlinked is named, with no physics', async () => {
  const { world, named } = await appWith(twoRooms(), []);
  const stray = world.spawn(InRoom(named.get('hall')), Aperture);
  world.spawn(Aperture({ open: false }));
  expect(summaryOf(world)).toEqual([`unlinked-aperture ${stray}`]);
});
