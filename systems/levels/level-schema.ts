import { NAMESPACED } from '../../engine/app/registry.ts';
import type { ComponentType } from '../../engine/ecs/component.ts';
import { jsonSchemaOf } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';
import { LEVEL_FORMAT, LEVEL_SETTINGS, levelComponents } from './format.ts';
import { LEVEL_LIMITS } from './limits.ts';

type Schema = Record<string, unknown>;

/**
 * The JSON Schema (draft 7) of a level, with the game's registered components if a world is given.
 * It covers each field alone. What holds between fields and between entities is left to `checkLevel`.
 */
export function levelSchema(world?: World): Schema {
  const components = levelComponents(world).map((type) => [type.name, componentSchema(type)]);
  const entity = withNamespaced({ name: nameSchema('Unique in the level. References use it.'), ...Object.fromEntries(components) });
  const schema = {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Transom level',
    type: 'object',
    required: ['format', 'entities'],
    properties: {
      $schema: { description: 'For editors. The engine ignores it.' },
      format: { const: LEVEL_FORMAT },
      entities: { type: 'array', maxItems: LEVEL_LIMITS.entities, items: entity },
      resources: withNamespaced(Object.fromEntries(LEVEL_SETTINGS.map(({ name, fields }) => [name, jsonSchemaOf(fields)]))),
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
