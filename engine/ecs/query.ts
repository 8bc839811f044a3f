import { TransomError } from '../error.ts';
import type { ComponentType } from './component.ts';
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
export function query(...terms: (ComponentType | Filter)[]): Query {
  const all: ComponentType[] = [];
  const filters: Filter[] = [];
  for (const term of terms) {
    if (term?.kind === 'without' || term?.kind === 'added' || term?.kind === 'changed') filters.push(term);
    else if (term && 'fields' in term) all.push(term);
    else throw new TransomError(invalidValue('query', term, 'a component without calling it, or a filter'));
  }
  return Object.freeze({ kind: 'query', all, filters });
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
