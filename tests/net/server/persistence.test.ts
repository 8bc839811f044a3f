// What is kept, and what survives a kill. Every test runs on both databases.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { corePlugins } from 'transom-engine';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { openEmbedded } from '../../../hosts/server/database/embedded.ts';
import { Lease } from '../../../hosts/server/database/lease.ts';
import { claimDatabase } from '../../../hosts/server/database/level-record.ts';
import { MIGRATIONS, migrate } from '../../../hosts/server/database/migrations.ts';
import { identify, keepPlayer } from '../../../hosts/server/database/players.ts';
import { connectPostgres } from '../../../hosts/server/database/postgres.ts';
import { addWorld, findWorld } from '../../../hosts/server/database/worlds.ts';
import { HostedWorld } from '../../../hosts/server/hosted-world.ts';
import { PROTOCOL } from '../../../systems/net/protocol.ts';
import { corridor, find, textOf, walker, whereIs } from '../fixture.ts';
import { project, until } from './fixture.ts';
import { lacksPostgres, startPostgres } from './services.ts';

const EMPTY = 'drop schema public cascade; create schema public;';
const checkpoint = (rows, places = {}, revision = undefined) => ({
  revision,
  rows: new Map(Object.entries(rows)),
  places: new Map(Object.entries(places)),
});

const DATABASES = {
  PGlite: async (folder) => ({ flags: ['--data', 'data'], open: () => openEmbedded(folder.path('data')), remove() {} }),
  async PostgreSQL() {
    const { url, remove } = await startPostgres();
    return { flags: ['--database', url], open: () => connectPostgres(url), remove };
  },
};

for (const [kind, provide] of Object.entries(DATABASES)) {
  const isMissing = kind === 'PostgreSQL' && lacksPostgres;
  describe.skipIf(isMissing)(isMissing ? `${kind}, which is not installed` : kind, () => {
    const folder = project();
    let [store, database] = [undefined, undefined];
    beforeAll(async () => {
      store = await provide(folder);
    });
    afterAll(() => folder.remove().then(store.remove));

    test('a kill at any moment loses no acknowledged travel or revision, and little motion', async () => {
      const { player, z } = await killRepeatedly(folder, store.flags);
      const left = await store.open();
      onTestFinished(() => left.close());
      const place = await (await Lease.take(left, 'plain', 'room')).placeOf(player);
      expect(Number(/"position":\[[^,]*,[^,]*,([^\]]*)/.exec(place)[1])).toBeCloseTo(z, 3);
    });

    describe('the tables', () => {
      beforeAll(async () => {
        database = await store.open();
      });
      beforeEach(() => database.script(EMPTY).then(() => migrate(database)));
      afterAll(() => database.close());
      testTables(() => database);
    });
  });
}

