// Two Chromium processes play on a real server, through a proxy that adds 150 ms each way. All four keep one clock, which is never
// faster than real time and waits for the slowest. So a stall of a loaded machine is not taken for a snap.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { setTimeout as nap } from 'node:timers/promises';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { useChromium } from '../browser/chromium.ts';
import { compileOnUse } from '../browser/compile-on-use.ts';
import { HALF_TURN, textOf } from './fixture.ts';
import { tcpProxy } from './proxy.ts';
import { project, until } from './server/fixture.ts';

const DELAY = 150;
/** The seconds of each frame in a beat of the clock. They are uneven, and make three steps. */
const FRAMES = [0.011, 0.022, 0.017];
const BEAT = 50;
const SPEED = 3;
const LENGTH = 4;
/** The middle room is twice the size, and so is whoever is in it. */
const SCALES = { r0: 1, r1: 2, r2: 1 };
const [NORTH, SOUTH] = [0, Math.PI];
const SERVE = ['level.json', '--game', 'game.ts', '--idle-seconds', '600'];
const STALE = 'from-another-server';
const BOB = '<b>Bob</b>';

const rooms = Object.entries(SCALES).flatMap(([room, s], i) => {
  const door = (name, z, more) => ({ name, InRoom: room, Transform: { position: [0, 1.25 * s, z], ...more } });
  const Aperture = { width: 3 * s, height: 2.5 * s };
  return [
    { name: room, Room: {}, Interior: { size: [4 * s, 3 * s, LENGTH * s] } },
    i < 2 ? { ...door(`n${i}`, (-LENGTH * s) / 2), Aperture, PortalLink: { to: `s${i + 1}` } } : [],
    i > 0 ? { ...door(`s${i}`, (LENGTH * s) / 2, { rotation: HALF_TURN }), Aperture } : [],
  ].flat();
});
const player = { InRoom: 'r0', FirstPerson: {}, Character: {}, Camera: { fovY: 0.8 }, 'net:Figure': { color: '#ff0000' } };

const browsers = [0, 1].map(() => useChromium({ viewport: { width: 96, height: 64 } }));
const folder = project();
const clients = new Set();
/** The credential in each request to join. */
const offers = [];
let [server, proxy, ann, bob] = [];

async function beat() {
  proxy.advance(BEAT);
  const steps = server && Promise.all([once(server.child.stdout, 'data'), server.child.stdin.write('...')]);
  const frames = [...clients].map(async (client) => client.frames.push(...(await client.call('run', FRAMES))));
  await Promise.all([steps, ...frames, nap(BEAT)]);
}

/** Runs the clock. Where all `areConnected`, each beat also waits for what was sent in it to reach the proxy. */
async function runUntil(condition, areConnected = false) {
  for (let beats = 0; !condition(); beats++) {
    expect(beats, `Beats of waiting for ${condition}`).toBeLessThan(3000);
    await beat();
    if (areConnected) await until(proxy.hasHeardAll);
  }
}

/** Keeps the clock going, slowly, so that no connection falls silent. */
async function during(work) {
  const isDone = work.then(() => true);
  while (!(await Promise.race([isDone, nap(3 * BEAT)]))) await beat();
}

/** A world is not stepped until it has been joined, and the clock would wait for it while the proxy held the first join. */
async function serve() {
  server = await folder.serve(SERVE);
  await during(server.join().then(({ socket }) => socket.leave()));
  proxy.target = server.address;
}

async function enter(page, name, isInWorker) {
  page.setDefaultTimeout(200_000);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  const address = `${proxy.address}?${new URLSearchParams({ name, ...(isInWorker && { worker: '' }) })}`;
  await during(page.goto(address).then(() => page.locator('#controls:visible, #error:visible').waitFor()));
  expect(await page.locator('#error').textContent()).toBe('');
  const scope = isInWorker ? page.workers().at(-1) : page;
  const client = {
    ...{ page, name, errors, frames: [] },
    call: (...call) => scope.evaluate(([verb, argument]) => conducted[verb](argument), call),
    state: () => client.frames.at(-1)?.state,
    sees: (other) => client.frames.at(-1)?.players[other.name],
  };
  clients.add(client);
  return client;
}

