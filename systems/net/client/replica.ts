import { ModelNode } from '../../../components/model.ts';
import type { ComponentType } from '../../../engine/ecs/component.ts';
import type { Entity, EntityHandle } from '../../../engine/ecs/entity.ts';
import { isRecord, type Values } from '../../../engine/ecs/schema.ts';
import type { World } from '../../../engine/ecs/world.ts';
import type { EntityNews, NetId, WireLink } from '../protocol.ts';

/** What the server has said of one entity, and which of the client's that is. */
export class Replica {
  readonly id: NetId;
  readonly node: EntityNews['node'];
  /** With net ids in place of entities, so that a reference can be made good when its target comes into interest. */
  readonly told = new Map<ComponentType, Values | null>();
  link: WireLink | null = null;
  /** The client runs ahead with it, and takes its motion from corrections alone. */
  isPredicted = false;
  readonly #world: World;
  readonly #handle: EntityHandle;

  constructor(world: World, { id, node }: EntityNews, entity: Entity) {
    this.id = id;
    this.node = node;
    this.#world = world;
    this.#handle = world.handle(entity);
  }

  /** `null` if the game has despawned it here. */
  get entity(): Entity | null {
    return this.#handle.entity;
  }

  /** The entity, unless it is a node whose model is still to arrive. */
  get ready(): Entity | null {
    const { entity } = this.#handle;
    return entity && this.node && this.#world.get(entity, ModelNode).isAwaited ? null : entity;
  }

  hear(type: ComponentType, values: Values | null): void {
    this.told.set(type, values && (merged(this.told.get(type), values) as Values));
  }
}

/** Of a struct, news gives only the parts that have changed. */
function merged(former: unknown, news: unknown): unknown {
  if (!isRecord(former) || !isRecord(news)) return news;
  return { ...former, ...Object.fromEntries(Object.entries(news).map(([key, value]) => [key, merged(former[key], value)])) };
}
