import { type ComponentType, toValue } from '../../engine/ecs/component.ts';
import { type Fields, isRecord, type Values, type ValuesOf } from '../../engine/ecs/schema.ts';
import type { Finding } from './findings.ts';

/** An entity of a level, read but not yet in any world. Its entity fields hold other drafts. */
export class Draft {
  readonly index: number;
  /** The entity as the file has it. */
  readonly json: Values;
  name: string | undefined;
  /** With a value for every field. Those that the file gives come first, then those that they require. */
  readonly components = new Map<ComponentType, Values>();
  readonly #faulty: ComponentType[] = [];

  constructor(index: number, json: Values) {
    this.index = index;
    this.json = json;
  }

  /** For the middle of a sentence. */
  get label(): string {
    return this.name === undefined ? `entity ${this.index}` : JSON.stringify(this.name);
  }

  add(type: ComponentType, values: Values): void {
    this.components.set(type, { ...type.defaults, ...values });
  }

  markFaulty(type: ComponentType): void {
    this.#faulty.push(type);
  }

  /** Adds what the world would, in the same order, so that checks see the entity as it will be. */
  addRequired(types: readonly ComponentType[] = [...this.components.keys()]): void {
    for (const { requires } of types) {
      for (const requirement of requires) {
        const { type, values } = toValue(requirement);
        if (this.has(type)) continue;
        this.components.set(type, values);
        this.addRequired([type]);
      }
    }
  }

  has(type: ComponentType): boolean {
    return this.components.has(type);
  }

  isFaulty(type: ComponentType): boolean {
    return this.#faulty.includes(type);
  }

  /** Nothing for a component with an error, in which defaults stand for what was meant and would set off false alarms. */
  get<F extends Fields>(type: ComponentType<F>): ValuesOf<F> | undefined {
    return this.isFaulty(type) ? undefined : (this.components.get(type) as ValuesOf<F> | undefined);
  }

  /** What a relation, or the named entity field, refers to. */
  target(type: ComponentType, field = 'target'): Draft | undefined {
    const value = this.components.get(type)?.[field];
    return value instanceof Draft ? value : undefined;
  }

  /** Whether the file writes the field, rather than leaving it to its default. */
  gives(type: ComponentType, field: string): boolean {
    const written = this.json[type.name];
    return isRecord(written) && written[field] !== undefined;
  }

  finding(code: string, field: string, message: string, fix: string): Finding {
    return { code, index: this.index, field, message, fix };
  }
}
