// One server on the embedded database, as its players and its author meet it.
import { readdirSync, symlinkSync } from 'node:fs';
import { get } from 'node:http';
import { Client } from '@colyseus/sdk';
import { App, corePlugins, Input, Warn } from 'transom-engine';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { ClientMirror, clientPlugin } from '../../../systems/net/client/plugin.ts';
import { NO_COMMAND } from '../../../systems/net/commands.ts';
import { CLOSINGS, MESSAGES, NET_LIMITS, packMessage } from '../../../systems/net/handshake.ts';
import { expectRefusal } from '../../cli/fixture.ts';
import { corridor, textOf, walker, whereIs } from '../fixture.ts';
import { expectSamePlace, project, SECRET, until } from './fixture.ts';

const levelWith = (...entities) => textOf([...corridor(4), walker('r0', [0, 0, -3]), ...entities]);
const EMPTY_MODEL = JSON.stringify({ asset: { version: '2.0' }, scenes: [{ nodes: [0] }], nodes: [{}] });
const model = (src) => ({ InRoom: 'r0', Model: { src } });

const GAME = `
  import { component, FixedUpdate, field, query, Time, Update } from 'transom-engine';
  const Fuse = component('test:Fuse');
  const Bomb = component('test:Bomb');
  const Noise = component('test:Noise', { text: field.string('') });
  const [Fuses, Bombs, Noises] = [query(Fuse), query(Bomb), query(Noise)];
  export default function (app) {
    let burnt = 0;
    app.addSystems(FixedUpdate, (world) => {
      if (world.query(Bombs).length > 0) throw new Error('the bomb has gone off');
    });
    app.register(Fuse, Bomb, Noise).addSystems(Update, (world) => {
      if (world.query(Fuses).length > 0 && (burnt += world.resource(Time).delta) > 2) throw new Error('the fuse has burnt down');
      for (const noise of world.query(Noises)) world.set(noise, Noise, { text: String(Math.random()).padEnd(500_000) });
    });
  }`;

const folder = project();
let [server, bystander] = [undefined, undefined];
const joined = [];

async function join(request = {}) {
  joined.push(await server.join(request));
  return joined.at(-1);
}

beforeAll(async () => {
  folder.write({
    'game/hall.json': `\ufeff${levelWith(model('../common/named.gltf')).replaceAll('\n', '\r\n')}`,
    'package.json': '{}',
    'game/other.json': levelWith(),
    'game/game.js': GAME,
    'game/models/inside.gltf': EMPTY_MODEL,
    'game/leaky.gltf': JSON.stringify({ ...JSON.parse(EMPTY_MODEL), buffers: [{ uri: '../common/private.bin', byteLength: 4 }] }),
    'game/.env': 'private',
    'common/named.gltf': EMPTY_MODEL,
    'common/private.gltf': EMPTY_MODEL,
    'common/private.bin': 'four',
  });
  symlinkSync(folder.path('common/private.gltf'), folder.path('game/link.gltf'));
  const flags = ['--game', 'game/game.js', '--max-players', '3', '--reconnect-seconds', '3', '--idle-seconds', '2'];
  server = await folder.serve(['game/hall.json', ...flags]);
  bystander = await server.join({ name: 'Bystander' });
});

afterEach(async () => {
  for (const player of joined.splice(0)) if (!player.closed) await player.socket.leave();
  await until(async () => (await server.status()).players.length === 1);
  await bystander.isServed();
  expect(bystander.refusals).toEqual([]);
});

afterAll(() => folder.remove());

describe('the site', () => {
  test('is healthy, and keeps its data at the top of the project', async () => {
    expect(await server.ask('healthz')).toEqual({ status: 200, body: { status: 'ok' } });
    expect(readdirSync(folder.path('.transom/game/hall.json'))).toEqual(expect.arrayContaining(['pglite', '.gitignore']));
    expect(server.stderr).not.toContain(SECRET);
  });

  test('gives the page by any name', async () => {
    const response = await new Promise((resolve) => get(server.address, { headers: { Host: 'play.example.com' } }, resolve));
    expect([response.resume().statusCode, response.headers['content-type']]).toEqual([200, 'text/html; charset=utf-8']);
  });

  test('gives a script with the game in it, zipped and with no source map', async () => {
    const response = await fetch(`${server.address}player.js`);
    const script = await response.text();
    expect(response.headers.get('content-encoding')).toBe('gzip');
    expect([script.includes('the fuse has burnt down'), script.includes('sourceMappingURL')]).toEqual([true, false]);
  });

  test.each(['models/inside.gltf', '../common/named.gltf'])('gives the asset %s', async (path) => {
    expect(await server.ask(`file?${new URLSearchParams({ path })}`)).toEqual({ status: 200, body: EMPTY_MODEL });
  });

  test.each([
    'hall.json',
    'other.json',
    'game.js',
    '.env',
    '../.transom/game/hall.json/pglite/PG_VERSION',
    '../common/private.gltf',
    'link.gltf',
    '\0',
  ])('keeps %j to itself', async (path) => {
    expect(await server.ask(`file?${new URLSearchParams({ path })}`)).toMatchObject({ status: 404, body: { code: 'missing-file' } });
  });

  test("has no route for the level, nor Colyseus's for making rooms", async () => {
    expect((await server.ask('level')).status).toBe(404);
    await expect(new Client(server.address).create('world', { world: 'mine' })).rejects.toMatchObject({ code: 405 });
  });

  test('keeps a second process out of its data', async () => {
    expectRefusal(await folder.refusal(['game/hall.json']), 1, 'is in use by process', '--data');
  });
});

