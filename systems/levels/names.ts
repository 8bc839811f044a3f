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
  #outer: (() => Iterable<Draft>) | undefined;

  /** `outer` is asked for more drafts the first time that a name is not found. */
  constructor(outer?: () => Iterable<Draft>) {
    this.#outer = outer;
  }

  /** Lets the draft be found by its name, unless another already is. */
  offer(draft: Draft): void {
    const name = draft.name?.normalize();
    if (name && !this.#drafts.has(name)) this.#drafts.set(name, draft);
  }

  /** Gives the draft the name and the id that the file has for it. With an id, its name need not be unique, nor refer to it. */
  declare(draft: Draft, findings: Findings): void {
    const { id, name } = draft.json;
    const field = id === undefined ? 'name' : 'id';
    const key = draft.json[field];
    if (typeof name === 'string' && id !== undefined) draft.name = name;
    else if (name !== undefined && id !== undefined) findings.error({ ...invalidValue('name', name, 'a string'), index: draft.index });
    if (!isName(key)) {
      if (key !== undefined) findings.error({ ...invalidValue(field, key, A_NAME), index: draft.index });
      return;
    }
    draft[field] = key;
    const first = this.#drafts.get(key.normalize());
    if (first) {
      const encoding = first.key === key ? '' : ', with its accents encoded another way';
      findings.error(
        draft.finding('duplicate-name', field, `Entity ${first.index} has this ${field} too${encoding}.`, 'Rename one of them.'),
      );
    } else {
      this.#drafts.set(key.normalize(), draft);
    }
  }

  resolve(name: unknown, field: string, faults: Fault[]): Draft | null {
    const draft = isName(name) ? this.#find(name.normalize()) : undefined;
    if (!draft) faults.push(isName(name) ? this.#missing(name, field) : invalidValue(field, name, 'the name of an entity, as a string'));
    return draft ?? null;
  }

  #find(name: string): Draft | undefined {
    if (this.#outer && !this.#drafts.has(name)) {
      for (const draft of this.#outer()) this.offer(draft);
      this.#outer = undefined;
    }
    return this.#drafts.get(name) ?? this.#findNode(name);
  }

  /** The name of a model, and that of a node, may each have slashes of their own. */
  #findNode(name: string): Draft | undefined {
    for (let slash = name.indexOf('/'); slash >= 0; slash = name.indexOf('/', slash + 1)) {
      const placed = this.#drafts.get(name.slice(0, slash));
      const node = placed?.isModel && placed.node(name.slice(slash + 1));
      if (node) return node;
    }
    return undefined;
  }

  #missing(name: string, field: string): Fault {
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
