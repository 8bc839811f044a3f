import { spawn, spawnSync } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { expect } from 'vitest';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const INSTALL_TIME = 600_000;

/** What `npm test` leaves in the environment would point a nested npm back at the checkout, and make Vite build for a test. */
const INHERITED = /^(npm_(package|lifecycle|config_local_prefix)|VITEST|NODE_ENV$|NODE_PATH$)/;
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED.test(name))),
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
};

export const attempt = (cwd, program, ...args) => spawnSync(program, args, { cwd, env, encoding: 'utf8' });

export function run(cwd, program, ...args) {
  const { status, stdout, stderr } = attempt(cwd, program, ...args);
  expect(status, stdout + stderr).toBe(0);
  return stripVTControlCharacters(stdout);
}

/** Runs a server, and resolves once it has printed its address. `stop` ends it with all that it has started. */
export function serve(cwd, program, ...args) {
  const server = spawn(program, args, { cwd, env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  let printed = '';
  return new Promise((resolve, reject) => {
    server.on('exit', () => reject(new Error(printed)));
    for (const stream of [server.stdout, server.stderr]) {
      stream.on('data', (chunk) => {
        printed += chunk;
        const [url] = stripVTControlCharacters(printed).match(/http:\/\/localhost:\d+\//) ?? [];
        if (url) resolve({ url, printed: () => printed, stop: () => process.kill(-server.pid) });
      });
    }
  });
}

/** The working tree as a clone would have it. Packing the checkout itself would rebuild dist/ under the other tests. */
export function copySource(folder) {
  const files = run(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0').filter(Boolean);
  for (const file of files) if (existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(folder, file));
  return folder;
}
