import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { PNG } from 'pngjs';
import { expect, onTestFinished } from 'vitest';

export const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

/** The command makes no TLS connection, and Node would take longer to read these certificates than to start. */
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

/** A folder outside the checkout that holds these files until the test ends, and ways to run the built command in it. */
export function folderWith(files = {}) {
  const root = mkdtempSync(join(tmpdir(), 'transom-test-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const path = (name) => join(root, name);
  const write = (name, contents) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), typeof contents === 'string' || contents instanceof Uint8Array ? contents : JSON.stringify(contents));
  };
  for (const [name, contents] of Object.entries(files)) write(name, contents);

  const run = (...args) => spawnSync(process.execPath, [CLI, ...args], { cwd: root, env, encoding: 'utf8', timeout: 100_000 });

  function render(...args) {
    const result = run('render', 'level.json', '--out', 'out.png', '--size', '33x20', ...args);
    expect(result, result.stderr).toMatchObject({ status: 0, stdout: '' });
    const { width, height, data } = PNG.sync.read(readFileSync(path('out.png')));
    const at = (x, y) => `#${data.toString('hex', (y * width + x) * 4, (y * width + x) * 4 + 3)}`;
    return { width, height, at, stderr: result.stderr };
  }

  const play = (...args) => playFile('level.json', ...args);

  const playFile = (...args) => listen('play', ...args);

  /** Starts a command that serves a page, and gives the address that it prints. */
  async function listen(command, file, ...args) {
    const server = spawn(process.execPath, [CLI, command, file, '--port', '0', ...args], { cwd: root, env: { ...process.env, ...env } });
    onTestFinished(() => void server.kill());
    const failed = once(server, 'exit').then(([code]) => [`transom ${command} exited with ${code}: ${server.stderr.read()}`]);
    const [address] = await Promise.race([once(createInterface(server.stdout), 'line'), failed]);
    expect(address).toMatch(/^http:/);
    return new URL(address);
  }

  return { path, write, run, render, play, playFile, listen };
}

/** The command failed cleanly, and named each of these things. */
export function expectRefusal({ status, stdout, stderr }, wantedStatus, ...words) {
  expect({ status, stdout }, stderr).toEqual({ status: wantedStatus, stdout: '' });
  expect(stderr).not.toMatch(/^\s+at /m);
  for (const word of words) expect(stderr).toContain(word);
}

export const level = (...entities) => ({ format: 1, entities });

/** A room of one colour, and a camera in it. */
export const plainRoom = (name, background, camera = {}) => [
  { name, Room: { background } },
  { name: `${name}-eye`, InRoom: name, Camera: { toneMapping: 'none', ...camera } },
];

/** Two apertures that face each other, so that the camera sees no end of views. */
export const corridor = level(
  ...plainRoom('hall', '#204060'),
  { InRoom: 'hall', Transform: { position: [0, 0, -0.5] }, Aperture: { width: 100, height: 100 }, PortalLink: { to: 'back' } },
  { name: 'back', InRoom: 'hall', Transform: { position: [0, 0, 0.5], rotation: [0, 1, 0, 0] }, Aperture: { width: 100, height: 100 } },
);
