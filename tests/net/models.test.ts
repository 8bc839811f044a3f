import {
  Animator,
  animationPlugin,
  Bone,
  ChildOf,
  clip,
  InRoom,
  Material,
  Mesh,
  modelPlugin,
  Name,
  PortalLink,
  Rig,
  Transform,
  teleport,
  untilLoaded,
  ViewTree,
} from 'transom-engine';
import { nodeFiles } from 'transom-engine/node';
import { expect, test } from 'vitest';
import { LinkCondition } from '../../components/net.ts';
import { folderWith } from '../cli/fixture.ts';
import { nodesFile } from '../models/files.ts';
import { avatarOf, corridor, find, nameOf, namesIn, session, textOf, walker, whereIs } from './fixture.ts';

async function withModels(entities, files, ...plugins) {
  const game = [modelPlugin, nodeFiles({ base: folderWith(files).path('.') }), plugins];
  const server = await session(entities, { game });
  const ann = await server.join('ann', { settle: 5 });
  const settle = async () => {
    server.run(20);
    await untilLoaded(ann.app);
    server.run(20);
  };
  const send = (room) => settle(teleport(server.world, avatarOf(server.world, 'ann'), { room: find(server.world, room) }));
  await settle();
  return { server, ann, settle, send, game };
}

const SHED = {
  'shed.glb': nodesFile(
    { name: 'crate', mesh: 0, extras: { Traveler: {} } },
    { name: 'vase', mesh: 0 },
    { name: 'shelf', translation: [0, 2, 0], extras: { Model: { src: 'shelf.glb' } } },
  ),
  'shelf.glb': nodesFile({ name: 'book', mesh: 0 }),
};
const shed = { name: 'shed', InRoom: 'r0', Transform: { position: [2, 0, 2] }, Model: { src: 'shed.glb' } };

test('a client places a model from its own file, and is sent only how the nodes differ', async () => {
  const { server, ann, settle, send } = await withModels([...corridor(6), walker(), shed], SHED);
  const { world } = server;
  world.despawn(find(world, 'shed/vase'));
  world.set(find(world, 'shed/shelf/book'), Material, { color: '#ff0000' });
  teleport(world, find(world, 'shed/crate'), { room: find(world, 'r1'), position: [1, 2, 3] });
  const expectAsServer = () => {
    const [crate, book] = ['shed/crate', 'shed/shelf/book'].map((name) => find(ann.world, name));
    expect(whereIs(ann.world, crate)).toMatchObject({ room: 'r1', position: [1, 2, 3] });
    expect([ann.world.get(book, Material).color, ann.world.get(book, Mesh).geometry.indices.length]).toEqual(['#ff0000', 36]);
    expect(find(ann.world, 'shed/vase')).toBeUndefined();
  };
  await settle();
  expectAsServer();
  await send('r3');
  expect(namesIn(ann.world).filter((name) => name.startsWith('shed/'))).toEqual(['shed/crate']);
  await send('r5');
  expect(namesIn(ann.world).filter((name) => name.startsWith('shed/'))).toEqual([]);
  await send('r0');
  expectAsServer();
  expect(ann.heard.flatMap(({ assets = {} }) => Object.keys(assets))).toEqual([]);
  expect(server.warnings).toEqual([]);
});

test("a revision that stops amending a node gives the client the file's own again", async () => {
  const entities = [...corridor(1), walker(), shed];
  const { server, ann, settle } = await withModels(entities, SHED);
  const colourAfter = async (rest) => {
    await settle(await server.shared.revise(textOf(entities, rest)));
    return ann.world.get(find(ann.world, 'shed/vase'), Material).color;
  };
  const own = await colourAfter({});
  expect([await colourAfter({ nodes: { 'shed/vase': { Material: { color: '#123456' } } } }), await colourAfter({})]).toEqual([
    '#123456',
    own,
  ]);
});

