import type { Finding } from './findings.ts';
import { LEVEL_LIMITS } from './limits.ts';

/** Thrown for a fault after which there is no point in reading on. It never leaves the reader. */
export class Unreadable extends Error {
  readonly finding: Finding;

  constructor(finding: Finding) {
    super(finding.message);
    this.finding = finding;
  }
}

export const TOO_LARGE: Finding = {
  code: 'file-too-large',
  message: `The file is larger than the ${LEVEL_LIMITS.bytes / 2 ** 20} MiB that a level may be.`,
  fix: 'Save it without indentation, or split the level.',
};

export const TOO_MANY_ENTITIES: Finding = {
  code: 'too-many-entities',
  field: 'entities',
  message: `There are more than the ${LEVEL_LIMITS.entities} entities that a level may have.`,
  fix: 'Split the level.',
};

export const TOO_NESTED: Finding = {
  code: 'nested-too-deep',
  message: `Objects and lists are nested more than the ${LEVEL_LIMITS.nesting} deep that a level allows.`,
  fix: 'Flatten the data.',
};
