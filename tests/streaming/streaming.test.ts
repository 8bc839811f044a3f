import {
  Aperture,
  applyImpulse,
  ChildOf,
  castRay,
  Dormant,
  Holding,
  InEveryRoom,
  InRoom,
  Joint,
  KeepResident,
  link,
  loadLevel,
  Mesh,
  Model,
  openLevel,
  physicsPlugin,
  pickUp,
  query,
  RigidBody,
  RoomReady,
  RoomReleased,
  residencyOf,
  restoreWorld,
  Straddling,
  Streaming,
  streamingPlugin,
  Transform,
  teleport,
  untilLoaded,
  ViewTree,
  whyNoView,
} from 'transom-engine';
import { expect, onTestFinished, test, vi } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { Spaces } from '../../systems/physics/space.ts';
import { glb, nodesFile } from '../models/files.ts';
import { crate, door, floor, game, level, until } from '../staging/fixture.ts';

const ROOMS = [0, 1, 2, 3, 4, 5];

/** A row of rooms, each with a model of its own, and a camera in the first. */
async function row(more = [], { hops = 1, spareBytes = 0, open = true } = {}) {
  const rooms = ROOMS.flatMap((i) => [
    { name: `room${i}`, Room: {} },
    floor(`room${i}`),
    door(`on${i}`, `room${i}`, i < 5 ? `back${i + 1}` : undefined),
    door(`back${i}`, `room${i}`, undefined, true),
    { name: `rock${i}`, InRoom: `room${i}`, Transform: { position: [3, 0.5, 0] }, Model: { src: `${i}.glb` }, Collider: {} },
  ]);
  const source = level(...rooms, { name: 'eye', InRoom: 'room0', Transform: { position: [0, 1, 0] }, Camera: {} }, ...more);
  const models = ROOMS.map((i) => [
    `${i}.glb`,
    nodesFile({ name: 'stone', mesh: 0 }, { name: `pebble${i}`, mesh: 0, extras: { Traveler: {} } }),
  ]);
  const scene = await game({ 'level.json': source, ...Object.fromEntries(models) }, physicsPlugin, streamingPlugin);
  const { app, world, find } = scene;
  world.configure(Streaming, { hops, spareBytes });
  if (open) await openLevel(app, 'level.json');
  const put = (i) => teleport(world, find('eye'), { room: find(`room${i}`) });
  return {
    ...scene,
    source,
    put,
    visit: (i) => put(i) ?? untilLoaded(app),
    state: (i) => residencyOf(world, find(`room${i}`)),
    resident: () => ROOMS.filter((i) => residencyOf(world, find(`room${i}`)) === 'resident'),
  };
}

test('only the rooms in range are ever read, and those left behind give up their files, meshes and solvers', async () => {
  const { world, find, resident, opened, files, visit, run, warnings } = await row([], { hops: 2 });
  expect([resident(), opened.sort()]).toEqual([
    [0, 1, 2],
    ['0.glb', '1.glb', '2.glb', 'level.json'],
  ]);
  run(2);
  await visit(5);
  run(2);
  expect([resident(), files()]).toEqual([
    [3, 4, 5],
    ['3.glb', '4.glb', '5.glb'],
  ]);
  expect([world.query(query(Mesh)).length, world.resource(Spaces).byRoom.size]).toEqual([6, 3]);
  expect(world.get(find('rock0/stone'), Mesh).geometry.positions).toBeUndefined();

  await visit(0);
  const { hit } = castRay(world, { room: find('room0'), origin: [3, 5, 0], direction: [0, -1, 0] });
  expect([hit.point[1], warnings]).toEqual([expect.closeTo(1), []]);
});

test('a level that is loaded at once has its near rooms awake at once', async () => {
  const { app, world, source, resident, opened } = await row([], { open: false });
  loadLevel(world, source);
  app.update();
  expect(resident()).toEqual([0, 1]);
  await untilLoaded(app);
  expect(opened.sort()).toEqual(['0.glb', '1.glb']);
});

test('rooms out of range stay while they fit the budget, and the longest unused goes first', async () => {
  const { world, find, resident, visit, run } = await row([], { spareBytes: 1e6 });
  for (const i of [1, 2, 3, 4]) await visit(i);
  expect(resident()).toEqual(ROOMS);
  // Each has seven entities and one small geometry.
  world.configure(Streaming, { spareBytes: 8000 });
  run(1);
  expect(resident()).toEqual([2, 3, 4, 5]);
  expect(world.read(RoomReleased)).toEqual([{ room: find('room0') }, { room: find('room1') }]);
});

