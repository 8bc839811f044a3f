import { defaultsOf, type Fields, type ValuesOf } from './schema.ts';
import type { World } from './world.ts';

/** What `resource` declares: the key to one value in each world, which `world.resource` gives. */
export interface Resource<Value = unknown> {
  readonly kind: 'resource' | 'settings';
  readonly name: string;
  readonly create: ((world: World) => Value) | undefined;
}

/** A resource of declared fields. It is read-only: `world.configure` checks new values and replaces it. */
export interface Settings<F extends Fields = Fields> extends Resource<ValuesOf<F>> {
  readonly kind: 'settings';
  readonly fields: F;
}

/** Declares a value that a world has one of. With `create` it is made on first use; without, it must be inserted. */
export function resource<Value>(name: string, create?: (world: World) => Value): Resource<Value> & { readonly kind: 'resource' } {
  return Object.freeze({ kind: 'resource', name, create });
}

/** Declares a resource whose fields are checked as a component's are. Write it with `world.configure`. */
export function settings<F extends Fields>(name: string, fields: F): Settings<F> {
  return Object.freeze({ kind: 'settings', name, fields, create: () => defaultsOf(fields) });
}
