import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Runs the compiler on the project in `folder`. */
export function tsc(folder) {
  const command = ['node_modules/typescript/bin/tsc', '--project', folder, '--pretty', 'false'];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { cwd: ROOT, encoding: 'utf8' });
  return { status, output: stdout + stderr };
}