test('an aperture into a room that is not ready is flat, and stops bodies and rays, until it is', async () => {
  const ball = { ...crate('ball', 'room1', [0, 0.25, -3]), Mesh: { shape: 'sphere', radius: 0.25 } };
  const { app, world, find, where, put, hold, run, state } = await row([ball]);
  const letGo = hold('2.glb');
  const roll = () => world.set(find('ball'), RigidBody, { velocity: [0, 0, -4] }) ?? run(60);
  put(1);
  roll();
  expect([state(2), whyNoView(world, find('on1'))]).toEqual(['loading', 'not-ready']);
  expect(world.resource(ViewTree).roots[0].children).toMatchObject([{ room: find('room2'), refusal: 'not-ready', fade: 1 }]);
  expect(where('ball')).toEqual({ room: 'room1', position: [expect.closeTo(0), expect.closeTo(0.25), expect.closeTo(-4.75, 1)] });
  expect(castRay(world, { room: find('room1'), origin: [0.7, 1, 0], direction: [0, 0, -1] }).hit.point[2]).toBeCloseTo(-5);

  letGo();
  await untilLoaded(app);
  expect([world.read(RoomReady).at(-1), whyNoView(world, find('on1'))]).toEqual([{ room: find('room2') }, null]);
  roll();
  expect(where('ball').room).toBe('room2');
});

test('a released room keeps its state: a falling crate hangs, can be edited and saved, and falls on', async () => {
  const { app, world, find, get, where, visit, run, save } = await row([crate('box', 'room0', [0, 9, 0])]);
  teleport(world, find('rock0/pebble0'), { position: [1, 2, 3] });
  run(20);
  const [hanging, { velocity }, { nodes }] = [where('box'), get('box', RigidBody), save()];
  await visit(4);
  run(60);
  world.set(find('on0'), Aperture, { open: false });
  expect([where('box'), get('box', RigidBody).velocity, world.has(find('box'), Dormant)]).toEqual([hanging, velocity, true]);
  expect(() => applyImpulse(world, find('box'), [0, 1, 0])).toThrow(/dormant/);
  expect(save()).toMatchObject({ nodes });
  expect(save()).not.toHaveProperty('assets');

  await restoreWorld(app, save());
  await untilLoaded(app);
  expect(get('rock0/stone', Mesh).geometry.indices).toBeUndefined();
  await visit(0);
  run(120);
  expect([where('box').position[1], where('rock0/pebble0').position]).toEqual([expect.closeTo(0.25, 2), [1, 2, 3]]);
  expect([whyNoView(world, find('on0')), get('rock0/stone', Mesh).geometry.indices.length]).toEqual(['closed', 36]);
});

test('rooms that a plank or a joint spans come and go together, and neither is disturbed', async () => {
  const rope = { name: 'rope', Joint: { type: 'rope', a: 'box', b: 'plank', length: 12 } };
  const scene = await row([crate('plank', 'room1', [0, 0.1, -4.8], {}, [0.5, 0.2, 2]), crate('box', 'room1', [0.7, 0.25, -4]), rope], {
    hops: 2,
  });
  const { world, find, where, visit, run, resident } = scene;
  world.set(find('box'), RigidBody, { velocity: [0, 0, -5] });
  run(120);
  expect(where('box').room).toBe('room2');
  const before = ['plank', 'box'].map(where);
  world.configure(Streaming, { hops: 1 });
  run(1);
  expect(resident()).toEqual([0, 1, 2]);
  await visit(5);
  expect(resident()).toEqual([4, 5]);
  await visit(3);
  run(60);
  expect(resident()).toEqual([1, 2, 3, 4]);
  expect([world.has(find('plank'), Straddling), world.has(find('rope'), Joint), scene.warnings]).toEqual([true, true, []]);
  for (const [i, name] of ['plank', 'box'].entries()) expect(vec3d.distance(where(name).position, before[i].position)).toBeLessThan(0.001);
});

test('what is put into a released room waits there, and a node that is taken out of one gets its geometry back', async () => {
  const { app, world, find, get, visit, run } = await row();
  await visit(4);
  const late = world.spawn(InRoom(find('room0')), Transform({ position: [0, 5, 0] }), RigidBody);
  teleport(world, find('rock0/pebble0'), { room: find('room4') });
  run(10);
  await untilLoaded(app);
  expect([world.has(late, Dormant), world.get(late, Transform).position]).toEqual([true, [0, 5, 0]]);
  expect([world.has(find('rock0/pebble0'), Dormant), get('rock0/pebble0', Mesh).geometry.indices.length]).toEqual([false, 36]);
  world.remove(late, InRoom);
  run(1);
  expect(world.has(late, Dormant)).toBe(false);
});

