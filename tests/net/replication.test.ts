import {
  Aperture,
  action,
  ChildOf,
  Crossed,
  component,
  FixedUpdate,
  field,
  geometry,
  Holding,
  InEveryRoom,
  InRoom,
  Material,
  Mesh,
  Name,
  PointLight,
  PortalLink,
  query,
  RigidBody,
  Room,
  relation,
  Straddling,
  settings,
  Transform,
  Traveler,
  teleport,
  Update,
  ViewTree,
  wiringPlugin,
} from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { LinkCondition, Player, ServerOnly } from '../../components/net.ts';
import { isAuthority } from '../../systems/net/client/plugin.ts';
import { buttonsOf, shareActions } from '../../systems/net/commands.ts';
import { keepSecret } from '../../systems/net/shared-types.ts';
import { avatarOf, corridor, crate, drawnAt, find, nameOf, namesIn, session, walker, whereIs } from './fixture.ts';

const roomsIn = (world) => namesIn(world).filter((name) => /^r\d+$/.test(name));
const stridesOf = (track) => track.slice(1).map((here, i) => here - track[i]);
const along = ({ room, position }) => 8 * Number(room.slice(1)) - position[2];
const send = (server, id, room, position = [0, 0, 0]) =>
  teleport(server.world, avatarOf(server.world, id), { room: find(server.world, room), position });
const shown = (world) => world.resource(ViewTree).views.map(({ room }) => nameOf(world, room));

describe('interest', () => {
  test('is the rooms within the agreed hops, which come and go as the player does', async () => {
    const server = await session([...corridor(8), walker('r3'), crate('crate', 'r1', [0, 0.2, 0])]);
    const [ann, bob, cat] = [await server.join('ann'), await server.join('bob', { hops: 1 }), await server.join('cat', { hops: 9 })];
    expect([ann, bob, cat].map(({ mirror }) => mirror.welcome.hops)).toEqual([2, 1, 2]);
    expect([roomsIn(ann.world), roomsIn(bob.world)]).toEqual([
      ['r1', 'r2', 'r3', 'r4', 'r5'],
      ['r2', 'r3', 'r4'],
    ]);
    const [count, near] = [ann.world.entityCount, ann.world.handle(find(ann.world, 'crate'))];
    send(server, 'ann', 'r4');
    server.run(20);
    expect([roomsIn(ann.world), near.entity]).toEqual([['r2', 'r3', 'r4', 'r5', 'r6'], null]);
    send(server, 'ann', 'r3');
    server.run(20);
    expect([whereIs(ann.world, find(ann.world, 'crate')).room, ann.world.entityCount]).toEqual(['r1', count]);
    expect(server.warnings).toEqual([]);
  });

  test('ends at an aperture that shows only the background of the room beyond', async () => {
    const server = await session([...corridor(5), walker()]);
    const { world } = await server.join('ann');
    expect(shown(world)).toEqual(['r0', 'r1', 'r2']);
    expect(world.resource(ViewTree).views[2].children.map(({ refusal }) => refusal)).toEqual(['not-ready']);
  });

  test('costs the same bytes however many rooms lie outside it', async () => {
    const heardIn = async (rooms) => {
      const far = Array.from({ length: rooms - 4 }, (_, i) => crate(`c${i}`, `r${i + 4}`, [0, 1, 0]));
      const server = await session([walker(), ...corridor(rooms), ...far]);
      return JSON.stringify((await server.join('ann')).heard).length;
    };
    expect((await heardIn(40)) / (await heardIn(4))).toBeCloseTo(1, 1);
  });

  test('a denied link passes no sight, travel, grasp or data, for that player alone, until it is allowed', async () => {
    const Key = component('test:Key');
    const game = (app) => {
      app.register(Key);
      app.world.insertResource(LinkCondition, (world, player, { entry }) => nameOf(world, entry) !== 'n0' || world.has(player, Key));
    };
    const floating = { ...crate('treasure', 'r1', [0, 1.6, 3]), RigidBody: { gravityScale: 0 } };
    const server = await session([...corridor(3), walker(), floating], { game });
    const [ann, bob] = [await server.join('ann'), await server.join('bob')];
    server.world.add(avatarOf(server.world, 'bob'), Key);
    ann.input.press('KeyW');
    server.run(120);
    ann.input.press('KeyE');
    server.run(30);
    const avatar = avatarOf(server.world, 'ann');
    expect([shown(ann.world), roomsIn(bob.world)]).toEqual([['r0'], ['r0', 'r1', 'r2']]);
    expect(whereIs(server.world, avatar)).toMatchObject({
      room: 'r0',
      position: [expect.anything(), expect.anything(), expect.closeTo(-3.7, 1)],
    });
    expect(server.world.has(avatar, Holding)).toBe(false);
    expect(JSON.stringify(ann.heard)).not.toMatch(/treasure|"r1"|"background"/);
    server.world.add(avatar, Key);
    server.run(60);
    expect(whereIs(ann.world, ann.mirror.avatar).room).toBe('r1');
  });

  test('a denied portal in the floor is floor', async () => {
    const flat = [-Math.SQRT1_2, 0, 0, Math.SQRT1_2];
    const hole = {
      name: 'hole',
      InRoom: 'r0',
      Transform: { rotation: flat },
      Aperture: { width: 2, height: 2 },
      PortalLink: { to: 'out' },
    };
    const out = { name: 'out', InRoom: 'r1', Transform: { position: [0, 1.5, 0] }, Aperture: { width: 2, height: 2 } };
    const game = ({ world }) => world.insertResource(LinkCondition, () => false);
    const server = await session([...corridor(2), hole, out, walker()], { game });
    await server.join('ann');
    expect(whereIs(server.world, avatarOf(server.world, 'ann'))).toMatchObject({ room: 'r0', position: [0, expect.closeTo(0, 2), 0] });
  });
});

