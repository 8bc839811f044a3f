import { TransomError } from '../error.ts';
import type { ComponentType } from './component.ts';
import { Dormant } from './dormant.ts';
import { invalidValue } from './schema.ts';

export interface Filter {
  readonly kind: 'without' | 'added' | 'changed';
  readonly types: readonly ComponentType[];
}

/** A question that any world can answer. Declare it once, outside the system, and asking it is a single look-up. */
export interface Query {
  readonly kind: 'query';
  readonly all: readonly ComponentType[];
  readonly filters: readonly Filter[];
}

type Some<T> = [T, ...T[]];

/** Declares a query for the entities that have every listed component and pass every filter. */
export function query(...given: (ComponentType | Filter)[]): Query {
  const terms = given.includes(evenDormant) || given.includes(Dormant) ? given : [...given, without(Dormant)];
  const filters = terms.filter(isFilter);
  const listed = terms.filter((term): term is ComponentType => !isFilter(term));
  for (const type of [...listed, ...filters.flatMap(({ types }) => types)]) {
    if (!type?.fields) throw new TransomError(invalidValue('query', type, 'a component without calling it, or a filter'));
  }
  // `changed(A)` asks for A, so a loop must skip an entity that loses it.
  const implied = filters.flatMap(({ kind, types }) => (kind !== 'without' && types.length === 1 ? types : []));
  return Object.freeze({ kind: 'query', all: [...new Set([...listed, ...implied])], filters });
}

function isFilter(term: ComponentType | Filter): term is Filter {
  return term?.kind === 'without' || term?.kind === 'added' || term?.kind === 'changed';
}

/** Passes entities that have none of these. */
export function without(...types: Some<ComponentType>): Filter {
  return { kind: 'without', types };
}

/** Passes entities that have gained any of these since the running system last ran. */
export function added(...types: Some<ComponentType>): Filter {
  return { kind: 'added', types };
}

/** Passes entities on which any of these has been added or written since the running system last ran. */
export function changed(...types: Some<ComponentType>): Filter {
  return { kind: 'changed', types };
}

/** Lets a query find `Dormant` entities too. */
export const evenDormant: Filter = /* @__PURE__ */ Object.freeze({ kind: 'without', types: [] });
