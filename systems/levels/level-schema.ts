import { NAMESPACED } from '../../engine/app/registry.ts';
import type { ComponentType } from '../../engine/ecs/component.ts';
import { jsonSchemaOf } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';
import { LEVEL_FORMAT, levelComponents } from './format.ts';
import { levelResources } from './level-resources.ts';
import { LEVEL_LIMITS } from './limits.ts';

type Schema = Record<string, unknown>;

/**
 * The JSON Schema (draft 7) of a level, with the game's registered components if a world is given.
 * It covers each field alone. What holds between fields and between entities is left to `checkLevel`.
 */
export function levelSchema(world?: World): Schema {
  const components = levelComponents(world).map((type) => [type.name, componentSchema(type)]);
  const keys = {
    name: nameSchema('Unique in the level. References use it.'),
    id: nameSchema('In a save, references use it in place of the name.'),
  };
  const entity = withNamespaced({ ...keys, ...Object.fromEntries(components) });
  const schema = {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Transom level',
    type: 'object',
    required: ['format', 'entities'],
    properties: {
      $schema: { description: 'For editors. The engine ignores it.' },
      format: { const: LEVEL_FORMAT },
      save: { type: 'boolean', description: 'A game wrote it, so what is amiss between its entities is only warned of.' },
      entities: { type: 'array', maxItems: LEVEL_LIMITS.entities, items: entity },
      nodes: {
        type: 'object',
        additionalProperties: { type: ['object', 'null'] },
        description: 'Changes to the nodes of models, by name.',
      },
      resources: withNamespaced(Object.fromEntries(levelResources(world).map(({ name, fields }) => [name, jsonSchemaOf(fields)]))),
      assets: { type: 'object', additionalProperties: { type: 'object' }, description: 'Assets that were made in code, by id.' },
    },
    additionalProperties: false,
  };
  // The copy drops bounds that are undefined, and shares nothing with the declarations.
  return JSON.parse(JSON.stringify(schema));
}

function componentSchema({ kind, fields }: ComponentType): Schema {
  return kind === 'relation' ? nameSchema(fields.target.doc || 'The name of an entity.') : jsonSchemaOf(fields);
}

function nameSchema(description: string): Schema {
  return { type: 'string', minLength: 1, maxLength: LEVEL_LIMITS.nameLength, description };
}

/** An object with these properties, and any others that have a namespace. */
function withNamespaced(properties: Schema): Schema {
  return { type: 'object', properties, propertyNames: { anyOf: [{ enum: Object.keys(properties) }, { pattern: NAMESPACED.source }] } };
}
