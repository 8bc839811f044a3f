#!/usr/bin/env node
import { Console } from 'node:console';
import { createProgram } from './program.ts';
import { reportFailure } from './report.ts';

function flush(stream: NodeJS.WriteStream): Promise<unknown> {
  return new Promise((resolve) => stream.write('', resolve));
}

// Standard output is for results alone, whatever a game logs.
globalThis.console = new Console(process.stderr);
// A reader that has seen enough, as `head` does, is no fault of ours.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
}

try {
  await createProgram().parseAsync();
} catch (error) {
  process.exitCode = reportFailure(error);
}
await Promise.all([flush(process.stdout), flush(process.stderr)]);
// A game may have left a timer running.
process.exit();