describe('components', () => {
  const Health = component('test:Health', {
    points: field.integer(10),
    armour: field.struct({ head: field.number(0), body: field.number(0) }),
  });
  const Combination = component('test:Combination', { digits: field.string('') });
  const Guards = relation('test:Guards', { whenGone: 'despawn' });
  const Rules = settings('test:Rules', { bonus: field.integer(1) });
  const Fire = action('Fire', ['KeyX']);
  const Wounded = query(Player, Health);
  const game = (app) => {
    app.register(Health, Combination, Guards, Rules);
    keepSecret(app, Combination);
    shareActions(app, Fire);
    function hurt(world) {
      for (const player of world.query(Wounded)) {
        if (buttonsOf(world, player).justPressed(Fire)) world.set(player, Health, { points: world.get(player, Health).points - 1 });
      }
    }
    app.addSystems(FixedUpdate, hurt, { runIf: isAuthority });
  };

  test("a game's own are added, changed and removed by their declarations, and its actions reach the server once", async () => {
    const safe = { name: 'safe', InRoom: 'r0', 'test:Combination': { digits: '1234' } };
    const server = await session([...corridor(1), { ...walker(), 'test:Health': { armour: { head: 2 } } }, safe], { game });
    const [ann, bob] = [await server.join('ann', { delay: 3 }), await server.join('bob')];
    ann.input.press('KeyX');
    server.world.set(avatarOf(server.world, 'ann'), Health, { armour: { body: 5 } });
    server.world.configure(Rules, { bonus: 7 });
    server.run(30);
    expect(bob.world.get(avatarOf(bob.world, 'ann'), Health)).toEqual({ points: 9, armour: { head: 2, body: 5 } });
    expect(bob.world.resource(Rules).bonus).toBe(7);
    server.world.remove(avatarOf(server.world, 'ann'), Health);
    server.run(20);
    expect(bob.world.has(avatarOf(bob.world, 'ann'), Health)).toBe(false);
    expect(JSON.stringify(bob.heard)).not.toMatch(/1234"|Combination/);
  });

  test('a reference to something out of interest is empty until that comes, and its going takes nothing with it', async () => {
    const server = await session([...corridor(8), walker(), { name: 'dog', InRoom: 'r2', 'test:Guards': 'r4' }], { game });
    const { world } = await server.join('ann');
    const dog = find(world, 'dog');
    const guardedFrom = (room) => {
      send(server, 'ann', room);
      server.run(20);
      return [find(world, 'dog'), nameOf(world, world.target(dog, Guards))];
    };
    expect(['r0', 'r2', 'r1'].map(guardedFrom)).toEqual([
      [dog, null],
      [dog, 'r4'],
      [dog, null],
    ]);
  });

  test('what is in no room or in every room is always sent, what is ServerOnly never, and assets made in code once', async () => {
    const server = await session([...corridor(6), walker()], { game });
    const ann = await server.join('ann');
    const { world } = server;
    const made = geometry({ positions: new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]) });
    world.spawn(Name({ value: 'score' }), Health);
    world.spawn(Name({ value: 'moon' }), InRoom(find(world, 'r5')), InEveryRoom, Mesh({ geometry: made }));
    const trap = world.spawn(Name({ value: 'trap' }), InRoom(find(world, 'r0')), ServerOnly);
    world.spawn(Name({ value: 'spike' }), ChildOf(trap), Mesh({ geometry: made }));
    server.run(20);
    expect(['score', 'moon', 'trap', 'spike'].filter((name) => find(ann.world, name))).toEqual(['score', 'moon']);
    world.remove(trap, ServerOnly);
    server.run(20);
    expect(ann.world.get(find(ann.world, 'spike'), Mesh).geometry.key).toBe(made.key);
    expect(ann.heard.flatMap(({ assets = {} }) => Object.keys(assets))).toHaveLength(1);
  });

  test('a client with another declaration is told so', async () => {
    const server = await session([...corridor(1), { ...walker(), 'test:Health': {} }], { game });
    const older = (app) => app.register(component('test:Health', { points: field.string('') }));
    await expect(server.join('ann', { game: older })).rejects.toMatchObject({ code: 'different-game', field: 'test:Health' });
  });

  test('a switch that one player uses shuts the door for all', async () => {
    const button = {
      InRoom: 'r0',
      Transform: { position: [0, 1.6, -1] },
      Mesh: { size: [0.2, 0.2, 0.2] },
      Switch: {},
      Wire: { target: 'n0' },
    };
    const server = await session([...corridor(2), walker(), button], { game: wiringPlugin });
    const [ann, bob] = [await server.join('ann', { delay: 3 }), await server.join('bob')];
    ann.input.press('KeyE');
    server.run(40);
    expect([ann, bob].map(({ world }) => world.get(find(world, 'n0'), Aperture).open)).toEqual([false, false]);
  });
});

