import { inspect } from 'node:util';
import { CommanderError } from 'commander';
import { TransomError } from '../../engine/error.ts';
import { describeLevelFault, LevelError, type LevelFault } from '../../systems/levels/level-fault.ts';

const FAILED = 1;
const WRONG_CALL = 2;

export function printResult(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function reportFaults(severity: 'error' | 'warning', faults: readonly LevelFault[]): void {
  for (const fault of faults) report(severity, describeLevelFault(fault));
}

export function report(severity: 'error' | 'warning', text: string): void {
  process.stderr.write(`${severity}: ${text.replaceAll('\n ', '\n')}\n`);
}

/** Says what went wrong, and returns the exit code. Only what nobody foresaw, such as a slip in a game's system, gets a stack trace. */
export function reportFailure(error: unknown): number {
  // Commander has had its say already, and also throws after --help.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : WRONG_CALL;
  if (error instanceof LevelError) {
    reportFaults('warning', error.warnings);
    reportFaults('error', error.errors);
  } else {
    report('error', error instanceof TransomError ? error.message : inspect(error));
  }
  return FAILED;
}
