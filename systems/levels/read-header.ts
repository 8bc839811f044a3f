import { NAMESPACED } from '../../engine/app/registry.ts';
import { invalidValue, isRecord, parseFields, type Values } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';
import type { Fault } from '../../engine/error.ts';
import { quote, suggest } from '../../engine/suggest.ts';
import type { Findings } from './findings.ts';
import { LEVEL_FORMAT } from './format.ts';
import { type LevelResource, levelResources, unreadResource } from './level-resources.ts';
import { LEVEL_LIMITS } from './limits.ts';
import { TOO_MANY_ENTITIES, Unreadable } from './unreadable.ts';

const KEYS = ['$schema', 'format', 'save', 'entities', 'nodes', 'resources', 'assets'];

export interface Header {
  readonly isSave: boolean;
  readonly entities: readonly unknown[];
  readonly nodes: Values;
  readonly assets: Values;
  /** As the level writes them, so that what it leaves out can stay as the world has it, inside structs too. */
  readonly settings: ReadonlyMap<LevelResource, Values>;
}

/** Checks everything in a level but the entities themselves. */
export function readHeader(world: World, json: unknown, findings: Findings): Header {
  if (!isRecord(json) || (json.format === undefined && json.entities === undefined)) {
    const fix = `Write a level as { "format": ${LEVEL_FORMAT}, "entities": [...] }.`;
    throw new Unreadable({ code: 'not-a-level', message: 'This is not a level: it has no "format" and no "entities".', fix });
  }
  checkFormat(json.format, findings);
  for (const key of Object.keys(json)) if (!KEYS.includes(key)) findings.error(unknownKey('unknown-field', key, key, KEYS));
  if (json.save !== undefined && typeof json.save !== 'boolean') findings.error(invalidValue('save', json.save, 'true or false'));
  return {
    isSave: json.save === true,
    entities: readList(json.entities, findings),
    nodes: readTable(json, 'nodes', findings),
    assets: readTable(json, 'assets', findings),
    settings: readSettings(levelResources(world), readTable(json, 'resources', findings), findings),
  };
}

function readTable(level: Values, key: string, findings: Findings): Values {
  const table = level[key];
  if (isRecord(table)) return table;
  if (table !== undefined) findings.error(invalidValue(key, table, `an object of ${key} by name`));
  return {};
}

function checkFormat(format: unknown, findings: Findings): void {
  if (Number.isInteger(format) && (format as number) > LEVEL_FORMAT) {
    const message = `The level is in format ${format}, and this version of Transom reads format ${LEVEL_FORMAT}.`;
    throw new Unreadable({ code: 'newer-format', field: 'format', message, fix: 'Update transom-engine.' });
  }
  if (format === undefined) findings.error(missing('format', LEVEL_FORMAT));
  else if (format !== LEVEL_FORMAT) findings.error(invalidValue('format', format, `the number ${LEVEL_FORMAT}`));
}

function readList(entities: unknown, findings: Findings): readonly unknown[] {
  if (!Array.isArray(entities)) {
    findings.error(entities === undefined ? missing('entities', '[]') : invalidValue('entities', entities, 'a list of entities'));
    return [];
  }
  if (entities.length > LEVEL_LIMITS.entities) throw new Unreadable(TOO_MANY_ENTITIES);
  return entities;
}

function readSettings(types: readonly LevelResource[], resources: Values, findings: Findings): Map<LevelResource, Values> {
  const settings = new Map<LevelResource, Values>();
  const faults: Fault[] = [];
  const known = types.map(({ name }) => name);
  for (const [key, json] of Object.entries(resources)) {
    const field = `resources.${key}`;
    const type = types.find(({ name }) => name === key);
    if (type) {
      parseFields(type.fields, json, field, faults);
      settings.set(type, json as Values);
    } else if (NAMESPACED.test(key)) {
      const message = `No plugin has registered ${quote(key)}, so it is kept as it is, unchecked.`;
      findings.warn({ code: 'unregistered-resource', field, message, fix: 'Give it to app.register, or a state to app.addState.' });
      settings.set(unreadResource(key), json as Values);
    } else {
      faults.push(unknownKey('unknown-resource', field, key, known));
    }
  }
  for (const fault of faults) findings.error(fault);
  return settings;
}

function missing(field: string, example: string | number): Fault {
  return { code: 'missing-field', field, message: `The level has no "${field}".`, fix: `Add "${field}": ${example}.` };
}

function unknownKey(code: string, field: string, key: string, known: readonly string[]): Fault {
  const likely = suggest(key, known);
  const fix = likely ? `Did you mean "${likely}"?` : `Remove it: only ${known.join(', ')} belong here.`;
  return { code, field, message: `${quote(key)} has no meaning here.`, fix };
}