describe('others', () => {
  test('walk through two portals at a steady speed, sliced at each, however unevenly updates come', async () => {
    let count = 0;
    const server = await session([...corridor(3), walker()]);
    const ann = await server.join('ann');
    const bob = await server.join('bob', { delay: () => 6 + ((count++ * 5) % 7), settle: 300 });
    send(server, 'bob', 'r0', [2, 0, 3]);
    const [track, crossings, straddled] = [[], [], new Set()];
    bob.app.addSystems(Update, (world) => crossings.push(...world.read(Crossed).map(({ entry }) => nameOf(world, entry))));
    const seen = avatarOf(bob.world, 'ann');
    ann.input.press('KeyW');
    server.run(50);
    const watch = () => {
      const { room, position } = drawnAt(bob.world, seen);
      track.push(along({ room, position }));
      expect(Math.abs(position[2])).toBeLessThanOrEqual(4);
      if (Math.abs(position[2]) > 3.75) straddled.add(bob.world.has(seen, Straddling));
    };
    server.run(250, watch, 3);
    for (const stride of stridesOf(track)) expect(Math.abs(stride / (3 / 180) - 1)).toBeLessThan(0.101);
    expect([crossings, [...straddled], avatarOf(bob.world, 'ann')]).toEqual([['n0', 'n1'], [true], seen]);
    expect(bob.world.get(seen, RigidBody).velocity[2]).toBeCloseTo(-3, 0);
  });

  test('shrink exactly once, with the light that they carry', async () => {
    const lantern = { ChildOf: 'pattern', PointLight: { intensity: 16 } };
    const server = await session([...corridor(2, { scales: [1, 0.5] }), { name: 'pattern', ...walker() }, lantern]);
    const [ann, bob] = [await server.join('ann'), await server.join('bob')];
    const seen = avatarOf(bob.world, 'ann');
    const [light] = bob.world.sources(seen, ChildOf);
    const states = new Set();
    ann.input.press('KeyW');
    server.run(130, () => {
      const { room, scale } = whereIs(bob.world, seen);
      states.add([room, scale[0].toFixed(4), bob.world.get(seen, Traveler).scale, bob.world.get(light, PointLight).intensity].join());
    });
    expect([...states]).toEqual(['r0,1.0000,1,16', 'r1,0.5000,0.5,4']);
  });

  test('fall between floor and ceiling, through several times an update, and never streak', async () => {
    const Aperture = { width: 2, height: 2 };
    const floor = {
      name: 'floor',
      InRoom: 'r0',
      Transform: { position: [2, 0, 0], rotation: [-1, 0, 0, 1] },
      Aperture,
      PortalLink: { to: 'top' },
    };
    const top = { name: 'top', InRoom: 'r0', Transform: { position: [2, 1.5, 0], rotation: [0, 1, -1, 0] }, Aperture };
    const falling = { ...crate('crate', 'r0', [2, 1, 0]), RigidBody: { gravityScale: 0, velocity: [0, -40, 0] } };
    const server = await session([...corridor(1), floor, top, falling, walker()]);
    const ann = await server.join('ann', { delay: 4, settle: 200 });
    const heights = [];
    server.run(60, () => heights.push(drawnAt(ann.world, find(ann.world, 'crate')).position[1]), 2);
    for (const stride of stridesOf(heights)) expect(Math.abs(((1.5 - stride) % 1.5) / (40 / 120) - 1)).toBeLessThan(0.101);
  });

  test('that are teleported are never drawn on the way, and those that leave are gone', async () => {
    const server = await session([...corridor(1), walker()]);
    const [ann, bob] = [await server.join('ann'), await server.join('bob')];
    const places = new Set();
    send(server, 'ann', 'r0', [0, 0, -3]);
    server.run(30, () => places.add(Math.round(10 * drawnAt(bob.world, avatarOf(bob.world, 'ann')).position[2]) + 0), 2);
    expect([...places]).toEqual([0, -30]);
    await server.shared.leave(ann.seat);
    server.run(20);
    expect(avatarOf(bob.world, 'ann')).toBeUndefined();
  });
});

