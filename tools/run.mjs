import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

/** Runs a program in the project's root, and ends this process if it fails. */
export function run(program, args, env = {}) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: 'inherit', env: { ...process.env, ...env } });
  if (error) console.error(`Cannot run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

export function node(...args) {
  run(process.execPath, args);
}

/** Runs two scripts at once. The second's output is printed after the first's, and this process fails if either does. */
export async function nodeAlongside(first, second) {
  const shown = spawn(process.execPath, first, { cwd: root, stdio: 'inherit' });
  const held = spawn(process.execPath, second, { cwd: root, stdio: ['ignore', 'pipe', 'pipe'] });
  const ends = [shown, held].map((child) => once(child, 'exit'));
  const [output, errors, ...statuses] = await Promise.all([text(held.stdout), text(held.stderr), ...ends]);
  process.stdout.write(output);
  process.stderr.write(errors);
  if (statuses.some(([status]) => status !== 0)) process.exitCode = 1;
}
