import { Unregistered } from '../../components/level.ts';
import { Name } from '../../components/name.ts';
import { NAMESPACED } from '../../engine/app/registry.ts';
import type { ComponentType } from '../../engine/ecs/component.ts';
import { type Field, type Fields, invalidValue, isRecord, parseFields } from '../../engine/ecs/schema.ts';
import type { Fault } from '../../engine/error.ts';
import { quote, suggest } from '../../engine/suggest.ts';
import { Draft } from './draft.ts';
import type { Findings } from './findings.ts';
import { Names } from './names.ts';

/** Checks each entity's components against their declarations, and resolves the names that they refer to. */
export function readEntities(list: readonly unknown[], types: readonly ComponentType[], findings: Findings): Draft[] {
  const names = new Names();
  const drafts = Array.from(list, (json, index) => {
    if (!isRecord(json)) findings.error({ ...invalidValue('', json, 'an object of components'), field: undefined, index });
    const draft = new Draft(index, isRecord(json) ? json : {});
    names.declare(draft, findings);
    return draft;
  });
  const reader = new ComponentReader(types, names, findings);
  for (const draft of drafts) reader.read(draft);
  return drafts;
}

export class ComponentReader {
  readonly #types: readonly ComponentType[];
  readonly #declared: ReadonlyMap<string, { type: ComponentType; fields: Fields }>;
  readonly #names: Names;
  readonly #findings: Findings;

  constructor(types: readonly ComponentType[], names: Names, findings: Findings) {
    this.#types = types;
    this.#declared = new Map(types.map((type) => [type.name, { type, fields: referringByName(type.fields, names) }]));
    this.#names = names;
    this.#findings = findings;
  }

  read(draft: Draft): void {
    const kept: { name: string; json: string }[] = [];
    if (draft.name !== undefined) draft.add(Name, { value: draft.name });
    for (const [key, json] of Object.entries(draft.json)) {
      if (key === 'name' || json === undefined) continue;
      const declared = this.#declared.get(key);
      if (declared) this.#readComponent(draft, declared.type, declared.fields, json);
      else if (NAMESPACED.test(key)) kept.push({ name: key, json: JSON.stringify(json) });
      else this.#findings.error(draft.finding('unknown-component', key, `There is no component ${quote(key)}.`, this.#fixPlain(key)));
    }
    for (const { name } of kept) {
      const message = `No plugin has registered ${quote(name)}, so it is kept as it is, unchecked.`;
      this.#findings.warn(draft.finding('unregistered-component', name, message, this.#fixNamespaced(name)));
    }
    if (kept.length > 0) draft.add(Unregistered, Unregistered({ components: kept }).values);
    draft.addRequired();
  }

  #readComponent(draft: Draft, type: ComponentType, fields: Fields, json: unknown): void {
    const faults: Fault[] = [];
    const values =
      type.kind === 'relation'
        ? { target: this.#names.resolve(json, type.name, faults) }
        : parseFields(fields, json, type.name, faults, draft.components.get(type));
    draft.add(type, values);
    if (faults.length > 0) draft.markFaulty(type);
    for (const fault of faults) this.#findings.error({ ...fault, index: draft.index });
  }

  #fixPlain(key: string): string {
    const owners = this.#types.filter(({ fields }) => Object.hasOwn(fields, key)).map(({ name }) => name);
    if (owners.length > 0) return `It is a field: write it inside ${owners.join(' or ')}.`;
    const known = ['name', ...this.#declared.keys()];
    const likely = known.find((name) => name.endsWith(`:${key}`)) ?? suggest(key, known);
    return likely ? `Did you mean "${likely}"?` : 'If it is the game\'s own, give it a namespace, as in "mygame:Health".';
  }

  #fixNamespaced(key: string): string {
    const likely = suggest(key, [...this.#declared.keys()]);
    return likely ? `Did you mean "${likely}"?` : 'Register it with app.register, in the plugin that --game names.';
  }
}

/** The same fields, but each entity field takes a name and gives a draft. */
function referringByName(fields: Fields, names: Names): Fields {
  const parse: Field['parse'] = (input, path, faults) => (input === null ? null : names.resolve(input, path, faults));
  return Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, field.kind === 'entity' ? { ...field, parse } : field]));
}
