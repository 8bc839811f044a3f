import { type Signal, signal } from '@preact/signals';
import { AsPlaced, ModelNode, Placement } from '../../components/model.ts';
import { Aperture, Traveler } from '../../components/portal.ts';
import { InRoom, Room } from '../../components/room.ts';
import { Transform } from '../../components/transform.ts';
import { ArrivalPoint, Switch, Trigger, Wire } from '../../components/wiring.ts';
import type { ComponentType } from '../../engine/ecs/component.ts';
import type { Entity, EntityHandle } from '../../engine/ecs/entity.ts';
import type { Values } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';
import { claimableNodes, isPlaced } from '../../systems/levels/node-of.ts';
import { sceneOf } from '../../systems/levels/placing/place-models.ts';
import { readExtras } from '../../systems/levels/placing/read-extras.ts';
import type { Entry, EntryId, ListedNode } from './document/entry.ts';
import { lineOf } from './document/json-text.ts';
import { componentsOf, type Declarations, declarationsOf } from './edits/declarations.ts';
import { tidy } from './edits/pose.ts';
import { redirectedText } from './edits/references.ts';

/** A node with none of these is scenery, and is selected and moved with its model. */
const LISTED: readonly ComponentType[] = [Room, Aperture, Trigger, Switch, Wire, ArrivalPoint];
/** A node with any of these is cut loose from its parent as it is placed. */
const LOOSE: readonly ComponentType[] = [Room, Traveler, InRoom];
/** Ids count down from here, clear of the entries' and of -1, which stands for none. */
const FIRST_ID = -2;

/** Finds the rooms, apertures and wiring among the nodes of a level's models, and says which entity each is. */
export class ModelNodes {
  /** Nothing while there are none. */
  readonly listed: Signal<readonly ListedNode[] | undefined> = signal(undefined);
  readonly #world: World;
  readonly #ids = new Map<string, EntryId>();
  readonly #handles = new Map<EntryId, EntityHandle>();

  constructor(world: World) {
    this.#world = world;
  }

  entityOf(id: EntryId): Entity | undefined {
    return this.#handles.get(id)?.entity ?? undefined;
  }

  /** `model` is the entry of what the entity is a part of. */
  idOf(model: EntryId, entity: Entity): EntryId | undefined {
    const id = this.#world.has(entity, ModelNode) ? this.#ids.get(`${model}/${this.#world.get(entity, ModelNode).key}`) : undefined;
    return id !== undefined && this.entityOf(id) === entity ? id : undefined;
  }

  /** A level can speak only of the nodes of a model that has a name. */
  list(entries: readonly Entry[], entityOf: (id: EntryId) => Entity | undefined): void {
    const declared = declarationsOf(this.#world);
    this.#handles.clear();
    const nodes = entries.flatMap((entry) => {
      const model = entry.json.Model !== undefined && entry.key !== undefined && entityOf(entry.id);
      return model && this.#world.has(model, Placement) && isPlaced(this.#world, model) ? this.#nodesIn(declared, entry, model) : [];
    });
    if (JSON.stringify(nodes) !== JSON.stringify(this.listed.peek() ?? [])) this.listed.value = nodes;
  }

  #nodesIn(declared: Declarations, { id: model, key: modelName }: Entry, placed: Entity): ListedNode[] {
    const world = this.#world;
    const [keys, entities] = [world.get(placed, Placement).nodes, claimableNodes(world, placed)];
    const inLevel = (name: string): string => (keys.includes(name.normalize()) ? `${modelName}/${name}` : name);
    const holders: EntryId[] = [];
    return (sceneOf(world, placed)?.nodes ?? []).flatMap(({ parent, extras }, place) => {
      const [key, entity, holder] = [keys[place], entities.get(keys[place]), holders[parent ?? -1] ?? model];
      holders[place] = holder;
      if (!entity || !LISTED.some((type) => world.has(entity, type))) return [];
      const json = readExtras(extras, declared, () => {});
      const isLoose = LOOSE.some((type) => componentsOf(declared, json).has(type));
      const ChildOf = isLoose ? undefined : parent === undefined ? modelName : inLevel(keys[parent]);
      const written = JSON.parse(redirectedText(declared, { json, text: lineOf(json) }, inLevel));
      holders[place] = this.#enrol(`${model}/${key}`, entity);
      return { id: holders[place], model, holder, key, given: { ChildOf, ...written, Transform: poseInFile(world, entity) } };
    });
  }

  #enrol(identity: string, entity: Entity): EntryId {
    const id = this.#ids.get(identity) ?? FIRST_ID - this.#ids.size;
    this.#ids.set(identity, id);
    this.#handles.set(id, this.#world.handle(entity));
    return id;
  }
}

/** Less the fields that are at their defaults, and those that the level has amended. */
function poseInFile(world: World, node: Entity): Values {
  const { components, amended } = world.get(node, AsPlaced);
  const placed = Object.entries(components?.get(Transform) ?? {}).map(([key, lanes]) => [key, (lanes as number[]).map(tidy)] as const);
  const defaults: Values = Transform.defaults;
  return Object.fromEntries(placed.filter(([key, lanes]) => !amended?.get(Transform)?.[key] && `${lanes}` !== `${defaults[key]}`));
}
