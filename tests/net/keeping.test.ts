import {
  component,
  field,
  Holding,
  InRoom,
  Material,
  Name,
  pickUp,
  RigidBody,
  Startup,
  Transform,
  Traveler,
  teleport,
  Update,
} from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { PlayerSpawned, TravelSaved } from '../../components/net.ts';
import { isAuthority } from '../../systems/net/client/plugin.ts';
import { NO_COMMAND } from '../../systems/net/commands.ts';
import { PROTOCOL } from '../../systems/net/protocol.ts';
import { avatarOf, corridor, crate, find, namesIn, session, textOf, walker, whereIs } from './fixture.ts';

const Purse = component('test:Purse', { coins: field.integer(0), favourite: field.entity() });
const game = (app) => {
  app.register(Purse);
  app.addSystems(Startup, (world) => world.spawn(Name({ value: 'bank' }), Purse), { runIf: isAuthority });
};
const LEVEL = [...corridor(3, { scales: [1, 0.5, 0.5] }), { ...walker(), 'test:Purse': {} }, crate('crate', 'r0', [2, 0.2, 0])];

/** Lets checkpoints that have been begun be written. */
const written = () => new Promise((resolve) => setImmediate(resolve));

describe('a world that starts again', () => {
  test("has its things and each player's place, and takes revisions as it did", async () => {
    const first = await session([...LEVEL, { InRoom: 'r0', Mesh: {}, Transform: { position: [-2, 1, 0] } }], { game });
    const ann = await first.join('ann');
    ann.input.press('KeyW');
    first.run(110);
    ann.input.releaseAll();
    first.run(30);
    const { world } = first;
    world.set(avatarOf(world, 'ann'), Purse, { coins: 3, favourite: find(world, 'crate') });
    teleport(world, find(world, 'crate'), { room: find(world, 'r2') });
    world.despawn(find(world, 'n1'));
    await first.shared.flush();

    const second = await session([], { game, kept: first.kept });
    expect(namesIn(second.world)).toEqual(namesIn(world));
    second.connect(ann);
    second.run(60);
    const avatar = avatarOf(second.world, 'ann');
    expect(whereIs(second.world, avatar).position).toEqual(
      whereIs(world, avatarOf(world, 'ann')).position.map((lane) => expect.closeTo(lane, 3)),
    );
    expect(second.world.get(avatar, Purse)).toEqual({ coins: 3, favourite: find(second.world, 'crate') });
    expect([whereIs(ann.world, ann.mirror.avatar).room, ann.world.get(ann.mirror.avatar, Traveler).scale]).toEqual(['r1', 0.5]);
    expect(namesIn(ann.world)).toEqual(['bank', 'n0', 'r0', 'r1', 's1']);

    const count = second.world.entityCount;
    await second.shared.revise(
      textOf(LEVEL.map((entity) => (entity.name === 'crate' ? { ...entity, Material: { color: '#ff0000' } } : entity))),
    );
    const moved = find(second.world, 'crate');
    expect([whereIs(second.world, moved).room, second.world.get(moved, Material).color]).toEqual(['r2', '#ff0000']);
    expect([second.world.entityCount, first.kept.revision.number, second.warnings]).toEqual([count - 1, 2, []]);
  });

  test('keeps the components of a game that it was started without', async () => {
    const first = await session(LEVEL, { game });
    await first.join('ann');
    first.world.set(avatarOf(first.world, 'ann'), Purse, { coins: 3 });
    await first.shared.flush();
    const bare = await session([], { kept: first.kept });
    await bare.shared.leave((await bare.join('ann')).seat);
    const third = await session([], { game, kept: first.kept });
    await third.join('ann');
    expect(third.world.get(avatarOf(third.world, 'ann'), Purse).coins).toBe(3);
  });
});

