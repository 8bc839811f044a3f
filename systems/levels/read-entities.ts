import { SavedId, Unregistered } from '../../components/level.ts';
import { Name } from '../../components/name.ts';
import { NAMESPACED } from '../../engine/app/registry.ts';
import type { ComponentType } from '../../engine/ecs/component.ts';
import { type Field, type Fields, invalidValue, isRecord, parseFields } from '../../engine/ecs/schema.ts';
import type { Fault } from '../../engine/error.ts';
import { quote, suggest } from '../../engine/suggest.ts';
import { Draft } from './draft.ts';
import type { EmbeddedAssets } from './embedded-assets.ts';
import type { Findings } from './findings.ts';
import type { Names } from './names.ts';
import { writtenFields } from './written-fields.ts';

/** Makes a draft of each entity, and declares its name. */
export function listEntities(list: readonly unknown[], names: Names, findings: Findings): Draft[] {
  return Array.from(list, (json, index) => {
    if (!isRecord(json)) findings.error({ ...invalidValue('', json, 'an object of components'), field: undefined, index });
    const draft = new Draft(index, isRecord(json) ? json : {});
    names.declare(draft, findings);
    return draft;
  });
}

/** Checks each entity's components against their declarations, and resolves the names that they refer to. */
export class ComponentReader {
  /** By name. */
  readonly declared: ReadonlyMap<string, ComponentType>;
  readonly #written = new Map<ComponentType, Fields>();
  readonly #types: readonly ComponentType[];
  readonly #names: Names;
  readonly #findings: Findings;
  readonly #assets: EmbeddedAssets | undefined;

  constructor(types: readonly ComponentType[], names: Names, findings: Findings, assets?: EmbeddedAssets) {
    this.#types = types;
    this.declared = new Map(types.map((type) => [type.name, type]));
    this.#names = names;
    this.#findings = findings;
    this.#assets = assets;
  }

  read(draft: Draft): void {
    const kept: { name: string; json: string }[] = [];
    if (draft.name !== undefined) draft.add(Name, { value: draft.name });
    if (draft.id !== undefined) draft.add(SavedId, { value: draft.id });
    for (const [key, json] of Object.entries(draft.json)) {
      if (key === 'name' || key === 'id' || json === undefined) continue;
      const declared = this.declared.get(key);
      if (declared) this.#readComponent(draft, declared, json);
      else if (NAMESPACED.test(key)) kept.push({ name: key, json: JSON.stringify(json) });
      else this.#findings.error({ ...this.unknown(key), index: draft.index });
    }
    for (const { name } of kept) {
      const message = `No plugin has registered ${quote(name)}, so it is kept as it is, unchecked.`;
      this.#findings.warn(draft.finding('unregistered-component', name, message, this.#fixNamespaced(name)));
    }
    if (kept.length > 0) draft.add(Unregistered, Unregistered({ components: kept }).values);
    draft.addRequired();
  }

  /** As a level writes them. Made only when asked for, since each copy of a model has a reader, and most read nothing. */
  fieldsOf(type: ComponentType): Fields {
    if (!this.#written.has(type)) this.#written.set(type, writtenFields(type.fields, this.#names, this.#assets));
    return this.#written.get(type) as Fields;
  }

  /** The draft, asset or path that a valid reference stands for. */
  parseLeaf(field: Field, written: unknown): unknown {
    return writtenFields({ field }, this.#names, this.#assets).field.parse(written, '', []);
  }

  unknown(key: string): Fault {
    return { code: 'unknown-component', field: key, message: `There is no component ${quote(key)}.`, fix: this.#fixPlain(key) };
  }

  #readComponent(draft: Draft, type: ComponentType, json: unknown): void {
    const faults: Fault[] = [];
    const values =
      type.kind === 'relation'
        ? { target: this.#names.resolve(json, type.name, faults) }
        : parseFields(this.fieldsOf(type), json, type.name, faults, draft.components.get(type));
    draft.add(type, values);
    if (faults.length > 0) draft.markFaulty(type);
    for (const fault of faults) this.#findings.error({ ...fault, index: draft.index });
  }

  #fixPlain(key: string): string {
    const owners = this.#types.filter(({ fields }) => Object.hasOwn(fields, key)).map(({ name }) => name);
    if (owners.length > 0) return `It is a field: write it inside ${owners.join(' or ')}.`;
    const known = ['name', ...this.declared.keys()];
    const likely = known.find((name) => name.endsWith(`:${key}`)) ?? suggest(key, known);
    return likely ? `Did you mean "${likely}"?` : 'If it is the game\'s own, give it a namespace, as in "mygame:Health".';
  }

  #fixNamespaced(key: string): string {
    const likely = suggest(key, [...this.declared.keys()]);
    return likely ? `Did you mean "${likely}"?` : 'Register it with app.register, in the plugin that --game names.';
  }
}