describe('a player', () => {
  test("walks through a door with the engine's own client, and is told that it has been saved", async () => {
    const app = await new App().addPlugins(corePlugins, clientPlugin);
    onTestFinished(() => app.dispose());
    // It lacks the test's own components, and would say so.
    app.world.insertResource(Warn, () => {});
    const mirror = app.world.resource(ClientMirror);
    await server.author('POST', { world: 'plain' }, levelWith());
    const room = await new Client(server.address).consumeSeatReservation((await server.admit({ world: 'plain' })).body.reservation);
    const saved = [];
    mirror.connect((message) => room.sendBytes(MESSAGES.play, packMessage(message)));
    room.onMessage(MESSAGES.play, (message) => (message.type === 'saved' ? saved.push(message.travels) : mirror.receive(message)));
    app.run();
    await until(() => mirror.avatar);
    app.world.resource(Input).press('KeyW');
    await until(() => saved.length > 0);
    expect(whereIs(app.world, mirror.avatar).room).not.toBe('r0');
    await room.leave();
  });

  test('gets no more hops than the server gives', async () => {
    const [few, many] = [await join({ hops: 1 }), await join({ hops: 9 })];
    expect([few.welcomes[0].hops, many.welcomes[0].hops]).toEqual([1, 2]);
    expect(few.names()).not.toContain('r2');
    expect(many.names()).toContain('r2');
  });

  test('who leaves and at once returns, with only a credential, has the same name and place', async () => {
    const first = await join({ name: `Zoë '); drop table transom_players; --` });
    first.walk();
    await until(() => first.saved > 0);
    const place = await first.halt();
    await first.socket.leave();
    const second = await join({ credential: first.credential });
    expect([second.player, second.credential]).toEqual([first.player, first.credential]);
    expectSamePlace(second.where(), place);
    expect((await server.status()).players).toContainEqual({
      id: first.player,
      name: expect.stringMatching(/^Zoë.*--$/),
      isConnected: true,
    });
  });

  test.each(['unheard-of', 7, '\0\ud800'])('with the unknown credential %j is new, and gets another', async (credential) => {
    const player = await join({ credential });
    expect(player.credential).toMatch(/^[\w-]{32}$/);
    expect(player.where().room).toBe('r0');
  });

  test('who joins twice takes over the seat, even in a full world, and the former is told why', async () => {
    const [first] = [await join(), await join()];
    expect(await server.admit()).toMatchObject({ status: 409, body: { code: 'world-full' } });
    const second = await join({ credential: first.credential });
    await until(() => first.closed);
    expect([first.closed, first.farewell.code]).toEqual([CLOSINGS['seat-taken'].number, 'seat-taken']);
    await second.isServed();
    expect((await server.status()).players).toHaveLength(3);
  });

  /** Breaks the socket, as a network would. The SDK mends it after the delay. */
  function drop({ socket }, minDelay) {
    vi.spyOn(console, 'info').mockImplementation(() => {});
    onTestFinished(() => vi.restoreAllMocks());
    Object.assign(socket.reconnection, { enabled: true, minUptime: 0, minDelay });
    socket.connection.close();
  }

  test('whose connection drops is reconnected, and gets a new baseline', async () => {
    const player = await join();
    drop(player, 100);
    await until(() => player.baselines === 2);
    expect(player.welcomes).toHaveLength(2);
    player.walk();
    await until(() => player.saved > 0);
  });

  test('who reconnects to a seat that has been taken over is told so', async () => {
    const first = await join();
    await first.isServed();
    drop(first, 1500);
    const second = await join({ credential: first.credential });
    await until(() => first.closed);
    expect(first.closed).toBe(CLOSINGS['seat-taken'].number);
    await second.isServed();
  });

  test('who does not come back keeps the seat for a while, and then loses it', async () => {
    const player = await join();
    await player.socket.leave(false);
    await until(async () => (await server.status()).players.some(({ isConnected }) => !isConnected));
    await until(async () => (await server.status()).players.length === 1);
  });
});