describe('checkpoints', () => {
  test('write only what has changed, and a value that no level could hold spoils only its own row', async () => {
    const server = await session([...LEVEL, { name: 'marker', InRoom: 'r0' }], { game });
    const { world, kept } = server;
    server.run(120);
    await server.shared.flush();
    world.columns(Transform).position[find(world, 'marker') * 3] = Number.NaN;
    world.markChanged(find(world, 'marker'), Transform);
    world.set(find(world, 'bank'), Purse, { coins: 1 });
    await server.shared.flush();
    expect([...kept.checkpoints.at(-1).rows.keys()]).toEqual(['entity:bank']);
    expect(server.warnings).toMatchObject([{ code: 'unsavable-value', entity: 'marker' }]);
  });

  test('still open when such a value is in a new entity that another names', async () => {
    const first = await session(LEVEL, { game });
    const broken = first.world.spawn(Name({ value: 'broken' }), Transform);
    first.world.columns(Transform).position[broken * 3] = Number.NaN;
    first.world.set(find(first.world, 'bank'), Purse, { favourite: broken });
    await first.shared.flush();
    const { world } = await session([], { game, kept: first.kept });
    expect(world.get(find(world, 'bank'), Purse).favourite).toBe(find(world, 'broken'));
  });

  test('follow a change of name into whatever refers to it', async () => {
    const first = await session(LEVEL, { game });
    first.world.spawn(Name({ value: 'lamp' }), InRoom(find(first.world, 'r2')));
    first.world.set(find(first.world, 'r2'), Name, { value: 'attic' });
    await first.shared.flush();
    const { world } = await session([], { game, kept: first.kept });
    expect(['lamp', 's2'].map((name) => whereIs(world, find(world, name)).room)).toEqual(['attic', 'attic']);
  });

  test('acknowledge a travel only once it is kept, through a failure of the database', async () => {
    const server = await session(LEVEL, { game });
    const ann = await server.join('ann');
    const { kept } = server;
    const acknowledged = [];
    ann.app.addSystems(Update, (world) =>
      acknowledged.push(...world.read(TravelSaved).map(({ travels }) => [travels, kept.places.get('ann')])),
    );
    const { keep } = kept;
    kept.keep = () => Promise.reject(new Error('The disk is full.'));
    server.world.despawn(find(server.world, 'crate'));
    ann.input.press('KeyW');
    for (let turn = 0; turn < 12; turn++) await written(server.run(10));
    ann.input.releaseAll();
    expect([whereIs(ann.world, ann.mirror.avatar).room, acknowledged, server.warnings[0].code]).toEqual(['r1', [], 'checkpoint-failed']);
    kept.keep = keep;
    for (let turn = 0; turn < 14; turn++) await written(server.run(10));
    expect(acknowledged).toEqual([[1, expect.stringContaining('"InRoom":"r1"')]]);
    expect(kept.rows.has('entity:crate')).toBe(false);
  });
});

describe('a revision', () => {
  test('reaches a client in one frame, and a player whose room it takes away starts again with what they had', async () => {
    const spawns = [];
    const server = await session([...corridor(3), { ...walker(), 'test:Purse': {} }], { game });
    server.app.addSystems(Update, (world) => spawns.push(...world.read(PlayerSpawned).map(({ isNew }) => isNew)));
    const ann = await server.join('ann', { delay: 3 });
    teleport(server.world, avatarOf(server.world, 'ann'), { room: find(server.world, 'r2') });
    server.world.set(avatarOf(server.world, 'ann'), Purse, { coins: 3 });
    server.run(20);
    await server.shared.revise(textOf([...corridor(2), { ...walker('r1'), 'test:Purse': {} }, crate('gift', 'r0', [0, 0.2, 0])]));
    const versions = new Set();
    server.run(40, () => versions.add(namesIn(ann.world).join()));
    expect([...versions]).toEqual(['bank,n0,n1,r0,r1,r2,s1,s2', 'bank,gift,n0,r0,r1,s1']);
    expect([whereIs(ann.world, ann.mirror.avatar).room, ann.world.get(ann.mirror.avatar, Purse).coins, spawns]).toEqual([
      'r1',
      3,
      [true, false],
    ]);
  });

  test('with an error changes nothing', async () => {
    const server = await session(LEVEL, { game });
    const before = [namesIn(server.world), server.world.entityCount, server.kept.revision];
    const faulty = textOf([...LEVEL, crate('gift', 'r0', [0, 1, 0]), crate('stray', 'nowhere', [0, 1, 0])]);
    await expect(server.shared.revise(faulty)).rejects.toMatchObject({ errors: [{ code: 'unknown-entity', entity: 'stray' }] });
    await server.shared.flush();
    expect([namesIn(server.world), server.world.entityCount, server.kept.revision]).toEqual(before);
  });
});

