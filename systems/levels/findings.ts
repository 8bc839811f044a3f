import type { Fault } from '../../engine/error.ts';
import type { LevelFault, LevelReport } from './level-fault.ts';
import { LEVEL_LIMITS } from './limits.ts';
import { locate, type Position } from './locate.ts';

/** A fault as a check sees it, before it is given the file, the entity's name and a line. */
export interface Finding extends Omit<Fault, 'entity'> {
  /** Of the entity, in `entities`. With it `field` starts at the component, and without it at the top of the level. */
  readonly index?: number;
  readonly position?: Position;
}

/** What a report needs to know of the level. */
export interface Origin {
  readonly file: string;
  /** Valid JSON. */
  readonly text?: string;
  nameOf(index: number): string | undefined;
}

const LONGEST_FIELD = 200;

/** A field is made of the level's own keys, which can be of any length. */
function withShortField(finding: Finding): Finding {
  const { field = '' } = finding;
  return field.length > LONGEST_FIELD ? { ...finding, field: `${field.slice(0, LONGEST_FIELD)}…` } : finding;
}

/** Keeps findings up to the limit, and counts the rest. */
class Listing {
  readonly #listed: Finding[] = [];
  #unlisted = 0;

  add(finding: Finding): void {
    if (this.#listed.length < LEVEL_LIMITS.listedFaults) this.#listed.push(withShortField(finding));
    else this.#unlisted++;
  }

  inFileOrder(noun: string): Finding[] {
    const sorted = this.#listed.toSorted((a, b) => (a.index ?? -1) - (b.index ?? -1));
    const rest = {
      code: 'more-faults',
      message: `More ${noun} are not listed: ${this.#unlisted}.`,
      fix: 'Correct these, and check again.',
    };
    return this.#unlisted > 0 ? [...sorted, rest] : sorted;
  }
}

/** Everything that is found wrong with one level. */
export class Findings {
  readonly #errors: Listing;
  readonly #warnings: Listing;

  constructor(errors = new Listing(), warnings = new Listing()) {
    this.#errors = errors;
    this.#warnings = warnings;
  }

  /** Takes errors as warnings. A game can get its world into states that a level is refused for, and its save must still open. */
  get lenient(): Findings {
    return new Findings(this.#warnings, this.#warnings);
  }

  error(finding: Finding): void {
    this.#errors.add(finding);
  }

  warn(finding: Finding): void {
    this.#warnings.add(finding);
  }

  report({ file, text, nameOf }: Origin): LevelReport {
    const errors = this.#errors.inFileOrder('errors');
    const warnings = this.#warnings.inFileOrder('warnings');
    const positions = text === undefined ? undefined : locate(text, [...errors, ...warnings].map(pathOf));
    const complete = (finding: Finding): LevelFault => {
      const { index, position = positions?.get(pathOf(finding)), ...fault } = finding;
      return { ...fault, file, ...position, ...(index !== undefined && { entity: nameOf(index) ?? index }) };
    };
    return { errors: errors.map(complete), warnings: warnings.map(complete) };
  }
}

function pathOf({ index, field }: Finding): string {
  return [index !== undefined && `entities[${index}]`, field].filter(Boolean).join('.');
}
