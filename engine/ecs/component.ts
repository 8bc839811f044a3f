import { TransomError } from '../error.ts';
import type { Entity } from './entity.ts';
import { type EntityField, type EntityOptions, field } from './fields.ts';
import { defaultsOf, type Fields, type InputOf, invalidValue, requireFields, type Values, type ValuesOf } from './schema.ts';

/** Anything that an entity can have and a query can ask for. It holds no data: a `World` does. */
export interface ComponentType<F extends Fields = Fields> {
  readonly kind: 'component' | 'relation' | 'derived';
  readonly name: string;
  readonly fields: F;
  readonly defaults: ValuesOf<F>;
  readonly requires: readonly Requirement[];
}

/** Call it to give field values; use it bare for its defaults. */
export interface Component<F extends Fields = Fields> extends ComponentType<F> {
  readonly kind: 'component';
  (values?: InputOf<F>): ComponentValue;
}

/** A component that is nothing but a reference to another entity. */
export interface Relation extends ComponentType<{ readonly target: EntityField }> {
  readonly kind: 'relation';
  (target: Entity): ComponentValue;
}

/** A component that a system works out from others. Nobody writes it by hand, and `set` does not take it. */
export interface Derived<F extends Fields = Fields> extends ComponentType<F> {
  readonly kind: 'derived';
}

/** A component with a checked value for each field. Immutable, so one can serve many entities. */
export interface ComponentValue {
  readonly kind: 'value';
  readonly type: ComponentType;
  readonly values: Values;
}

/** A component that needs no argument. A relation does, so it is not one of these. */
type Bare = ComponentType & { readonly kind: 'component' | 'derived' };
type Requirement = Bare | ComponentValue;

/** What `spawn` and `add` take: a component with values, a bare one for its defaults, or lists of those to any depth. */
export type Bundle = Bare | ComponentValue | readonly Bundle[];

export interface ComponentOptions {
  /** Added along with this component, unless the entity has them already. */
  readonly requires?: readonly Requirement[];
}

function describe<F extends Fields>(kind: ComponentType['kind'], name: string, fields: F, options: ComponentOptions): ComponentType<F> {
  return { kind, name, fields, defaults: defaultsOf(fields), requires: options.requires ?? [] };
}

function callable<T>(type: ComponentType, call: (argument: never) => ComponentValue): T {
  return Object.freeze(Object.defineProperties(call, Object.getOwnPropertyDescriptors(type))) as T;
}

/** Pairs a type with values that are already known to be valid. Fields that are left out take their defaults. */
export function componentValue(type: ComponentType, values: Values): ComponentValue {
  return { kind: 'value', type, values: { ...type.defaults, ...values } };
}

/** Declares a component. One that appears in levels needs a namespace in its name: `mygame:Health`. */
export function component<F extends Fields = Record<never, never>>(
  name: string,
  fields: F = {} as F,
  options: ComponentOptions = {},
): Component<F> {
  const self: Component<F> = callable(describe('component', name, fields, options), (input: unknown = {}) =>
    componentValue(self, requireFields(fields, input, name)),
  );
  return self;
}

/** Declares a relation. By default it is removed when its target is despawned. */
export function relation(name: string, options: RelationOptions = {}): Relation {
  const fields = { target: field.entity({ whenGone: 'remove', ...options }) };
  const self: Relation = callable(describe('relation', name, fields, options), (target: Entity) => {
    if (!target) throw new TransomError(invalidValue(name, target, 'an entity'));
    return componentValue(self, requireFields(fields, { target }, name));
  });
  return self;
}

export interface RelationOptions extends ComponentOptions, EntityOptions {
  readonly whenGone?: 'remove' | 'despawn';
}

export function derived<F extends Fields>(name: string, fields: F, options: ComponentOptions = {}): Derived<F> {
  return Object.freeze(describe('derived', name, fields, options)) as Derived<F>;
}

export function toValue(item: Requirement): ComponentValue {
  if (item?.kind === 'value') return item;
  if (item?.kind === 'component' || item?.kind === 'derived') return { kind: 'value', type: item, values: item.defaults };
  throw new TransomError(invalidValue('bundle', item, 'a component, or call a relation with its target'));
}

export function flattenBundle(bundle: Bundle, out: ComponentValue[] = []): ComponentValue[] {
  if (Array.isArray(bundle)) for (const item of bundle) flattenBundle(item, out);
  else out.push(toValue(bundle as Requirement));
  return out;
}
