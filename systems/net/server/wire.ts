import type { Asset } from '../../../engine/assets/asset.ts';
import type { ComponentType } from '../../../engine/ecs/component.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import { mapLeaves, refersToEntity } from '../../../engine/ecs/map-leaves.ts';
import { isRecord, type Values } from '../../../engine/ecs/schema.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { AssetWriter } from '../../saves/asset-writer.ts';
import type { EntityNews, NetId } from '../protocol.ts';

/** No world has this many entities, so an id and its generation fit in one number. */
const IDS = 2 ** 24;

export function netIdOf(world: World, entity: Entity | null): NetId {
  return entity && world.isAlive(entity) ? world.generationOf(entity) * IDS + entity : 0;
}

export function withNetIds(world: World, { fields }: ComponentType, values: Values): Values {
  return mapLeaves(fields, values, '', (value, field) => (refersToEntity(field) ? netIdOf(world, value as Entity) : value));
}

/** News of an entity, with the assets made in code that it names. It is written once, however many clients are sent it. */
export interface Parcel {
  readonly news: EntityNews;
  readonly assets: Values;
}

/** The components have net ids already. */
export function wrap(
  world: World,
  entity: Entity,
  components: ReadonlyMap<ComponentType, Values | null>,
  rest: Omit<EntityNews, 'components'>,
): Parcel {
  let writer: AssetWriter | undefined;
  const write = ({ fields, name }: ComponentType, values: Values): Values =>
    mapLeaves(fields, values, name, (value, { kind }, field) => {
      if (kind !== 'asset' || !isRecord(value)) return value;
      writer ??= new AssetWriter(world, '');
      return writer.write(value as unknown as Asset, entity, field);
    });
  const written = Array.from(components, ([type, values]) => [type.name, values && write(type, values)]);
  return { news: { ...rest, components: Object.fromEntries(written) }, assets: writer?.assets ?? {} };
}
