import { Model } from '../../components/model.ts';
import { invalidValue } from '../../engine/ecs/schema.ts';
import type { Fault } from '../../engine/error.ts';
import { suggest } from '../../engine/suggest.ts';
import type { Draft } from './draft.ts';
import type { Findings } from './findings.ts';
import { LEVEL_LIMITS } from './limits.ts';

/** A suggestion is a search of every name, so a level with very many names and very many slips gets only a few. */
const COMPARISONS = 1_000_000;

const A_NAME = `a name: a string of 1 to ${LEVEL_LIMITS.nameLength} characters`;

function isName(value: unknown): value is string {
  return typeof value === 'string' && value.length > 0 && value.length <= LEVEL_LIMITS.nameLength;
}

/** A level's entities by name. An accent is the same whether it is one code point or two, as keyboards and macOS differ on that. */
export class Names {
  readonly #drafts = new Map<string, Draft>();
  #comparisonsLeft = COMPARISONS;

  /** Gives the draft the name that the file has for it, if any. */
  declare(draft: Draft, findings: Findings): void {
    const { name } = draft.json;
    if (!isName(name)) {
      if (name !== undefined) findings.error({ ...invalidValue('name', name, A_NAME), index: draft.index });
      return;
    }
    draft.name = name;
    const first = this.#drafts.get(name.normalize());
    if (first) {
      const encoding = first.name === name ? '' : ', with its accents encoded another way';
      findings.error(draft.finding('duplicate-name', 'name', `Entity ${first.index} has this name too${encoding}.`, 'Rename one of them.'));
    } else {
      this.#drafts.set(name.normalize(), draft);
    }
  }

  resolve(name: unknown, field: string, faults: Fault[]): Draft | null {
    const draft = isName(name) ? this.#drafts.get(name.normalize()) : undefined;
    if (!draft) faults.push(isName(name) ? this.#missing(name, field) : invalidValue(field, name, 'the name of an entity, as a string'));
    return draft ?? null;
  }

  #missing(name: string, field: string): Fault {
    const placed = this.#drafts.get(name.normalize().split('/')[0]);
    if (placed?.json[Model.name] !== undefined) {
      const message = `${JSON.stringify(name)} names a node inside the model ${placed.label}, and models are not loaded yet.`;
      return { code: 'model-node', field, message, fix: 'Refer to an entity of the level itself.' };
    }
    const likely = this.#suggest(name);
    const fix = likely ? `Did you mean ${likely.label}?` : 'Give an entity that "name", or refer to another.';
    return { code: 'unknown-entity', field, message: `No entity is named ${JSON.stringify(name)}.`, fix };
  }

  #suggest(name: string): Draft | undefined {
    this.#comparisonsLeft -= this.#drafts.size;
    const likely = this.#comparisonsLeft >= 0 && suggest(name.normalize(), [...this.#drafts.keys()]);
    return likely ? this.#drafts.get(likely) : undefined;
  }
}
