import { SavedId, Staged, Unsaved } from '../../components/level.ts';
import { ModelNode } from '../../components/model.ts';
import { Name } from '../../components/name.ts';
import { PartOf } from '../../components/room.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { evenDormant, query, without } from '../../engine/ecs/query.ts';
import type { World } from '../../engine/ecs/world.ts';
import { LEVEL_LIMITS } from '../levels/limits.ts';
import { claimableNodes, nameOf } from '../levels/node-of.ts';
import { familyOf } from '../transform/hierarchy.ts';

const Whole = query(without(PartOf, Staged), evenDormant);
const LeftOut = query(Unsaved, evenDormant);

/** The entities that a save lists, and what it calls each of them and each node of their models. */
export class Keys {
  /** In the order of the save. */
  readonly byEntity = new Map<Entity, string>();
  readonly #world: World;
  readonly #taken = new Map<string, Entity>();

  constructor(world: World) {
    this.#world = world;
    const leftOut = new Set(world.query(LeftOut).entities.flatMap((entity) => familyOf(world, entity)));
    const entities = world.query(Whole).entities.filter((entity) => !leftOut.has(entity));
    for (const entity of entities.sort((a, b) => a - b)) this.byEntity.set(entity, '');
    // Keys that an entity has had before go first, so that it keeps them.
    for (const entity of entities) if (world.has(entity, SavedId)) this.#offer(entity, world.get(entity, SavedId).value);
    for (const entity of entities) if (world.has(entity, Name)) this.#offer(entity, world.get(entity, Name).value);
    for (const entity of entities) this.#invent(entity);
  }

  /** For a reference. Nothing if the save will not have the entity. */
  of(entity: Entity): string | undefined {
    const model = this.#world.target(entity, PartOf);
    if (!model) return this.byEntity.get(entity);
    const key = this.#world.has(entity, ModelNode) && this.#world.get(entity, ModelNode).key;
    const prefix = key && this.of(model);
    return prefix ? `${prefix}/${key}` : undefined;
  }

  /** The other way from `of`. */
  entityOf(key: string): Entity | undefined {
    const [own, ...path] = key.normalize().split('/');
    const entity = this.#taken.get(own);
    return entity && path.length > 0 ? claimableNodes(this.#world, entity).get(path.join('/')) : entity;
  }

  /** The `id` and the `name` that the entity is written with. */
  heading(entity: Entity): { id?: string; name?: string } {
    const [id, name] = [this.byEntity.get(entity), nameOf(this.#world, entity)];
    return { ...(id !== name && { id }), ...(name !== undefined && { name }) };
  }

  /** A slash would make it look like a node. */
  #offer(entity: Entity, key: string): void {
    const isFit = key !== '' && key.length <= LEVEL_LIMITS.nameLength && !key.includes('/');
    if (!isFit || this.byEntity.get(entity) !== '' || this.#taken.has(key.normalize())) return;
    this.#taken.set(key.normalize(), entity);
    this.byEntity.set(entity, key);
  }

  /** A game that starts the same way gives the same entity the same id, so a restored save finds it again. */
  #invent(entity: Entity): void {
    if (this.byEntity.get(entity) !== '') return;
    const { generation } = this.#world.handle(entity);
    const plain = generation === 0 ? `#${entity}` : `#${entity}.${generation}`;
    for (let marks = ''; this.byEntity.get(entity) === ''; marks += "'") this.#offer(entity, plain + marks);
  }
}
