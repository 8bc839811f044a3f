import { Unsaved } from '../../../components/level.ts';
import { PointLight, SpotLight } from '../../../components/light.ts';
import { Model } from '../../../components/model.ts';
import { LocalPlayer, Puppet } from '../../../components/net.ts';
import { Traveler } from '../../../components/portal.ts';
import { InRoom } from '../../../components/room.ts';
import { Transform } from '../../../components/transform.ts';
import type { ComponentType } from '../../../engine/ecs/component.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { Values } from '../../../engine/ecs/schema.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { levelSettings } from '../../levels/format.ts';
import { placeNow } from '../../levels/placing/place-models.ts';
import { PLACING } from '../../staging/rewrite.ts';
import { rootOf } from '../../transform/hierarchy.ts';
import { unpackMoves } from '../moves.ts';
import { PREDICTED_TYPES } from '../predicted-types.ts';
import type { EntityNews, NetId, Update } from '../protocol.ts';
import { relink } from './links.ts';
import { claim, setAside, wake } from './nodes.ts';
import { Replica } from './replica.ts';
import type { Replicas } from './replicas.ts';

/** A crossing changes these, in a traveler and its children. The client's own crossing does so for it, at the moment that it is drawn. */
export const CARRIED: readonly ComponentType[] = [InRoom, Traveler, PointLight, SpotLight];

/** Makes a client's world what an update says, all within one step. Moves have been made by then. */
export class Applier {
  /** By name, those that this client and its server both know. */
  types: ReadonlyMap<string, ComponentType> = new Map();
  readonly #world: World;
  readonly #replicas: Replicas;
  /** As they were last sent, so that a baseline does not undo what the player has chosen since. */
  readonly #settings = new Map<string, string>();

  constructor(world: World, replicas: Replicas) {
    this.#world = world;
    this.#replicas = replicas;
  }

