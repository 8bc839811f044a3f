import { describeFault, type Fault, TransomError } from '../../engine/error.ts';

/** A fault in a level. An entity with no name is given by its index in `entities`, from 0. */
export interface LevelFault extends Fault {
  readonly file: string;
  /** From 1. Absent for a fault in the file as a whole, and for a level that was not given as text. */
  readonly line?: number;
  readonly column?: number;
}

/** All that is wrong with a level. */
export interface LevelReport {
  /** A level with any of these does not load. */
  readonly errors: LevelFault[];
  readonly warnings: LevelFault[];
}

/** A level's own text ends up in the line. It must not break the line, steer a terminal, or make two names look the same. */
const UNSEEN = /[\p{Cc}\p{Zl}\p{Zp}\u00a0\u00ad\u200b\ufeff]/gu;

/** One line: the file and the place in it, the entity, the field, what is wrong, and the fix. */
export function describeLevelFault(fault: LevelFault): string {
  const place = fault.line === undefined ? fault.file : `${fault.file}:${fault.line}:${fault.column}`;
  return `${place}: ${describeFault(fault)}`.replace(UNSEEN, escapeCharacter);
}

function escapeCharacter(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** What `loadLevel` throws. Its message lists the errors, one a line. */
export class LevelError extends TransomError {
  override readonly name: string = 'LevelError';
  readonly errors: readonly LevelFault[];
  readonly warnings: readonly LevelFault[];

  constructor({ errors, warnings }: LevelReport) {
    super({ code: 'invalid-level', message: 'The level was not loaded.', fix: 'Correct its errors.' });
    this.message = [this.message, ...errors.map(describeLevelFault)].join('\n');
    this.errors = errors;
    this.warnings = warnings;
  }
}
