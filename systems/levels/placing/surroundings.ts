import { Staged } from '../../../components/level.ts';
import { Model, ModelNode } from '../../../components/model.ts';
import { Name } from '../../../components/name.ts';
import { PartOf } from '../../../components/room.ts';
import type { ComponentType } from '../../../engine/ecs/component.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import { evenDormant, query } from '../../../engine/ecs/query.ts';
import type { Fields, ValuesOf } from '../../../engine/ecs/schema.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { Draft } from '../draft.ts';
import type { Findings } from '../findings.ts';
import type { LevelFault } from '../level-fault.ts';
import { claimableNodes, isPlaced, nameOf } from '../node-of.ts';

const Named = query(Name, evenDormant);

interface WorldFault extends LevelFault {
  /** The entity at fault, if it is one that is in the world already. */
  readonly subject?: Entity;
}

export interface WorldReport {
  readonly errors: WorldFault[];
  readonly warnings: WorldFault[];
}

/** Shows the entities of a world as drafts, so that what a model brings is checked against them by the rules of a level. */
export class Surroundings {
  readonly world: World;
  /** By index: the drafts that it was given, and then those that it has made. */
  readonly #drafts: Draft[];
  readonly #byEntity = new Map<Entity, Draft>();

  constructor(world: World, drafts: readonly Draft[] = []) {
    this.world = world;
    this.#drafts = [...drafts];
  }

  /** Shows the entity as what it is about to become. */
  foresee(entity: Entity, draft: Draft): void {
    this.#byEntity.set(entity, draft);
  }

  draftOf(entity: Entity): Draft {
    if (!this.#byEntity.has(entity)) this.#byEntity.set(entity, this.#describe(entity));
    return this.#byEntity.get(entity) as Draft;
  }

  /** A draft's index would mean nothing in the file, so each fault names its entity. */
  report(findings: Findings, file: string): WorldReport {
    const explain = (fault: LevelFault): WorldFault => {
      if (fault.entity === undefined) return fault;
      const draft = this.#drafts[fault.entity as number];
      return { ...fault, entity: draft?.name ?? '(no name)', ...(draft instanceof Existing && { subject: draft.entityIn() }) };
    };
    const { errors, warnings } = findings.report({ file, nameOf: () => undefined });
    return { errors: errors.map(explain), warnings: warnings.map(explain) };
  }

  /**
   * Leaves out the nodes of a model that has no name, whose own names any number of entities may share.
   * What is staged along with `asker` comes first, and what is staged apart from it not at all.
   */
  *named(asker: Entity): Iterable<Draft> {
    const changeOf = (entity: Entity): number => (this.world.has(entity, Staged) ? this.world.columns(Staged).change[entity] : 0);
    for (const change of new Set([changeOf(asker), 0])) {
      for (const entity of this.world.query(Named)) {
        const model = this.world.target(entity, PartOf);
        if (changeOf(entity) === change && (!model || this.world.has(model, Name))) yield this.draftOf(entity);
      }
    }
  }

  #describe(entity: Entity): Draft {
    const node = this.world.has(entity, ModelNode) ? this.world.get(entity, ModelNode) : undefined;
    if (node?.isAwaited) return this.draftOf(this.world.target(entity, PartOf) as Entity).awaitedNode(node.name);
    const draft = new Existing(this.#drafts.length, this, entity);
    this.#drafts.push(draft);
    return draft;
  }
}

class Existing extends Draft {
  readonly #surroundings: Surroundings;
  readonly #world: World;
  readonly #entity: Entity;

  constructor(index: number, surroundings: Surroundings, entity: Entity) {
    super(index, {});
    this.#surroundings = surroundings;
    this.#world = surroundings.world;
    this.#entity = entity;
    this.name = nameOf(this.#world, entity);
  }

  override get label(): string {
    return this.name === undefined ? 'an entity with no name' : super.label;
  }

  override get isModel(): boolean {
    return this.has(Model);
  }

  override node(name: string): Draft | undefined {
    const node = claimableNodes(this.#world, this.#entity).get(name);
    if (node) return this.#surroundings.draftOf(node);
    return isPlaced(this.#world, this.#entity) ? undefined : this.awaitedNode(name);
  }

  override has(type: ComponentType): boolean {
    return this.#world.has(this.#entity, type);
  }

  override get<F extends Fields>(type: ComponentType<F>): ValuesOf<F> | undefined {
    return this.has(type) ? this.#world.get(this.#entity, type) : undefined;
  }

  override target(type: ComponentType, field = 'target'): Draft | undefined {
    const target = this.get(type)?.[field] as Entity | null | undefined;
    return target ? this.#surroundings.draftOf(target) : undefined;
  }

  override entityIn(): Entity {
    return this.#entity;
  }
}
