// A real `transom serve` on loopback, with its embedded database, and scripted players in this process.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { Client } from '@colyseus/sdk';
import { ms, row } from '../row.mjs';
import { crowdLevel, ROOMS } from '../scenes/crowd.mjs';

const PLAYERS = 64;
const FAR_ROOMS = 1000;
const STEPS_A_SECOND = 60;
const WARM_SECONDS = 10;
const SECONDS = 30;

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Walks on for ever, weaving and looking up and down, and counts what it is sent. */
class Bot {
  bytes = 0;
  tick = 0;
  travels = 0;
  baselines = 0;
  gaps = [];
  #room;
  #phase;
  #sent = 0;
  #heardAt = 0;
  #began = performance.now();

  static async join(address, number) {
    const body = JSON.stringify({ protocol: 1, name: `Bot ${number}` });
    const answer = await fetch(new URL('join', address), { method: 'POST', body, headers: { 'Content-Type': 'application/json' } });
    const admission = await answer.json();
    if (!answer.ok) throw new Error(admission.message);
    return new Bot(await new Client(address).consumeSeatReservation(admission.reservation), number);
  }

  constructor(room, number) {
    this.#room = room;
    this.#phase = number;
    room.connection.transport.ws.addEventListener('message', ({ data }) => {
      this.bytes += data.byteLength;
    });
    room.onMessage('play', (message) => this.#hear(message));
    room.onMessage('farewell', () => {});
  }

  /** Two commands a message, as a real client sends them. */
  act() {
    const due = ((performance.now() - this.#began) / 1000) * STEPS_A_SECOND;
    for (; this.#sent + 2 <= due; this.#sent += 2) {
      const commands = [this.#sent, this.#sent + 1].map((step) => {
        const pitch = 0.1 * Math.sin(step / 30 + this.#phase);
        return { right: 0, back: -1, turn: 0.004 * Math.cos(step / 20), pitch, held: 0, struck: 0 };
      });
      this.#room.sendBytes('play', new TextEncoder().encode(JSON.stringify({ type: 'input', first: this.#sent, commands })));
    }
  }

  leave() {
    return this.#room.leave();
  }

  #hear({ type, tick, isBaseline, travels }) {
    if (type === 'saved') this.travels = travels;
    if (type !== 'update') return;
    this.gaps.push(performance.now() - this.#heardAt);
    this.#heardAt = performance.now();
    this.tick = tick;
    this.baselines += Number(isBaseline);
  }
}

async function tally(server, bots) {
  server.send('report');
  const [{ user, system }] = await once(server, 'message');
  const total = (key) => bots.reduce((sum, bot) => sum + bot[key], 0);
  const totals = Object.fromEntries(['bytes', 'tick', 'travels', 'baselines'].map((key) => [key, total(key)]));
  return { ...totals, seconds: performance.now() / 1000, busy: (user + system) / 1e6, gaps: bots.flatMap(({ gaps }) => gaps.splice(0)) };
}

async function play(server) {
  const address = String((await once(server.stdout, 'data'))[0]).trim();
  const bots = [];
  const acting = setInterval(() => {
    for (const bot of bots) bot.act();
  }, 1000 / STEPS_A_SECOND).unref();
  for (let number = 0; number < PLAYERS; number++) bots.push(await Bot.join(address, number));
  await sleep(WARM_SECONDS * 1000);
  const before = await tally(server, bots);
  await sleep(SECONDS * 1000);
  const after = await tally(server, bots);
  clearInterval(acting);
  await Promise.all(bots.map((bot) => bot.leave()));
  const rate = (key) => (after[key] - before[key]) / (after.seconds - before.seconds);
  const gaps = after.gaps.sort((a, b) => a - b);
  const detail = [
    `the server used ${rate('busy').toFixed(2)} of a core`,
    `99% of updates came within ${ms(gaps[Math.floor(gaps.length * 0.99)])} of the last, and all within ${ms(gaps.at(-1))}`,
    `${rate('travels').toFixed(1)} travels a second were saved`,
    `${after.baselines - before.baselines} baselines`,
  ];
  return { steps: rate('tick') / PLAYERS, bytes: rate('bytes') / PLAYERS, detail: detail.join('; ') };
}

async function serve(farRooms) {
  const folder = mkdtempSync(join(tmpdir(), 'transom-crowd-'));
  const level = join(folder, 'level.json');
  writeFileSync(level, JSON.stringify(crowdLevel(farRooms)));
  const call = ['serve', level, '--port', '0', '--max-players', `${PLAYERS}`, '--game', here('../scenes/crowd.mjs')];
  const env = { ...process.env, TRANSOM_AUTHOR_SECRET: crypto.randomUUID() };
  const server = fork(here('../../dist/cli.js'), call, { env, stdio: ['ignore', 'pipe', 'inherit', 'ipc'] });
  const exited = once(server, 'exit');
  try {
    return await Promise.race([play(server), exited.then(() => Promise.reject(new Error('The server stopped.')))]);
  } finally {
    server.kill();
    await exited;
    rmSync(folder, { recursive: true });
  }
}

export async function* crowd() {
  const [near, far] = [await serve(0), await serve(FAR_ROOMS)];
  const fullRate = { atLeast: STEPS_A_SECOND - 0.3 };
  yield row(`Steps a second with ${PLAYERS} players in ${ROOMS} rooms`, near.steps, '', fullRate, near.detail);
  yield row(`The same with ${FAR_ROOMS} rooms out of interest`, far.steps, '', fullRate, far.detail);
  const from = `${(far.bytes / 1000).toFixed(1)} KB/s against ${(near.bytes / 1000).toFixed(1)} KB/s`;
  yield row('Change in bytes to each client with those rooms', Math.abs(far.bytes / near.bytes - 1) * 100, '%', { atMost: 10 }, from);
}
