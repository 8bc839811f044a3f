// Two server processes, a real PostgreSQL and a real Redis. The tests follow on from each other.
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { startServer } from '../../../hosts/cli/start-server.ts';
import { connectPostgres } from '../../../hosts/server/database/postgres.ts';
import { CLOSINGS } from '../../../systems/net/handshake.ts';
import { expectRefusal } from '../../cli/fixture.ts';
import { corridor, textOf, walker } from '../fixture.ts';
import { expectSamePlace, project, until } from './fixture.ts';
import { lacksPostgres, lacksRedis, PASSWORD, startPostgres, startRedis } from './services.ts';

const levelWith = (name) => textOf([...corridor(3), walker('r0', [0, 0, -3]), { name, InRoom: 'r0', Mesh: {} }]);
const missing = [lacksPostgres ? 'PostgreSQL' : [], lacksRedis ? 'Redis' : []].flat();

describe.skipIf(missing.length > 0)(`two processes${missing.map((name) => `, for which ${name} is not installed`).join('')}`, () => {
  const folder = project();
  let [postgres, redis, secret, servers] = [undefined, undefined, undefined, []];
  const flags = () => ['--database', postgres.url, '--redis', redis.url];
  const serve = () => folder.serve(['hall.json', ...flags()], {});
  const author = (server, method, query, body) => server.author(method, query, body, secret);
  const healthOf = (server) => server.ask('healthz');

  /** The process that has a player's world, and then the other. */
  function sidesOf({ reservation }) {
    const host = servers.find(({ address }) => new URL(address).host === reservation.publicAddress);
    return [host, servers.find((server) => server !== host)];
  }

  beforeAll(async () => {
    [postgres, redis] = await Promise.all([startPostgres(), startRedis()]);
    folder.write({ 'hall.json': levelWith('first'), 'elsewhere/hall.json': levelWith('another') });
    servers = await Promise.all([serve(), serve()]);
    [, secret] = /secret is (\S+)/.exec(servers[0].stderr);
  });

  afterAll(async () => {
    await folder.remove();
    await Promise.all([postgres?.remove(), redis?.remove()]);
  });

  test('that start at once share a secret and a world', async () => {
    expect(servers[1].stderr).toContain(secret);
    const players = await Promise.all(servers.map((server) => server.join()));
    expect(players[0].welcomes[0].run).toBe(players[1].welcomes[0].run);
    for (const server of servers) expect((await author(server, 'GET')).body.players).toHaveLength(2);
    await Promise.all(players.map(({ socket }) => socket.leave()));
  });

  test('spread worlds, and take a revision or refuse one wherever it is sent', async () => {
    const [host, other] = sidesOf((await servers[0].admit()).body);
    expect((await author(host, 'POST', { world: 'annex' }, levelWith('first'))).status).toBe(201);
    const player = await host.join({ world: 'annex' });
    expect(sidesOf(player)).toEqual([other, host]);
    expect((await author(host, 'PUT', { world: 'annex' }, '{"format":1,"entities":[{"Mush":{}}]}')).body.errors).toHaveLength(1);
    expect((await author(host, 'PUT', { world: 'annex' }, levelWith('second'))).body.revision).toBe(2);
    await until(() => player.names().includes('second'));
    await player.socket.leave();
  });

  test('take the world of one that hangs, which on waking writes nothing and sends its players on', async () => {
    const player = await servers[0].join();
    const [host, other] = sidesOf(player);
    host.signal('SIGSTOP');
    expect((await author(other, 'PUT', {}, levelWith('remote'))).body.revision).toBe(2);
    const moved = await other.join({ credential: player.credential });
    moved.walk();
    await until(() => moved.saved > 0);
    const place = await moved.halt();
    await moved.socket.leave();
    const { updates } = player;
    host.signal('SIGCONT');
    await until(() => player.closed);
    expect([player.closed, player.updates]).toEqual([CLOSINGS['world-moved'].number, updates]);
    const back = await host.join({ credential: player.credential });
    expect(sidesOf(back)[0]).toBe(other);
    expectSamePlace(back.where(), place);
    await back.socket.leave();
  });

  test('take up the world of one that is killed, at the next join', async () => {
    const player = await servers[0].join();
    const [host, other] = sidesOf(player);
    player.walk();
    await until(() => player.saved > 0);
    await host.stop('SIGKILL');
    const back = await other.join({ credential: player.credential });
    expect(back.where().room).not.toBe('r0');
    expect(back.names()).toContain('remote');
    await back.socket.leave();
    servers = [other];
  });

  test('apply the file at the start only if it has changed', async () => {
    const unchanged = await startServer(folder.path('hall.json'), ['--port', '0', ...flags()]);
    onTestFinished(unchanged.stop);
    const status = await fetch(`${unchanged.address}author/world`, { headers: { Authorization: `Bearer ${unchanged.secret}` } });
    expect((await status.json()).revision).toBe(2);
    await unchanged.stop();
    folder.write({ 'hall.json': levelWith('edited') });
    const player = await servers[0].join();
    servers.push(await serve());
    expect(servers[1].stderr).toContain('is at revision 3, because hall.json has changed');
    await until(() => player.names().includes('edited'));
    await player.socket.leave();
  });

  test('refuse another level the database, and leave it as it was', async () => {
    expectRefusal(await folder.refusal(['elsewhere/hall.json', ...flags()]), 1, 'another level', '--moved');
    expect((await author(servers[0], 'GET')).body.revision).toBe(3);
  });

  test('are unhealthy while checkpoints fail, and acknowledge nothing until they work again', async () => {
    const player = await servers[0].join();
    const [host] = sidesOf(player);
    const database = await connectPostgres(postgres.url);
    await database.script('alter table transom_rows rename to away');
    player.walk();
    expect(await author(host, 'PUT', {}, levelWith('unkept'))).toMatchObject({ status: 503, body: { code: 'revision-not-kept' } });
    await until(() => player.where().room !== 'r0');
    await player.isServed();
    expect([await healthOf(host), player.saved]).toEqual([{ status: 503, body: { status: 'failing', failing: ['checkpoints'] } }, 0]);
    await database.script('alter table away rename to transom_rows');
    await until(() => player.saved > 0);
    expect(await database.query("select revision from transom_worlds where name = 'hall'")).toEqual([{ revision: 4 }]);
    expect((await healthOf(host)).status).toBe(200);
    await Promise.all([database.close(), player.socket.leave()]);
  });

  test('ride out a restart of PostgreSQL and Redis, and never show a password', async () => {
    const player = await servers[0].join();
    const [host, other] = sidesOf(player);
    await Promise.all([postgres.stop(), redis.stop()]);
    expect((await healthOf(host)).body.failing).toEqual(expect.arrayContaining(['database', 'redis']));
    const refused = await other.admit();
    expect([refused.status, JSON.stringify(refused.body).includes('127.0.0.1')]).toEqual([503, false]);
    const late = await folder.refusal(['hall.json', ...flags()]);
    expectRefusal(late, 1, 'connection refused');
    await player.isServed();
    await Promise.all([postgres.start(), redis.start()]);
    for (const server of servers) await until(async () => (await healthOf(server)).status === 200);
    player.walk();
    await until(() => player.saved > 0);
    expect((await other.join()).welcomes[0].run).toBe(player.welcomes[0].run);
    for (const { stderr } of [...servers, late]) expect(stderr).not.toMatch(new RegExp(`${PASSWORD}|^\\s+at `, 'm'));
  });
});