/** Where it would be if the rooms were one corridor, of one scale. */
function unfold({ room, position }) {
  const [x, y, z] = position.map((lane) => lane / SCALES[room]);
  return [x, y, z - LENGTH * Number(room[1])];
}

const distance = (a, b) => Math.hypot(...a.map((lane, axis) => lane - b[axis]));

/** Until each has both players at rest, and in the same places as the other has. */
function settle() {
  const isSettled = (who) => {
    const places = [ann, bob].flatMap(({ frames }) => [frames.at(-1), frames.at(-12)].map((frame) => frame?.players[who.name]));
    return places.every((place) => place && distance(unfold(place), unfold(places[0])) < 0.002);
  };
  return runUntil(() => [ann, bob].every((client) => client.state() === 'playing' && isSettled(client)));
}

/** Walks into the next room by a key, and holds each frame of the crossing, in both browsers, to the walker's speed. */
async function cross(walker, key, room) {
  const start = unfold(walker.sees(walker))[2];
  const middle = -LENGTH * Number(room[1]);
  const sense = Math.sign(middle - start);
  const door = middle - (sense * LENGTH) / 2;
  const beyond = (place) => sense * (unfold(place)[2] - door);
  for (const { frames } of clients) frames.splice(0, frames.length - 1);
  await walker.page.keyboard.down(key);
  await runUntil(() => beyond(walker.sees(walker)) > 1, true);
  await walker.page.keyboard.up(key);
  await settle();
  for (const { name, frames } of clients) {
    const places = frames.map(({ players }) => players[walker.name]);
    expect(places, `${name} has it in every frame`).not.toContain(undefined);
    const near = [...places.keys()].filter((at) => at > 0 && [at - 1, at].some((end) => Math.abs(beyond(places[end])) < 0.75));
    const strayings = near.map((at) => {
      const [[x, y, z], stride] = [unfold(places[at - 1]), SPEED * frames[at].seconds];
      return distance(unfold(places[at]), [x, y, z + sense * stride]) / stride;
    });
    expect(near.length).toBeGreaterThan(20);
    expect(new Set(near.map((at) => places[at].room)).size).toBe(2);
    // A client may play updates a tenth fast or slow, and closes a gap little by little. One step missed or repeated would be 0.75 or more.
    expect(Math.max(...strayings), `The share of a frame's stride by which ${name} has it stray`).toBeLessThan(0.5);
  }
}

/** Figures are red, and nothing else is. */
async function redPixels({ page, call }) {
  await call('draw', true);
  await call('run', [0]);
  await call('draw', false);
  const { data } = PNG.sync.read(await page.screenshot({ style: '#players, #controls { display: none }' }));
  return data.filter((red, at) => at % 4 === 0 && red > 40 && red > 2 * data[at + 1] && red > 2 * data[at + 2]).length;
}

async function expectInSight(isInSight, ...viewers) {
  for (const viewer of viewers) {
    await during(
      expect
        .poll(async () => (await redPixels(viewer)) > 3, { timeout: 100_000 })
        .toBe(isInSight)
        .then(),
    );
  }
}

/** Through whatever `mishap` does to their connections, both stay who and where they are. */
async function survive(mishap, mend = async () => {}) {
  const before = [ann, bob].map((client) => client.sees(client));
  proxy.requests.length = 0;
  for (const { frames } of clients) frames.length = 0;
  await mishap();
  await runUntil(() => [ann, bob].every(({ frames }) => frames.some(({ state }) => state === 'reconnecting')));
  await mend();
  await settle();
  for (const [place, client] of [ann, bob].entries()) {
    expect(client.sees(client).id).toBe(before[place].id);
    expect(distance(unfold(client.sees(client)), unfold(before[place]))).toBeLessThan(0.01);
    expect(await client.page.locator('#status').isVisible()).toBe(false);
  }
}