describe('a client', () => {
  test.each([
    [{ protocol: PROTOCOL + 1 }, 'wrong-protocol'],
    ['hello', 'wrong-protocol'],
    [{ protocol: PROTOCOL, hops: 0 }, 'bad-hops'],
    [{ protocol: PROTOCOL, hops: '2' }, 'bad-hops'],
  ])('that opens with %j is told why it cannot be served', async (hello, code) => {
    const { shared } = await session(corridor(1));
    expect(() => shared.join({ id: 'ann', name: '' }, hello, {})).toThrow(expect.objectContaining({ code }));
    expect(shared.seats.size).toBe(0);
  });

  test('can send nothing but commands, and gains no speed by sending more of them', async () => {
    const server = await session([
      { name: 'r0', Room: {} },
      { InRoom: 'r0', FirstPerson: {} },
    ]);
    const ann = await server.join('ann');
    ann.isFrozen = true;
    const input = (...commands) => ({ type: 'input', first: 1000, commands });
    const malformed = [
      null,
      [],
      {},
      { type: 'input' },
      { type: 'teleport' },
      input({ position: [9, 9, 9] }),
      input({ back: -50 }),
      input({ turn: NaN }),
    ];
    for (const message of malformed)
      expect(() => ann.seat.receive(message)).toThrow(expect.objectContaining({ code: 'malformed-message' }));
    expect(() => ann.seat.receive(input(...Array(33).fill(NO_COMMAND)))).toThrow(expect.objectContaining({ code: 'message-too-large' }));
    server.run(60, () => ann.seat.receive(input(...Array(32).fill({ back: -1, right: 1 }))));
    const walked = Math.hypot(...whereIs(server.world, avatarOf(server.world, 'ann')).position);
    expect(walked).toBeGreaterThan(2.5);
    expect(walked).toBeLessThanOrEqual(3);
  });

  test('starts again if it falls off the level, but not on its way to a floor far below', async () => {
    const floor = { InRoom: 'r0', Mesh: { size: [20, 1, 20] }, Collider: {}, Transform: { position: [50, -500, 0] } };
    const server = await session([...LEVEL, floor], { game });
    const clients = { ann: await server.join('ann'), bob: await server.join('bob') };
    for (const [id, x] of Object.entries({ ann: -50, bob: 50 })) {
      teleport(server.world, avatarOf(server.world, id), { position: [x, 0, 0] });
      server.world.set(avatarOf(server.world, id), RigidBody, { velocity: [0, -58, 0] });
    }
    server.run(60);
    const [ann, bob] = Object.values(clients).map(({ world, mirror }) => whereIs(world, mirror.avatar).position);
    expect(Math.hypot(...ann)).toBeLessThan(0.01);
    expect(bob[1]).toBeLessThan(-50);
  });

  test('that returns to where another now stands is put beside them, and cannot pick them up', async () => {
    const server = await session([...corridor(1), walker()]);
    const ann = await server.join('ann', { settle: 10 });
    await server.shared.leave(ann.seat);
    await server.join('bob', { settle: 10 });
    server.connect(ann);
    server.run(20);
    const [hers, his] = ['ann', 'bob'].map((id) => avatarOf(server.world, id));
    const near = (...lanes) => lanes.map((lane) => expect.closeTo(lane, 2));
    expect([hers, his].map((avatar) => whereIs(server.world, avatar).position)).toEqual([near(0.8, 0, 0), near(0, 0, 0)]);
    teleport(server.world, his, { position: [0.8, 0, -1.5] });
    ann.input.press('KeyE');
    server.run(20);
    expect(server.world.has(hers, Holding)).toBe(false);
    expect(pickUp(server.world, hers)).toBe(his);
  });

  test('is not put on top of another', async () => {
    const server = await session([...corridor(1), walker('r0', [2.5, 0, 3.5])]);
    const ids = ['a', 'b', 'c', 'd'];
    for (const id of ids) server.shared.join({ id, name: id }, { protocol: PROTOCOL }, { send() {}, isCongested: () => false });
    server.run(1);
    const spots = ids.map((id) => whereIs(server.world, avatarOf(server.world, id)).position);
    for (const [x, , z] of spots) {
      expect(spots.filter((other) => Math.hypot(other[0] - x, other[2] - z) < 0.6)).toHaveLength(1);
      expect(Math.max(x - 2.7, z - 3.7)).toBeLessThan(0);
    }
  });
});