describe('the guards', () => {
  test.each([
    [{ protocol: 99 }, 400, 'wrong-protocol'],
    [{ hops: 0 }, 400, 'bad-hops'],
    [{ name: 'n'.repeat(NET_LIMITS.nameLength + 1) }, 400, 'bad-name'],
    [{ name: 'bell\u0007' }, 400, 'bad-name'],
    [{ name: {} }, 400, 'bad-name'],
    [{ world: '\0' }, 400, 'bad-name'],
    [{ world: 'nowhere' }, 404, 'no-such-world'],
    [{ padding: ' '.repeat(NET_LIMITS.joinBytes) }, 413, 'request-too-large'],
  ])('refuse join %#, with %j', async (request, status, code) => {
    expect(await server.admit(request)).toMatchObject({ status, body: { code, message: expect.any(String), fix: expect.any(String) } });
  });

  test('refuse a body that is not JSON, and one of no stated length that runs over', async () => {
    for (const body of ['', '{', '[]']) expect((await server.ask('join', { method: 'POST', body })).body.code).toBe('malformed-join');
    const body = new Blob([' '.repeat(NET_LIMITS.joinBytes * 50)]).stream();
    expect((await server.ask('join', { method: 'POST', body, duplex: 'half' })).status).toBe(413);
  });

  test('refuse a message that makes no sense, and play goes on', async () => {
    const player = await join();
    player.send({ type: 'teleport' });
    player.send({ type: 'input', first: 0, commands: [{ ...NO_COMMAND, back: -50 }] });
    player.send({ type: 'input', first: 0, commands: Array(33).fill(NO_COMMAND) });
    await until(() => player.refusals.length === 3);
    expect(player.refusals.map(({ code }) => code)).toEqual(['malformed-message', 'malformed-message', 'message-too-large']);
    await player.isServed();
  });

  const flood = (player, count) =>
    Array.from({ length: count }, (_, first) => player.send({ type: 'input', first, commands: [NO_COMMAND] }));

  test.each([
    ['malformed-message', 'bytes that are not JSON', ({ socket }) => socket.sendBytes(MESSAGES.play, Uint8Array.of(255, 0, 1))],
    ['malformed-message', 'an unknown type', ({ socket }) => socket.sendBytes('constructor', packMessage({ type: 'resync' }))],
    ['malformed-message', 'MessagePack', ({ socket }) => socket.send(MESSAGES.play, { type: 'resync' })],
    ['malformed-message', 'a frame cut short', ({ socket }) => socket.connection.send(Uint8Array.of(13, 0xdb, 255))],
    ['malformed-message', 'an empty frame', ({ socket }) => socket.connection.send(new Uint8Array(0))],
    ['message-too-large', 'too many bytes', ({ socket }) => socket.sendBytes(MESSAGES.play, new Uint8Array(NET_LIMITS.messageBytes))],
    ['too-many-messages', 'a flood', (player) => flood(player, NET_LIMITS.messageBurst * 3)],
  ])('close with %s for %s', async (code, _, misbehave) => {
    const player = await join();
    misbehave(player);
    await until(() => player.closed);
    expect(player.closed).toBe(CLOSINGS[code].number);
    if (code !== 'message-too-large') expect(player.farewell.code).toBe(code);
    expect(server.stderr).not.toMatch(/^\s+at .*node_modules/m);
  });

  test('send a slow reader nothing until it has caught up, and then a baseline', async () => {
    await server.author('POST', { world: 'noisy' }, levelWith({ InRoom: 'r0', 'test:Noise': {} }));
    const player = await join({ world: 'noisy' });
    const { ws } = player.socket.connection.transport;
    const { updates } = bystander;
    ws.pause();
    await until(() => bystander.updates > updates + 40);
    const { baselines } = player;
    ws.resume();
    await until(() => player.baselines > baselines);
    const skipped = player.trail.map(({ tick }, index) => tick - (player.trail[index - 1]?.tick ?? tick));
    expect(Math.max(...skipped)).toBeGreaterThan(30);
    await server.author('PUT', { world: 'noisy' }, levelWith());
  });

  test('let through the burst that follows a stall', async () => {
    const player = await join();
    flood(player, 300);
    await until(() => player.where().ack === 299);
    expect(player.closed).toBeUndefined();
  });
});