function testTables(databaseOf) {
  async function leased(level = 'first') {
    await addWorld(databaseOf(), 'hall', level);
    return Lease.take(databaseOf(), 'hall', 'a room');
  }

  test('lay checkpoints over each other, and keep rows in the order that they came', async () => {
    const lease = await leased();
    expect(await lease.load()).toBe('first');
    await lease.keep(checkpoint({ c: '1', b: '2', a: '3' }, { ann: 'here' }, { number: 1, text: 'first' }));
    await lease.keep(checkpoint({ b: null, d: '', c: '4', never: null }, { ann: 'there' }));
    const { revision, rows } = await lease.load();
    expect([revision, [...rows].join(' ')]).toEqual([{ number: 1, text: 'first' }, 'c,4 a,3 d,']);
    expect([await lease.placeOf('ann'), await lease.placeOf('bob')]).toEqual(['there', undefined]);
  });

  test('keep any text as it is', async () => {
    const lease = await leased();
    const long = Array.from({ length: 500 }, () => crypto.randomUUID()).join();
    const texts = ['\0', '\ud800', 'a\udc00\ud800', '😀', '\uffff0000', '\ufeffmarked', 'NULL', `'"\\{},$1`, ' ', long];
    const rows = Object.fromEntries(texts.map((text) => [text, text]));
    await lease.keep(checkpoint(rows, { ann: texts.join() }, { number: 1, text: texts.join() }));
    expect(await lease.load()).toEqual({ revision: { number: 1, text: texts.join() }, rows: new Map(Object.entries(rows)) });
    expect(await lease.placeOf('ann')).toBe(texts.join());
  });

  test('take none of a checkpoint that fails', async () => {
    const lease = await leased();
    await databaseOf().script("alter table transom_places add check (place <> 'refused')");
    const failing = lease.keep(checkpoint({ a: '1' }, { ann: 'refused' }, { number: 1, text: 'second' }));
    await expect(failing).rejects.toMatchObject({ code: 'database-failed' });
    expect([lease.isFailing, await lease.load(), await databaseOf().query('select from transom_rows')]).toEqual([true, 'first', []]);
    await lease.keep(checkpoint({ a: '1' }));
    expect(lease.isFailing).toBe(false);
  });

  test('give a world to one at a time, and fence out whoever had it before', async () => {
    const database = databaseOf();
    const stale = await leased();
    expect(await Lease.take(database, 'hall', 'too soon')).toBeUndefined();
    await database.query("update transom_worlds set renewed_at = now() - interval '1 minute'");
    const takers = await Promise.all(['b', 'c', 'd'].map((room) => Lease.take(database, 'hall', room)));
    const [fresh, ...others] = takers.filter(Boolean);
    expect(others).toEqual([]);
    await fresh.keep(checkpoint({ a: 'fresh' }, { ann: 'fresh' }, { number: 1, text: 'fresh' }));
    for (let attempt = 0; attempt < 3; attempt++) {
      const late = stale.keep(checkpoint({ a: null, b: 'stale' }, { ann: 'stale' }, { number: 2, text: 'stale' }));
      await expect(late).rejects.toMatchObject({ code: 'world-moved' });
    }
    await stale.release();
    expect(await fresh.load()).toEqual({ revision: { number: 1, text: 'fresh' }, rows: new Map([['a', 'fresh']]) });
    expect([await fresh.placeOf('ann'), (await findWorld(database, 'hall')).isHeld]).toEqual(['fresh', true]);
  });

  test('know a player by a credential that they do not hold', async () => {
    const { player, credential } = await identify(databaseOf(), undefined);
    await keepPlayer(databaseOf(), { ...player, name: 'Ann' });
    expect(await identify(databaseOf(), credential)).toEqual({ player: { ...player, name: 'Ann' }, credential });
    expect((await identify(databaseOf(), player.digest)).player.id).not.toBe(player.id);
    expect(JSON.stringify(await databaseOf().query('select * from transom_players'))).not.toContain(credential);
  });

  test('belong to one level, which may be moved or changed, but not both unless it is said so', async () => {
    const claim = (path, digest, hasMoved = false) => claimDatabase(databaseOf(), { path, digest, files: [] }, path, hasMoved);
    const first = await claim('hall', 'one');
    for (const same of [claim('hall', 'two'), claim('lobby', 'one'), claim('lobby', 'two', true)]) expect(await same).toEqual(first);
    await expect(claim('lobby', 'two')).rejects.toMatchObject({ code: 'other-level' });
  });

  test('are migrated once by several at a time, whole or not at all, and refused if they are newer', async () => {
    const database = databaseOf();
    const second = [...MIGRATIONS, 'create table added (n integer); insert into added values (1);'];
    await expect(migrate(database, [...second, 'drop table absent;'])).rejects.toMatchObject({ code: 'database-failed' });
    expect(await database.query("select to_regclass('added') as found, format from transom_format")).toEqual([
      { found: null, format: MIGRATIONS.length },
    ]);
    await database.script(EMPTY);
    await Promise.all([1, 2, 3].map(() => migrate(database, second)));
    expect(await database.query('select n from added')).toEqual([{ n: 1 }]);
    await expect(migrate(database)).rejects.toMatchObject({ code: 'newer-database' });
  });

  test('of format 1 still open, with their world and their player', async () => {
    const database = databaseOf();
    await database.script(EMPTY + readFileSync(new URL('format-1.sql', import.meta.url), 'utf8'));
    await migrate(database);
    const said = [];
    const equip = (app) => app.addPlugins(corePlugins);
    const hosted = await HostedWorld.open({ database, equip, hops: 2, maxPlayers: 1, log: (...words) => said.push(words) }, 'hall', 'room');
    onTestFinished(() => hosted.close());
    const { player } = await identify(database, 'CAIbVhiMBWASdCOcqUgbsqbUFRKavVLT');
    const seat = await hosted.join(player, { protocol: PROTOCOL }, { send() {}, isCongested: () => false });
    const { app, revision } = hosted.shared;
    app.update();
    expect([player.name, revision.number, said]).toEqual(['Ann', 2, []]);
    expect(whereIs(app.world, seat.avatar.entity).room).toBe('r1');
    expect(whereIs(app.world, find(app.world, 'crate')).position[1]).toBeCloseTo(0.2, 1);
  });
}