test("a model's nodes are kept through a restart", async () => {
  const { server, game } = await withModels([...corridor(1), walker(), shed], SHED);
  await server.shared.flush();
  server.world.despawn(find(server.world, 'shed/vase'));
  await server.shared.flush();
  const second = await session([], { game, kept: server.kept });
  second.world.set(find(second.world, 'shed/shelf/book'), Transform, { position: [1, 0, 0] });
  await second.shared.flush();
  const { world } = await session([], { game, kept: server.kept });
  expect([find(world, 'shed/vase'), world.get(find(world, 'shed/shelf/book'), Transform).position]).toEqual([undefined, [1, 0, 0]]);
});

test('a world starts again on a model that has since lost a node, and keeps the others', async () => {
  const { server } = await withModels([...corridor(1), walker(), shed], SHED);
  for (const node of ['crate', 'shelf/book']) server.world.set(find(server.world, `shed/${node}`), Transform, { position: [1, 0, 0] });
  await server.shared.flush();
  const exported = nodesFile({ name: 'chest', mesh: 0 }, { name: 'shelf', extras: { Model: { src: 'shelf.glb' } } });
  const game = [modelPlugin, nodeFiles({ base: folderWith({ ...SHED, 'shed.glb': exported }).path('.') })];
  const { world, warnings, kept } = await session([], { game, kept: server.kept });
  expect(warnings).toMatchObject([{ code: 'lost-nodes', message: expect.stringContaining('shed/crate') }]);
  expect(world.get(find(world, 'shed/shelf/book'), Transform).position).toEqual([1, 0, 0]);
  expect((await session([], { game, kept })).warnings).toEqual([]);
});

test('of a level that is all one model, the rooms out of interest and the denied links are not there', async () => {
  const rooms = [0, 1, 2, 3].flatMap((i) => [
    { name: `r${i}`, children: [3 * i + 1, 3 * i + 2], extras: { Room: {} } },
    { name: `n${i}`, translation: [0, 1, -4], extras: { Aperture: {}, PortalLink: { to: `s${(i + 1) % 4}` } } },
    { name: `s${i}`, translation: [0, 1, 4], rotation: [0, 1, 0, 0], extras: { Aperture: {} } },
  ]);
  const deny = ({ world }) => world.insertResource(LinkCondition, (world, _, { entry }) => world.get(entry, Name).value !== 'maze/s0');
  const entities = [
    { name: 'maze', Model: { src: 'maze.glb' } },
    { InRoom: 'maze/r0', FirstPerson: {} },
  ];
  const { server, ann, send } = await withModels(entities, { 'maze.glb': nodesFile(...rooms) }, deny);
  const shown = () => ann.world.resource(ViewTree).views.map(({ room }) => nameOf(ann.world, room));
  expect([shown(), find(ann.world, 'maze/r3')]).toEqual([['maze/r0', 'maze/r1', 'maze/r2'], undefined]);
  expect(ann.world.has(find(ann.world, 'maze/s0'), PortalLink)).toBe(false);
  await send('maze/r3');
  expect(shown().slice(0, 3)).toEqual(['maze/r3', 'maze/r0', 'maze/r1']);
  expect(server.warnings).toEqual([]);
});

test('a rig that is made in code comes with its pose at rest, and is then posed by the client alone', async () => {
  const server = await session([...corridor(1), walker()], { game: animationPlugin });
  const { world } = server;
  const nod = clip({ name: 'Nod', channels: [{ bone: 'head', property: 'rotation', times: [0, 1], values: [1, 0, 0, 0, 0, 0, 1, 0] }] });
  const rig = world.spawn(InRoom(find(world, 'r0')), Transform, Rig({ clips: [nod] }), Animator({ clip: 'Nod' }));
  world.spawn(Name({ value: 'head' }), ChildOf(rig), Transform({ position: [0, 1.5, 0] }), Bone({ rig, name: 'head' }));
  const ann = await server.join('ann', { settle: 30 });
  const head = () => ann.world.get(find(ann.world, 'head'), Transform);
  expect([head().position, head().rotation[3]]).toEqual([[0, 1.5, 0], 0]);
  expect(ann.heard.at(-1).moves).toHaveLength(0);
  world.set(rig, Animator, { clip: '' });
  server.run(40);
  expect(head().rotation).toEqual([0, 0, 0, 1]);
});
