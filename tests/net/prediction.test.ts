import { Crossed, Holding, RigidBody, Room, Transform, Traveler, teleport, Update } from 'transom-engine';
import { expect, test } from 'vitest';
import { avatarOf, corridor, crate, drawnAt, eyeOf, find, session, walker, whereIs } from './fixture.ts';

/** 150 ms there and back is 9 steps. These have that each way. */
const DELAY = 9;

/** How far along the corridor, as if its rooms were one. */
const along = ({ room, position }) => 8 * Number(room.slice(1)) - position[2];
const stridesOf = (track) => track.slice(1).map((here, i) => here - track[i]);

function expectAgreement(server, client) {
  const [theirs, ours] = [whereIs(server.world, avatarOf(server.world, client.id)), whereIs(client.world, client.mirror.avatar)];
  expect(ours.room).toBe(theirs.room);
  expect(ours.position).toEqual(theirs.position.map((lane) => expect.closeTo(lane, 2)));
  expect(ours.rotation).toEqual(theirs.rotation.map((lane) => expect.closeTo(lane, 3)));
}

test('the player moves at once, and crosses two portals at a steady speed with no correction', async () => {
  const server = await session([...corridor(4), walker()]);
  const ann = await server.join('ann', { delay: DELAY });
  const corrections = ann.mirror.prediction.corrections;
  ann.input.press('KeyW');
  server.run(8);
  expect(along(eyeOf(ann.world))).toBeGreaterThan(0.2);
  expect(whereIs(server.world, avatarOf(server.world, 'ann')).position[2]).toBeCloseTo(0, 5);
  const track = [];
  server.run(280, () => track.push(along(eyeOf(ann.world))), 2);
  for (const stride of stridesOf(track)) expect(stride).toBeCloseTo(3 / 120, 4);
  ann.input.release('KeyW');
  server.run(60);
  expect(whereIs(ann.world, ann.mirror.avatar).room).toBe('r2');
  expect(ann.mirror.prediction.corrections).toBe(corrections);
  expectAgreement(server, ann);
  expect(server.warnings).toEqual([]);
});

test('turning, jumping and shrinking into a room whose wall is its floor are all foreseen', async () => {
  const entities = corridor(2, { scales: [1, 0.25] });
  entities.find(({ name }) => name === 'r1').Room = { gravity: [9.81, 0, 0] };
  const server = await session([...entities, walker()]);
  const ann = await server.join('ann', { delay: DELAY });
  const corrections = ann.mirror.prediction.corrections;
  ann.input.press('KeyW');
  ann.input.press('Space');
  server.run(130, () => ann.input.move('MouseX', 0.5));
  ann.input.releaseAll();
  server.run(240);
  expect(ann.world.get(ann.mirror.avatar, Traveler).scale).toBe(0.25);
  expect(whereIs(ann.world, ann.mirror.avatar).position[0]).toBeCloseTo(0.75, 2);
  expect(ann.mirror.prediction.corrections).toBe(corrections);
  expectAgreement(server, ann);
});

test.each([-0.5, 0.5])('a shove of %d m just before a crossing is shown gradually, and the crossing is told once', async (shove) => {
  let crossings = 0;
  const server = await session([...corridor(3), walker()]);
  const ann = await server.join('ann', { delay: DELAY });
  ann.app.addSystems(Update, (world) => {
    crossings += world.read(Crossed).length;
  });
  ann.input.press('KeyW');
  server.run(75);
  const avatar = avatarOf(server.world, 'ann');
  const [x, y, z] = server.world.get(avatar, Transform).position;
  server.world.set(avatar, Transform, { position: [x, y, z + shove] });
  const track = [];
  server.run(90, () => track.push(along(eyeOf(ann.world))), 2);
  // The whole shove in one frame would be twenty strides.
  for (const stride of stridesOf(track)) expect(Math.abs(stride - 3 / 120)).toBeLessThan(0.045);
  ann.input.releaseAll();
  server.run(90);
  expect(crossings).toBe(1);
  expectAgreement(server, ann);
  expect(drawnAt(ann.world, ann.mirror.avatar).position[2]).toBeCloseTo(whereIs(server.world, avatar).position[2], 2);
});