  /** `isCrossing` says which travelers are on their way through a link. Returns the replicas that have jumped. */
  apply(update: Update, isCrossing: (traveler: Entity) => boolean): Replica[] {
    const replicas = this.#replicas;
    const news = new Map(update.entities.map((entity) => [entity.id, entity]));
    const gone = (update.isBaseline ? [...replicas.byId.keys()].filter((id) => !news.has(id)) : update.gone).flatMap(
      (id) => replicas.byId.get(id) ?? [],
    );
    for (const replica of gone) replicas.delete(replica);
    replicas.takeAssets(update.assets, update.isBaseline);
    const fresh = new Set<Replica>();
    for (const entity of update.entities) if (entity.isWhole) this.#admit(entity, news, update.own.bodies[0].id, fresh);
    for (const [id, pose] of unpackMoves(update.moves)) replicas.byId.get(id)?.hear(Transform, pose);
    const jumped = update.entities.flatMap((entity) => this.#hear(entity, fresh, isCrossing));
    for (const { id } of [...gone, ...fresh]) replicas.rewriteReferences(id, fresh);
    this.#relink(update, fresh);
    if (!update.isBaseline) this.#placeAgain(update.entities, fresh);
    for (const replica of gone) this.dismiss(replica);
    this.#configure(update.settings);
    return jumped;
  }

  /** Takes away the entity of a replica that has been deleted. */
  dismiss({ entity, node }: Replica): void {
    if (!entity) return;
    // One that is drawn a little behind, or ahead, may not have left the room yet.
    for (const lodger of [...this.#world.sources(entity, InRoom)]) {
      const replica = this.#replicas.of(lodger);
      if (replica) this.#replicas.place(replica);
      else if (this.#world.has(lodger, Puppet)) this.#world.remove(lodger, InRoom);
    }
    if (node) setAside(this.#world, entity);
    else this.#world.despawn(entity);
  }

  #admit(news: EntityNews, all: ReadonlyMap<NetId, EntityNews>, own: NetId, fresh: Set<Replica>): Entity | null {
    const [world, replicas] = [this.#world, this.#replicas];
    const former = replicas.byId.get(news.id);
    if (former?.entity) return former.entity;
    if (former) replicas.delete(former);
    const modelNews = news.node && all.get(news.node[0]);
    const model = news.node && (modelNews?.isWhole ? this.#admit(modelNews, all, own, fresh) : replicas.entityOf(news.node[0]));
    if (model === null) return null;
    const entity = model && news.node ? claim(world, model, news.node[1]) : world.spawn();
    if (model) wake(world, entity);
    // A client's own save, such as a worker's checkpoint, would bring back a second of everything.
    world.add(entity, news.id === own ? LocalPlayer : Puppet, Unsaved);
    const replica = new Replica(world, news, entity);
    replicas.add(replica);
    fresh.add(replica);
    return entity;
  }

  #hear(news: EntityNews, fresh: ReadonlySet<Replica>, isCrossing: (traveler: Entity) => boolean): Replica[] {
    const replica = this.#replicas.byId.get(news.id);
    if (!replica) return [];
    if (news.isWhole && replica.node) replica.told.clear();
    const changes = this.#changesIn(news, replica);
    for (const [type, values] of changes) {
      if (news.isWhole) replica.told.set(type, values);
      else replica.hear(type, values);
    }
    const hasJumped = changes.has(Transform) || (news.isWhole === true && PLACING.some((type) => changes.has(type)));
    const withheld = fresh.has(replica) ? [] : this.#withheld(replica, hasJumped, isCrossing);
    this.#replicas.write(replica, new Map([...changes].filter(([type]) => !withheld.includes(type))), news.isWhole && !replica.node);
    if (!hasJumped || replica.isPredicted) return [];
    this.#replicas.place(replica);
    return [replica];
  }

  /** Of news that is whole, only what differs from what the replica was told before, so a baseline rebuilds nothing needlessly. */
  #changesIn({ components, isWhole }: EntityNews, { told, node }: Replica): Map<ComponentType, Values | null> {
    const changes = new Map<ComponentType, Values | null>(isWhole && !node ? Array.from(told.keys(), (type) => [type, null]) : []);
    for (const [name, values] of Object.entries(components))
      if (this.types.has(name)) changes.set(this.types.get(name) as ComponentType, values);
    for (const [type, values] of isWhole ? changes : [])
      if (JSON.stringify(values) === JSON.stringify(told.get(type))) changes.delete(type);
    return changes;
  }

  #withheld({ entity, isPredicted }: Replica, hasJumped: boolean, isCrossing: (traveler: Entity) => boolean): readonly ComponentType[] {
    if (isPredicted) return PREDICTED_TYPES;
    return entity && !hasJumped && isCrossing(rootOf(this.#world, entity)) ? CARRIED : [];
  }

  /** Whole news of a node that is here already means that the server has placed its model afresh. */
  #placeAgain(entities: readonly EntityNews[], fresh: ReadonlySet<Replica>): void {
    const { byId } = this.#replicas;
    const models = entities.flatMap(({ id, node }) => (node && !fresh.has(byId.get(id) as Replica) ? node[0] : []));
    for (const id of new Set(models)) {
      const model = byId.get(id)?.ready;
      if (model && this.#world.has(model, Model)) placeNow(this.#world, model);
    }
  }

  #relink({ links, isBaseline }: Update, fresh: ReadonlySet<Replica>): void {
    const wanted = new Map(links);
    for (const { id, link } of isBaseline ? this.#replicas.byId.values() : fresh)
      if (!wanted.has(id) && (link || !isBaseline)) wanted.set(id, null);
    for (const [id, link] of wanted) {
      const replica = this.#replicas.byId.get(id);
      if (!replica) continue;
      replica.link = link;
      relink(this.#world, this.#replicas, replica);
    }
  }

  #configure(settings: Update['settings']): void {
    for (const [name, values] of Object.entries(settings)) {
      const type = levelSettings(this.#world).find((known) => known.name === name);
      if (type && this.#settings.get(name) !== JSON.stringify(values)) this.#world.configure(type, values);
      this.#settings.set(name, JSON.stringify(values));
    }
  }
}
