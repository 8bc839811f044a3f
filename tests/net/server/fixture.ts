// Real servers, run by the built command, and players who speak to them through Colyseus's SDK.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { Client } from '@colyseus/sdk';
import { expect, vi } from 'vitest';
import { NO_COMMAND } from '../../../systems/net/commands.ts';
import { MESSAGES, packMessage, ROUTES } from '../../../systems/net/handshake.ts';
import { PROTOCOL } from '../../../systems/net/protocol.ts';
import { CLI } from '../../cli/fixture.ts';

export const SECRET = 'a-secret-of-the-author';

export const until = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 25 });

/** A folder, made when it is first written to. `remove` also kills every server that was started in it. */
export function project() {
  const root = join(tmpdir(), `transom-test-${crypto.randomUUID()}`);
  const servers = [];
  const path = (name) => join(root, name);
  function write(files) {
    for (const [name, contents] of Object.entries(files)) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), contents);
    }
  }

  /** Resolves once it has printed its address, or has ended with none. */
  async function attempt(args, env = { TRANSOM_AUTHOR_SECRET: SECRET }) {
    // These are short runs, which optimising WebAssembly would cost more than it saved.
    const call = ['--liftoff-only', CLI, 'serve', '--port', '0', ...args];
    const child = spawn(process.execPath, call, { cwd: root, env: { ...process.env, TRANSOM_AUTHOR_SECRET: '', ...env } });
    const server = serverOf(child);
    servers.push(server);
    [server.address] = await Promise.race([once(createInterface(child.stdout), 'line'), server.ended.then(() => [])]);
    return server;
  }

  return {
    path,
    write,
    async serve(args, env = undefined) {
      const server = await attempt(args, env);
      expect(server.address, server.stderr).toMatch(/^http:/);
      return server;
    },
    /** For `expectRefusal`. */
    async refusal(args) {
      const server = await attempt(args);
      return { status: await server.stop('SIGKILL'), stdout: server.address ?? '', stderr: server.stderr };
    },
    async remove() {
      await Promise.all(servers.map((server) => server.stop('SIGKILL')));
      rmSync(root, { recursive: true, force: true });
    },
  };
}

function serverOf(child) {
  const server = {
    child,
    stderr: '',
    signal: (name) => child.kill(name),
    ended: once(child, 'close').then(([status]) => status),
    stop(name = 'SIGTERM') {
      child.kill(name);
      return server.ended;
    },
    async ask(path, request = {}) {
      const response = await fetch(new URL(path, server.address), request);
      const isJson = response.headers.get('content-type')?.includes('json');
      return { status: response.status, body: await (isJson ? response.json() : response.text()) };
    },
    author: (method, query = {}, body = undefined, secret = SECRET) =>
      server.ask(`${ROUTES.world}?${new URLSearchParams(query)}`, { method, body, headers: { Authorization: `Bearer ${secret}` } }),
    status: async (world = undefined) => (await server.author('GET', world ? { world } : {})).body,
    admit: (request = {}) => server.ask(ROUTES.join, { method: 'POST', body: JSON.stringify({ protocol: PROTOCOL, ...request }) }),
    /** Resolves once the player has had a baseline. */
    async join(request = {}) {
      const { status, body } = await server.admit(request);
      expect(status, JSON.stringify(body)).toBe(200);
      const player = playerOf(await new Client(server.address).consumeSeatReservation(body.reservation), body);
      await until(() => player.updates > 0 || player.closed);
      return player;
    },
  };
  child.stderr.on('data', (text) => (server.stderr += text));
  return server;
}

/** It keeps no world: only the names of what it has been sent, and where its own avatar is. */
function playerOf(room, admission) {
  const names = new Map();
  let [sent, walking] = [0, undefined];
  function command(...commands) {
    player.send({ type: 'input', first: sent, commands });
    sent += commands.length;
  }
  const player = {
    ...admission,
    ...{ socket: room, welcomes: [], refusals: [], trail: [], updates: 0, baselines: 0, saved: 0 },
    names: () => [...names.values()].sort(),
    where: () => player.trail.at(-1),
    send: (message) => room.sendBytes(MESSAGES.play, packMessage(message)),
    /** Northwards, until `halt`. */
    walk() {
      const step = { ...NO_COMMAND, back: -1 };
      walking = setInterval(() => command(step, step, step), 50).unref();
    },
    /** Gives where it comes to rest. */
    async halt() {
      clearInterval(walking);
      command(NO_COMMAND);
      await until(() => player.where().ack === sent - 1 && player.trail.at(-4).z === player.where().z);
      return player.where();
    },
    /** Resolves after it has had some more updates, which shows that it is still being served. */
    async isServed() {
      const { updates } = player;
      return until(() => player.updates > updates + 2);
    },
  };
  function take({ isBaseline, entities, gone, own, tick }) {
    if (isBaseline) names.clear();
    for (const { id, components } of entities) if (components.Name) names.set(id, components.Name.value);
    for (const id of gone) names.delete(id);
    const { Transform, InRoom } = own.bodies[0].components;
    player.trail.push({ tick, ack: own.ack, room: names.get(Object.values(InRoom)[0]), z: Transform.position?.[2] ?? 0 });
    player.updates++;
    player.baselines += Number(isBaseline);
  }
  room.reconnection.enabled = false;
  room.onMessage(MESSAGES.play, (message) => {
    if (message.type === 'update') take(message);
    else if (message.type === 'saved') player.saved = message.travels;
    else if (message.type === 'welcome') player.welcomes.push(message);
    else player.refusals.push(message.fault);
  });
  room.onMessage(MESSAGES.farewell, (fault) => (player.farewell = fault));
  room.onLeave((code) => {
    clearInterval(walking);
    player.closed = code;
  });
  return player;
}

export function expectSamePlace(actual, expected) {
  expect(actual.room).toBe(expected.room);
  expect(actual.z).toBeCloseTo(expected.z, 3);
}
