// A model's file may be exported again while its world is unloaded, and then lack nodes that were saved.
import { Model } from '../../../components/model.ts';
import { Warn } from '../../../engine/app/warnings.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { Values } from '../../../engine/ecs/schema.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { quote } from '../../../engine/suggest.ts';
import { claimableNodes } from '../../levels/node-of.ts';
import { type EntityRow, ROW, type SavedWorld } from './saved-world.ts';

type Rows = SavedWorld['rows'];

/** Leaves out what was saved of such a node, or of one that had gone into such a room. `entities` are the level's, freshly opened. */
export function withoutLostNodes(world: World, entities: readonly Entity[], rows: Rows): Rows {
  const saved = [...rows].filter(([key]) => key.startsWith(ROW.entity)).map(([key, row]) => [key, JSON.parse(row) as EntityRow] as const);
  const models = new Map(saved.map(([key, { place }]) => [key.slice(ROW.entity.length), entities[place ?? -1]]));
  const isLost = (key: unknown): boolean => {
    const [, owner, path] = (typeof key === 'string' && /^([^/]+)\/(.+)$/s.exec(key)) || [];
    const model = models.get(owner as string);
    return model !== undefined && !hasNode(world, model, path as string);
  };
  const kept = new Map(rows);
  for (const [key, row] of saved) {
    const nodes = Object.entries(row.nodes ?? {});
    const lost = nodes.filter(([node, values]) => isLost(node) || isLost((values as Values | null)?.InRoom));
    if (lost.length === 0) continue;
    kept.set(key, JSON.stringify({ ...row, nodes: Object.fromEntries(nodes.filter((node) => !lost.includes(node))) }));
    const message = `A model's file has changed, so what was saved of ${quote(lost.map(([node]) => node))} is dropped.`;
    world.resource(Warn)({ code: 'lost-nodes', message, fix: 'To keep their state, keep the names of nodes and rooms.' });
  }
  return kept;
}

/** `path` may lead on into a model that a node places. */
function hasNode(world: World, model: Entity, path: string): boolean {
  const leadsOn = (key: string, node: Entity): boolean =>
    path.startsWith(`${key}/`) && world.has(node, Model) && hasNode(world, node, path.slice(key.length + 1));
  return [...claimableNodes(world, model)].some(([key, node]) => key === path || leadsOn(key, node));
}
