// netPlugin in Node, against a real server.
import { App, action, component, FixedUpdate, field, Input, query, Transform, Update, Warn } from 'transom-engine';
import { buttonsOf, Connection, ConnectionChanged, LocalPlayer, netPlugin, Player, shareActions, untilInPlay } from 'transom-engine/net';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { folderWith } from '../cli/fixture.ts';
import { corridor, namesIn, textOf, walker } from './fixture.ts';
import { tcpProxy } from './proxy.ts';
import { project, until } from './server/fixture.ts';

const Rank = component('test:Rank', { level: field.integer(0) });
const Wave = action('Wave', ['KeyQ']);
const Own = query(LocalPlayer);
const game = (app) => shareActions(app.register(Rank), Wave);

const FILES = {
  'level.json': textOf([
    ...corridor(4),
    { ...walker(), 'test:Rank': { level: 7 }, 'net:Figure': { nameTag: false } },
    { name: 'secret', InRoom: 'r0', 'net:ServerOnly': {} },
  ]),
  'game.ts': `
    import { action, component, field } from 'transom-engine';
    import { shareActions } from 'transom-engine/net';
    export default (app) => shareActions(app.register(component('test:Rank', { level: field.integer(0) })), action('Wave', ['KeyQ']));`,
};
const folder = project();
let server: Awaited<ReturnType<typeof folder.serve>>;

beforeAll(async () => {
  folder.write(FILES);
  server = await folder.serve(['level.json', '--game', 'game.ts']);
});
afterAll(() => folder.remove());

async function client(options = {}, { before = [], after = game } = {}) {
  const app = new App({ maxEntities: 4096 });
  const { world } = app;
  const [warnings, states] = [[], []];
  onTestFinished(() => app.dispose());
  world.insertResource(Warn, (fault) => warnings.push(fault));
  await app.addPlugins(before, netPlugin({ url: server.address, ...options }), after);
  app.addSystems(Update, () => void states.push(...world.read(ConnectionChanged).map(({ state }) => state)));
  return { app, world, warnings, states, connection: () => world.resource(Connection), avatar: () => world.query(Own).entities[0] };
}

async function playing(...call) {
  const joined = await client(...call);
  await untilInPlay(joined.app);
  return joined;
}

function memoryStore() {
  const store = { kept: undefined, read: () => store.kept, write: (credential) => (store.kept = credential) };
  return store;
}

test('it resolves once in play, with the world as far as the agreed hops', async () => {
  const { world, connection, avatar, warnings } = await playing({ name: 'Ann', hops: 1 });
  const { id, name } = world.get(avatar(), Player);
  expect(connection()).toEqual({ state: 'playing', fault: null, seat: { world: expect.any(String), player: id, hops: 1 } });
  expect([name, world.get(avatar(), Rank).level]).toEqual(['Ann', 7]);
  expect(namesIn(world).filter((found) => /^(r|secret)/.test(found))).toEqual(['r0', 'r1']);
  expect(warnings).toEqual([]);
});

test.each(['before', 'after'])("a game that is added %s it has its components, and this step's buttons", async (side) => {
  const presses = [];
  function notePresses(world) {
    for (const own of world.query(Own)) presses.push([world.resource(Input).pressed(Wave), buttonsOf(world, own).pressed(Wave)]);
  }
  const plugins = [game, (app) => app.addSystems(FixedUpdate, notePresses)];
  const { app, world, avatar } = await playing({}, { before: [], after: [], [side]: plugins });
  app.update();
  world.resource(Input).press('KeyQ');
  app.update();
  expect(presses.flat()).toEqual([false, false, true, true]);
  expect(world.has(avatar(), Rank)).toBe(true);
});

test('a credential brings the same player back, and ends the connection that had it', async () => {
  const credentials = memoryStore();
  const first = await playing({ credentials });
  const second = await playing({ credentials });
  expect(second.connection().seat.player).toBe(first.connection().seat.player);
  await until(() => first.connection().state === 'ended');
  expect(first.warnings).toMatchObject([{ code: 'seat-taken' }]);
  expect(second.connection().state).toBe('playing');
});

