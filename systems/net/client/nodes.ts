// A client has every node of a model's file, in interest or not. Those that the server has not sent are dormant.
import { ModelNode, Placement } from '../../../components/model.ts';
import { Puppet } from '../../../components/net.ts';
import { PortalLink } from '../../../components/portal.ts';
import { InRoom, PartOf } from '../../../components/room.ts';
import { Dormant } from '../../../engine/ecs/dormant.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import { changed, query } from '../../../engine/ecs/query.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { claimNode, nodesOf } from '../../levels/node-of.ts';
import { relink } from './links.ts';
import type { Replicas } from './replicas.ts';

const Placed = query(changed(Placement));

/** Placing gives each node what the file says, so what the server has said is written over that. Run it as a system. */
export function dressPlacedNodes(world: World, replicas: Replicas): void {
  for (const model of world.query(Placed)) {
    for (const node of replicas.of(model) ? nodesOf(world, model) : []) {
      const replica = replicas.of(node);
      if (!replica) {
        setAside(world, node);
        continue;
      }
      if (!replica.isPredicted) world.add(node, Puppet);
      replicas.rewrite(replica);
      relink(world, replicas, replica);
    }
  }
}

/** The node, or what stands in for it until the file has come. One inside a node that has not come either is known by its path. */
export function claim(world: World, model: Entity, key: string): Entity {
  const outer = world.has(model, ModelNode) ? world.get(model, ModelNode) : undefined;
  return outer?.isAwaited ? claim(world, world.target(model, PartOf) as Entity, `${outer.key}/${key}`) : claimNode(world, model, key);
}

/** Out of its room, so that it outlasts that. */
export function setAside(world: World, node: Entity): void {
  world.remove(node, PortalLink, InRoom);
  for (const member of withParts(world, node)) world.add(member, Dormant);
}

export function wake(world: World, node: Entity): void {
  for (const member of withParts(world, node)) world.remove(member, Dormant);
}

/** Its pieces and slabs, but not the nodes of a model that it places in turn. */
function withParts(world: World, node: Entity): Entity[] {
  const isNode = (part: Entity): boolean => world.has(part, ModelNode) && world.get(part, ModelNode).key !== '';
  return [node, ...[...world.sources(node, PartOf)].filter((part) => !isNode(part))];
}