describe('the author', () => {
  test.each(['GET', 'POST', 'PUT'])('needs the secret to %s', async (method) => {
    const body = method === 'GET' ? undefined : levelWith();
    for (const secret of ['', 'wrong', `${SECRET}x`]) expect((await server.author(method, {}, body, secret)).status).toBe(401);
    expect((await server.ask(`author/world?secret=${SECRET}`, { method, body })).body.code).toBe('wrong-secret');
  });

  test('starts a world once, and revises it while someone plays', async () => {
    const world = 'Zoë 2';
    expect(await server.author('POST', { world }, levelWith())).toMatchObject({ status: 201, body: { world, revision: 1 } });
    expect(await server.author('POST', { world }, levelWith())).toMatchObject({ status: 409, body: { code: 'world-exists' } });
    const player = await join({ world: world.normalize('NFD') });
    const revised = levelWith({ name: 'statue', ...model('models/inside.gltf') });
    const answers = await Promise.all([1, 2].map(() => server.author('PUT', { world, expect: 1 }, revised)));
    expect(answers.map(({ body }) => body.revision ?? body.code).sort()).toEqual([2, 'stale-revision']);
    await until(() => player.names().includes('statue'));
    expect(bystander.names()).not.toContain('statue');
  });

  test("is given a faulty level's faults, and nothing changes", async () => {
    const faulty = levelWith({ name: 'good', InRoom: 'r0', Mesh: {} }, { name: 'bad', InRoom: 'r0', Mesh: { shape: 'blob' } });
    for (const [method, world] of Object.entries({ PUT: 'hall', POST: 'faulty' })) {
      const answer = await server.author(method, { world }, faulty);
      expect(answer).toMatchObject({ status: 422, body: { errors: [{ entity: 'bad', field: 'Mesh.shape' }] } });
    }
    await bystander.isServed();
    expect(bystander.names()).not.toContain('good');
    expect([(await server.status()).revision, (await server.status('faulty')).code]).toEqual([1, 'no-such-world']);
  });

  test('cannot have the server read outside the folder, or fetch', async () => {
    const outside = folder.path('common/private.gltf');
    const url = `${server.address}file?path=models/inside.gltf`;
    for (const src of ['../common/private.gltf', outside, `file://${outside}`, 'link.gltf', 'leaky.gltf', url]) {
      for (const [method, world] of Object.entries({ PUT: 'hall', POST: 'prying' })) {
        const { status, body } = await server.author(method, { world }, levelWith(model(src)));
        expect([status, body.errors?.[0].code], src).toEqual([422, 'missing-file']);
      }
    }
  });

  test('is refused a level that is too large, or not UTF-8', async () => {
    expect((await server.author('PUT', {}, new Uint8Array(NET_LIMITS.levelBytes + 1))).status).toBe(413);
    expect((await server.author('PUT', {}, Buffer.from(`\ufeff${levelWith()}`, 'utf16le'))).body.code).toBe('not-utf8');
  });
});

describe('a world', () => {
  test('that is idle is unloaded, and comes back as it was', async () => {
    await server.author('POST', { world: 'quiet' }, levelWith());
    const first = await join({ world: 'quiet' });
    first.walk();
    await until(() => first.saved > 0);
    const place = await first.halt();
    await first.socket.leave();
    await until(async () => (await server.status('quiet')).isRunning === false);
    const [second, other] = await Promise.all([join({ world: 'quiet', credential: first.credential }), join({ world: 'quiet' })]);
    expectSamePlace(second.where(), place);
    expect(second.welcomes[0].run).not.toBe(first.welcomes[0].run);
    expect(other.welcomes[0].run).toBe(second.welcomes[0].run);
  });

  test('whose game throws stops alone, tells its players why, and can be put right', async () => {
    await server.author('POST', { world: 'doomed' }, levelWith());
    const player = await join({ world: 'doomed' });
    await server.author('PUT', { world: 'doomed' }, levelWith({ 'test:Fuse': {} }));
    await until(() => player.closed);
    expect([player.closed, player.farewell.message]).toEqual([CLOSINGS['world-failed'].number, expect.stringContaining('burnt down')]);
    expect(server.stderr).toMatch(/doomed: Error: the fuse has burnt down\n.*game\.js:\d/);
    expect((await server.author('PUT', { world: 'doomed' }, levelWith())).body.revision).toBe(3);
    await (await join({ world: 'doomed' })).isServed();
  });

  test('that would throw in its first step can be revised, and keeps no revision that would', async () => {
    const [world, mined] = ['mined', levelWith({ 'test:Bomb': {} })];
    await server.author('POST', { world }, mined);
    await bystander.isServed();
    expect(server.stderr).not.toContain('the bomb');
    expect((await server.author('PUT', { world }, levelWith())).body.revision).toBe(2);
    const { status, body } = await server.author('PUT', { world }, mined);
    expect([status, body.code, body.message]).toEqual([500, 'world-failed', expect.stringContaining('the bomb')]);
    await until(async () => (await server.status(world)).isRunning === false);
    await (await join({ world })).isServed();
    expect((await server.status(world)).revision).toBe(2);
  });
});