const KILLS = Number(process.env.TRANSOM_KILLS ?? 2);
/** What the manual states: the time between checkpoints, and a second for the write. */
const MOST_LOST_TICKS = 3 * 60;
const MARKS = 20;

/** Short rooms, so that travels come thick and fast. Each revision has marks of its own. */
function doorways(revision) {
  const length = 12 + KILLS * 12;
  const marks = Array.from({ length: MARKS }, (_, index) => ({ name: `mark ${revision} ${index}`, InRoom: 'r0', Mesh: {} }));
  const rooms = corridor(length).map((entity) => {
    if (entity.Interior) return { ...entity, Interior: { size: [6, 3, 2] } };
    return { ...entity, Transform: { ...entity.Transform, position: [0, 1.25, entity.Transform.position[2] / 4] } };
  });
  return textOf([...rooms, walker(), ...marks]);
}

/** With no door and no revision, only the regular checkpoints save its player. */
const plain = () => textOf([{ name: 'r0', Room: {}, Interior: { size: [6, 3, 100 + KILLS * 100] } }, walker()]);
const roomNumber = (player) => Number(player.where().room.slice(1));

async function killRepeatedly(folder, flags) {
  const seed = Number(process.env.TRANSOM_SEED ?? Date.now() % 1e6);
  console.info(`To kill at the same moments again, set TRANSOM_SEED=${seed}.`);
  const moments = fc.sample(fc.noBias(fc.integer({ min: 200, max: 3000 })), { seed, numRuns: KILLS });
  folder.write({ 'doors.json': doorways(1) });
  let server = await folder.serve(['doors.json', ...flags]);
  await server.author('POST', { world: 'plain' }, plain());
  let [traveler, rambler] = [await server.join(), await server.join({ world: 'plain' })];
  let [kept, savedTravels] = [1, 0];

  async function killAndRestart() {
    await server.stop('SIGKILL');
    server = await folder.serve(['doors.json', ...flags]);
    [traveler, rambler] = await Promise.all([traveler, rambler].map(({ world, credential }) => server.join({ world, credential })));
  }

  for (const [round, moment] of moments.entries()) {
    const [before, trail, firstRoom] = [traveler, rambler.trail, roomNumber(traveler)];
    for (const player of [traveler, rambler]) player.walk();
    const revising = (async (author) => {
      for (;;) {
        const { status, body } = await author('PUT', { expect: kept }, doorways(kept + 1)).catch(() => ({}));
        if (!status) return;
        expect(body.revision, JSON.stringify(body)).toBe(++kept);
        await sleep((moment * kept) % 1200);
      }
    })(server.author);
    // Every other kill comes late enough for a want of checkpoints to show.
    await sleep(moment + (round % 2 === 0 ? 3000 : 0));
    await Promise.all([killAndRestart(), revising]);

    const { revision } = await server.status();
    expect([kept, kept + 1]).toContain(revision);
    const onlooker = await server.join();
    const marks = onlooker.names().filter((name) => name.startsWith('mark '));
    expect(marks.map((name) => Number(name.split(' ')[1]))).toEqual(Array(MARKS).fill(revision));
    await onlooker.socket.leave();
    expect(roomNumber(traveler)).toBeGreaterThanOrEqual(firstRoom + before.saved);
    const safe = trail.findLast(({ tick }) => tick <= trail.at(-1).tick - MOST_LOST_TICKS) ?? trail[0];
    expect(rambler.where().z).toBeLessThanOrEqual(safe.z + 1e-3);
    [kept, savedTravels] = [revision, savedTravels + before.saved];
  }
  expect([kept > 1, savedTravels > 0, rambler.where().z < -1]).toEqual([true, true, true]);

  // Asked to stop, it loses nothing at all.
  rambler.walk();
  await rambler.isServed();
  const { z } = await rambler.halt();
  expect(await server.stop('SIGINT')).toBe(0);
  await until(() => rambler.closed);
  expect(rambler.farewell.code).toBe('server-stopping');
  return { player: rambler.player, z };
}