test('the server has the last word: a client that moves itself is put back, and one that is teleported follows', async () => {
  const server = await session([...corridor(8), walker()]);
  const ann = await server.join('ann', { delay: 2 });
  teleport(ann.world, ann.mirror.avatar, { room: find(ann.world, 'r2') });
  server.run(30);
  expect(whereIs(ann.world, ann.mirror.avatar).room).toBe('r0');
  const avatar = ann.mirror.avatar;
  teleport(server.world, avatarOf(server.world, 'ann'), { room: find(server.world, 'r7') });
  server.run(30);
  expect([ann.mirror.avatar, whereIs(ann.world, avatar).room, find(ann.world, 'r0')]).toEqual([avatar, 'r7', undefined]);
});

test('the rider of a moving platform is shown in its place on it, through a jump too', async () => {
  const deck = { Transform: { position: [0, -0.1, 0] }, Mesh: { size: [2, 0.2, 2] }, Collider: {}, RigidBody: { type: 'kinematic' } };
  const server = await session([{ name: 'r0', Room: {} }, { name: 'deck', InRoom: 'r0', ...deck }, walker()]);
  const ann = await server.join('ann', { delay: DELAY });
  server.world.set(find(server.world, 'deck'), RigidBody, { velocity: [2, 0, 0] });
  server.run(80);
  const placeOn = ({ world }) => drawnAt(world, avatarOf(world, 'ann')).position[0] - drawnAt(world, find(world, 'deck')).position[0];
  const errors = [];
  ann.input.press('Space');
  server.run(100, () => errors.push(Math.abs(placeOn(ann) - placeOn(server))));
  // In a round trip it goes nearly a metre.
  expect(Math.max(...errors)).toBeLessThan(0.2);
});

test('a change of gravity on the server reaches the prediction', async () => {
  const server = await session([...corridor(1), walker()]);
  const ann = await server.join('ann', { delay: DELAY });
  server.world.set(find(server.world, 'r0'), Room, { gravity: [0, 0, -9.81] });
  server.run(240);
  expect(whereIs(ann.world, ann.mirror.avatar).position[2]).toBeCloseTo(-4, 2);
  expectAgreement(server, ann);
});

test('what the player holds stays before its eyes through a crossing, and goes on from there when let go', async () => {
  const pedestal = {
    name: 'pedestal',
    InRoom: 'r0',
    Transform: { position: [0, 1.3, -1.5] },
    Mesh: { size: [0.3, 0.1, 0.3] },
    Collider: {},
  };
  const server = await session([...corridor(3), walker(), pedestal, crate('crate', 'r0', [0, 1.56, -1.5])]);
  const ann = await server.join('ann', { delay: DELAY });
  ann.input.press('KeyE');
  server.run(40);
  const held = find(ann.world, 'crate');
  expect(ann.world.target(ann.mirror.avatar, Holding)).toBe(held);
  server.world.despawn(find(server.world, 'pedestal'));
  server.run(40);
  ann.input.releaseAll();
  ann.input.press('KeyW');
  server.run(30);
  server.run(100, () => expect(along(drawnAt(ann.world, held)) - along(eyeOf(ann.world))).toBeCloseTo(1.4, 1));
  ann.input.releaseAll();
  server.run(40);
  ann.input.press('KeyE');
  const heights = [];
  server.run(120, () => heights.push(drawnAt(ann.world, held).position[1]));
  expect(Math.max(...stridesOf(heights).map(Math.abs))).toBeLessThan(0.12);
  expect([drawnAt(ann.world, held).room, heights.at(-1)]).toEqual(['r1', expect.closeTo(0.2, 1)]);
  expect(ann.world.has(ann.mirror.avatar, Holding)).toBe(false);
});

test('messages that come in bursts cost a few corrections while the queues grow, and then none', async () => {
  let count = 0;
  const server = await session([...corridor(8), walker()]);
  const ann = await server.join('ann', { delay: () => 4 + ((count++ * 7) % 9), settle: 300 });
  const corrections = ann.mirror.prediction.corrections;
  ann.input.press('KeyW');
  server.run(600);
  ann.input.releaseAll();
  server.run(60);
  expect(ann.mirror.prediction.corrections).toBe(corrections);
  expectAgreement(server, ann);
});
