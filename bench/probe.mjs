import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

/**
 * Runs a script of probes/ in a process of its own, and gives the JSON that it prints.
 * What the optimiser has learnt from other measures, and the heap that they leave, would change its figures.
 */
export function probe(name, ...args) {
  const script = fileURLToPath(new URL(`probes/${name}.mjs`, import.meta.url));
  return JSON.parse(execFileSync(process.execPath, ['--expose-gc', script, ...args.map(String)], { stdio: ['ignore', 'pipe', 'inherit'] }));
}