/** Ann's, in the page's own storage. A page that has none yet is given `credential`. */
function credentialIn(page, credential = undefined) {
  async function visit([key, given]) {
    const resultOf = (request) => new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const opening = indexedDB.open('transom-net');
    opening.onupgradeneeded = () => opening.result.createObjectStore('credentials').put(given, key);
    return resultOf((await resultOf(opening)).transaction('credentials').objectStore('credentials').get(key));
  }
  return page.evaluate(visit, [`${proxy.address} Ann`, credential]);
}

beforeAll(async () => {
  folder.write({
    'level.json': textOf([...rooms, player]),
    'game.ts': readFileSync(new URL('conducted-game.ts', import.meta.url)),
  });
  proxy = await tcpProxy(null, DELAY);
  await serve();
  const pages = await Promise.all(browsers.map((newPage) => newPage({ isShared: true })));
  for (const page of pages) {
    page.on('request', (request) => request.method() === 'POST' && offers.push(JSON.parse(request.postData()).credential));
    await page.addInitScript(compileOnUse);
    // This may come too late, which costs only time.
    page.on('worker', (worker) => worker.evaluate(compileOnUse));
  }
  await pages[1].addInitScript(() => {
    const get = () => {
      throw new DOMException('Storage is blocked.', 'SecurityError');
    };
    for (const name of ['indexedDB', 'localStorage']) Object.defineProperty(window, name, { get });
  });
  await pages[0].goto(`${proxy.address}healthz`);
  await credentialIn(pages[0], STALE);
  ann = await enter(pages[0], 'Ann', true);
  bob = await enter(pages[1], BOB, false);
  await settle();
});

afterAll(async () => {
  proxy?.close();
  await folder.remove();
});

test('one plays in a worker and one with its storage blocked, and each page lists both names as text', async () => {
  expect([ann, bob].map(({ page }) => page.workers().length)).toEqual([1, 0]);
  expect(await ann.page.getByRole('listitem').allTextContents()).toEqual(['Ann', BOB]);
  expect(await bob.page.getByRole('listitem').allTextContents()).toEqual([BOB, 'Ann']);
});

test('they see each other through one portal and through two, and no crossing snaps', async () => {
  for (const room of ['r1', 'r2']) {
    await ann.call('face', NORTH);
    await cross(ann, 'w', room);
    await expectInSight(false, ann);
    await ann.call('face', SOUTH);
    await settle();
    expect([bob.sees(ann).room, ann.sees(bob).room]).toEqual([room, 'r0']);
    await expectInSight(true, ann, bob);
  }
});

test('they cross the other way too', async () => {
  await cross(ann, 'w', 'r1');
  await cross(bob, 'w', 'r1');
  await cross(bob, 's', 'r0');
});

test("dropped sockets are mended by Colyseus's reconnection", async () => {
  await survive(() => proxy.cut());
  expect(proxy.requests).toEqual([0, 1].map(() => expect.stringContaining('reconnectionToken=')));
  await cross(bob, 'w', 'r1');
});

test('they outlast a restart of the server, in their places', async () => {
  async function stop() {
    const stopping = server;
    [server, proxy.target] = [undefined, null];
    await during(stopping.stop());
  }
  async function start() {
    expect(await bob.page.locator('#status').textContent()).toContain('Reconnecting…');
    await serve();
  }
  await survive(stop, start);
  await cross(bob, 's', 'r0');
  await expectInSight(true, ann, bob);
  expect([...ann.errors, ...bob.errors]).toEqual([]);
});

test('the worker has offered the credential that its page had, and left there the one that it was given', async () => {
  expect(offers.slice(0, 2)).toEqual([STALE, undefined]);
  const { body } = await server.admit({ credential: await credentialIn(ann.page) });
  expect(body.player).toBe(ann.sees(ann).id);
});
