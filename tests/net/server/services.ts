// A real PostgreSQL and a real Redis, each of the test's own, on a free port of the loopback address.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findPostgres, findRedis } from '../../../tools/find-servers.mjs';
import { until } from './fixture.ts';

const isRequired = Boolean(process.env.TRANSOM_REQUIRE_SERVERS);
export const lacksPostgres = !isRequired && !findPostgres();
export const lacksRedis = !isRequired && !findRedis();

export const PASSWORD = 'hunter2-never-shown';
const NOBODY = { uid: 65_534, gid: 65_534 };

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/** It can be stopped and started again, on the same port. */
async function service(program, args, options, readyWords) {
  let child = null;
  async function start() {
    let said = '';
    child = spawn(program, args, options);
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (said += text));
    await until(() => said.includes(readyWords) || child.exitCode !== null);
    if (child.exitCode !== null) throw new Error(`${program} did not start: ${said}`);
  }
  async function stop() {
    if (child.exitCode === null && child.kill('SIGINT')) await once(child, 'exit');
  }
  await start();
  return { start, stop, remove: () => stop().then(() => rmSync(options.cwd, { recursive: true })) };
}

export async function startPostgres() {
  const [programs, port] = [findPostgres(), await freePort()];
  if (!programs) throw new Error('PostgreSQL is not installed.');
  const cwd = mkdtempSync(join(tmpdir(), 'transom-postgres-'));
  // It refuses to run as root.
  const user = process.getuid?.() === 0 ? NOBODY : undefined;
  if (user) chownSync(cwd, user.uid, user.gid);
  const options = { cwd, env: { ...process.env, LC_ALL: 'C' }, ...user };
  execFileSync(join(programs, 'initdb'), ['-D', 'data', '-U', 'transom', '-A', 'trust', '-E', 'UTF8', '--no-sync'], options);
  // The tests kill processes, and never the machine, so nothing need reach the disk.
  const args = ['-D', 'data', '-h', '127.0.0.1', '-p', String(port), '-k', '', '-F'];
  const running = await service(join(programs, 'postgres'), args, options, 'ready to accept connections');
  return { ...running, url: `postgres://transom:${PASSWORD}@127.0.0.1:${port}/postgres` };
}

export async function startRedis() {
  const [programs, port] = [findRedis(), await freePort()];
  if (!programs) throw new Error('Redis is not installed.');
  const args = ['--bind', '127.0.0.1', '--port', String(port), '--save', '', '--requirepass', PASSWORD];
  const cwd = mkdtempSync(join(tmpdir(), 'transom-redis-'));
  const running = await service(join(programs, 'redis-server'), args, { cwd }, 'Ready to accept connections');
  return { ...running, url: `redis://:${PASSWORD}@127.0.0.1:${port}` };
}