test('with a store that fails it plays, and is the same player when it has to join again', async () => {
  const proxy = await tcpProxy(server.address);
  onTestFinished(() => proxy.close());
  const fail = () => Promise.reject(new Error('Blocked'));
  const { app, world, connection, states, avatar } = await playing({ url: proxy.address, credentials: { read: fail, write: fail } });
  const [{ player }, entity] = [connection().seat, avatar()];
  app.run();
  proxy.target = null;
  proxy.cut();
  await until(() => connection().fault?.code === 'server-unreachable');
  proxy.target = server.address;
  await until(() => states.at(-1) === 'playing' && states.length > 1);
  expect([...new Set(states.slice(1, -1))]).toEqual(['reconnecting']);
  expect([connection().seat.player, avatar()]).toEqual([player, entity]);
  const { position } = world.get(entity, Transform);
  world.resource(Input).press('KeyW');
  await until(() => world.get(entity, Transform).position[2] < position[2] - 0.5);
});

test.each([
  ['no-such-world', { world: 'elsewhere' }],
  ['bad-hops', { hops: 0 }],
  ['bad-name', { name: 'x'.repeat(65) }],
])('a refusal says why: %s', async (code, options) => {
  const { app, connection } = await client(options);
  await expect(untilInPlay(app)).rejects.toMatchObject({ name: 'TransomError', code });
  expect(connection()).toMatchObject({ state: 'ended', fault: { code }, seat: null });
});

test('a client with another version of a component is told so', async () => {
  const { app } = await client({}, { after: (app) => app.register(component('test:Rank', { title: field.string('') })) });
  await expect(untilInPlay(app)).rejects.toThrow('test:Rank');
});

test('an address with no server behind it is given up, and one that is no address is refused at once', async () => {
  const { app } = await client({ url: new URL('nothing/', server.address) });
  await expect(untilInPlay(app)).rejects.toMatchObject({ code: 'server-unreachable' });
  for (const url of ['localhost:7462', '', undefined]) expect(() => netPlugin({ url })).toThrow('an http or https address');
});

/** Those that the client or Colyseus has set from now on, and that are still to fire. */
function watchTimers() {
  const timers = new Set();
  onTestFinished(() => void vi.unstubAllGlobals());
  for (const kind of ['Timeout', 'Interval']) {
    const [set, clear] = [globalThis[`set${kind}`], globalThis[`clear${kind}`]];
    vi.stubGlobal(`set${kind}`, (act, ...rest) => {
      if (!/hosts.net|sleep|colyseus/.test(new Error().stack.split('\n').slice(2, 5).join())) return set(act, ...rest);
      const timer = set(() => {
        if (kind === 'Timeout') timers.delete(timer);
        act();
      }, rest[0]);
      timers.add(timer);
      return timer;
    });
    vi.stubGlobal(`clear${kind}`, (timer) => {
      timers.delete(timer);
      clear(timer);
    });
  }
  return timers;
}

test.each(['joining', 'playing', 'reconnecting'])('disposing it while it is %s leaves no socket and no timer', async (state) => {
  const proxy = await tcpProxy(server.address);
  onTestFinished(() => proxy.close());
  const timers = watchTimers();
  const { app, connection } = await client({ url: proxy.address, name: state });
  if (state === 'joining') app.update(0);
  else await untilInPlay(app);
  if (state === 'reconnecting') {
    proxy.target = null;
    proxy.cut();
  }
  await until(() => connection().state === state && (state === 'joining' || timers.size > 0));
  app.dispose();
  await until(() => connection().state === 'ended');
  expect(timers.size).toBe(0);
  await until(() => proxy.webSockets().length === 0);
  // The server is told, so it does not keep the seat as it would for a connection that dropped.
  if (state === 'playing') await vi.waitUntil(async () => (await server.status()).players.every(({ name }) => name !== state), 10_000);
});

test('a level and a game that use shared play pass transom check with no warning', () => {
  const result = folderWith(FILES).run('check', 'level.json', '--game', 'game.ts');
  expect([result.status, result.stderr]).toEqual([0, expect.not.stringContaining('warning')]);
});