test('a node that is put into a room as it loads gets its geometry back, though its file was not among those asked for', async () => {
  const { app, world, find, get, put, visit, hold, run, opened, warnings } = await row();
  await visit(3);
  const letGo = hold('5.glb');
  put(4);
  run(1);
  await until(() => opened.includes('5.glb'));
  teleport(world, find('rock0/pebble0'), { room: find('room5') });
  // Its model is dormant, so this changes nothing yet.
  world.set(find('rock0'), Model, { src: 'missing.glb' });
  run(1);
  letGo();
  await untilLoaded(app);
  expect([get('rock0/pebble0', Mesh).geometry.indices.length, warnings]).toEqual([36, []]);
});

test("what is in every room is awake, though it is a model's node or was dormant, and a node's pieces come from its own file", async () => {
  const { app, world, find, visit, write, run } = await row([], { open: false });
  const sun = { name: 'sun', extras: { InEveryRoom: {}, DirectionalLight: {} } };
  const pair = { name: 'pair', mesh: 0, extras: { Model: { src: '1.glb' } } };
  write(
    '0.glb',
    glb(({ mesh, cube, triangle }) => mesh([cube(), triangle()]) || { nodes: [sun, pair] }),
  );
  await openLevel(app, 'level.json');
  const shapes = () =>
    [...world.sources(find('rock0/pair'), ChildOf)].map((piece) => world.has(piece, Mesh) && world.get(piece, Mesh).geometry?.key);
  const [isDormant, before] = [(name) => world.has(find(name), Dormant), shapes()];
  await visit(4);
  world.add(find('on0'), InEveryRoom);
  run(1);
  expect(['rock0/sun', 'on0', 'back0'].map(isDormant)).toEqual([false, false, true]);
  world.remove(find('on0'), InEveryRoom);
  run(1);
  expect(isDormant('on0')).toBe(true);
  await visit(0);
  expect([before.length > 2, shapes()]).toEqual([true, before]);
});

test('range follows relinking, one-way links and KeepResident', async () => {
  const { app, world, find, resident } = await row();
  link(world, find('on0'), find('back3'));
  link(world, find('on5'), find('back0'), { oneWay: true });
  world.add(find('room1'), KeepResident);
  await untilLoaded(app);
  expect(resident()).toEqual([0, 1, 3]);
});

test('a room that is left while it loads is given up, and its late file does not wake it', async () => {
  const { app, put, hold, run, state, files, opened } = await row();
  const letGo = hold('2.glb');
  put(1);
  run(1);
  await until(() => opened.includes('2.glb'));
  put(0);
  run(1);
  letGo();
  await untilLoaded(app);
  expect([state(2), files()]).toEqual(['released', ['0.glb', '1.glb']]);
});

test('a room whose file is broken stays shut, says so once, and is tried again', async () => {
  const { app, visit, state, write, warnings } = await row();
  write('2.glb', 'not a model');
  await visit(1);
  expect([state(2), warnings]).toMatchObject([
    'failed',
    [{ code: 'room-failed', entity: 'room2', message: expect.stringContaining('2.glb') }],
  ]);
  write('2.glb', nodesFile({ mesh: 0 }));
  const now = performance.now.bind(performance);
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now() + 3000);
  onTestFinished(() => clock.mockRestore());
  await untilLoaded(app);
  expect([state(2), warnings.length]).toEqual(['resident', 1]);
});

test('a hold through a portal outlasts the release of both its rooms', async () => {
  const hands = { name: 'hands', InRoom: 'room0', Transform: { position: [0, 1, -4.3] }, Carrier: {} };
  const { world, find, where, visit, run, resident } = await row([hands, crate('cube', 'room1', [0, 1, 4.3])]);
  expect(pickUp(world, find('hands'))).toBe(find('cube'));
  run(20);
  const held = where('cube');
  await visit(5);
  run(20);
  expect(resident()).toEqual([4, 5]);
  await visit(2);
  run(20);
  expect([resident(), world.target(find('hands'), Holding)]).toEqual([[0, 1, 2, 3], find('cube')]);
  expect(vec3d.distance(where('cube').position, held.position)).toBeLessThan(0.001);
});