describe('a client is repaired from a baseline', () => {
  const mishaps = {
    'after a lost update': (server, ann) => {
      ann.loses = () => true;
      server.run(3);
      ann.loses = () => false;
    },
    'after a lost update and a lost baseline': (server, ann) => {
      let baselines = 0;
      const { length } = ann.heard;
      ann.loses = ({ isBaseline }) => ann.heard.length === length + 1 || (isBaseline && baselines++ === 0);
      server.run(60);
    },
    'after congestion': (server, ann) => {
      ann.isCongested = true;
      server.run(100);
      ann.isCongested = false;
    },
    'after connecting again': (server, ann) => {
      ann.seat.disconnect();
      ann.mirror.disconnect();
      server.run(100);
      server.connect(ann);
    },
  };

  test.each(Object.keys(mishaps))('%s, and keeps the entities that it had', async (mishap) => {
    const server = await session([...corridor(3), walker(), crate('kept', 'r0', [2, 0.2, 0]), crate('lost', 'r0', [-2, 0.2, 0])]);
    const ann = await server.join('ann');
    const before = [ann.mirror.avatar, ...['r1', 'kept'].map((name) => find(ann.world, name))];
    const { world } = server;
    world.despawn(find(world, 'lost'));
    world.add(find(world, 'kept'), Material({ color: '#ff0000' }));
    world.set(find(world, 'kept'), Transform, { position: [2, 0.2, 2] });
    world.set(find(world, 'r1'), Room, { ambient: '#000000' });
    world.remove(find(world, 'n1'), PortalLink);
    mishaps[mishap](server, ann);
    server.run(150);
    expect(ann.heard.filter(({ isBaseline }) => isBaseline).length).toBeGreaterThan(1);
    expect([ann.mirror.avatar, ...['r1', 'kept'].map((name) => find(ann.world, name))]).toEqual(before);
    expect(namesIn(ann.world)).toEqual(['kept', 'n0', 'n1', 'r0', 'r1', 's1']);
    expect([ann.world.get(before[2], Material).color, whereIs(ann.world, before[2]).position[2]]).toEqual([
      '#ff0000',
      expect.closeTo(2, 2),
    ]);
    expect([ann.world.get(before[1], Room).ambient, ann.world.has(find(ann.world, 'n1'), PortalLink)]).toEqual(['#000000', false]);
  });
});

test('a client whose frames stop piles nothing up, and catches up when they go on', async () => {
  const server = await session([...corridor(3), walker()]);
  const [ann, bob] = [await server.join('ann'), await server.join('bob')];
  bob.isFrozen = true;
  ann.input.press('KeyW');
  server.run(300, () => expect(bob.mirror.playhead.inHand).toBeLessThanOrEqual(120));
  ann.input.releaseAll();
  bob.isFrozen = false;
  server.run(90);
  expect(along(drawnAt(bob.world, avatarOf(bob.world, 'ann')))).toBeCloseTo(along(whereIs(server.world, avatarOf(server.world, 'ann'))), 2);
});
