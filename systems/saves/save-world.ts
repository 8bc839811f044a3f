import { Unread } from '../../components/level.ts';
import { Model } from '../../components/model.ts';
import { Time } from '../../engine/app/time.ts';
import { differences } from '../../engine/ecs/differences.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { Values } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';
import { TransomError } from '../../engine/error.ts';
import { LEVEL_FORMAT } from '../levels/format.ts';
import { levelResources } from '../levels/level-resources.ts';
import { LEVEL_LIMITS } from '../levels/limits.ts';
import { Keys } from './keys.ts';
import { type ChangedNode, changedNodes } from './node-changes.ts';
import { SavedComponents } from './saved-components.ts';
import { Scribe } from './scribe.ts';

/** A level that holds a whole world. It is plain JSON. */
export interface Save {
  readonly format: number;
  readonly save: true;
  readonly entities: readonly Values[];
  readonly nodes?: Values;
  readonly resources: Values;
  readonly assets?: Values;
}

/** For `saveWorld`. */
export interface SaveOptions {
  /** The way from the folder that the save will be read in to the one that the App's paths are relative to. By default they are one. */
  readonly base?: string;
}

/** Writes the whole world as a level. Call it between fixed steps, and not from `FixedUpdate`. */
export function saveWorld(world: World, { base = '' }: SaveOptions = {}): Save {
  const keys = new Keys(world);
  requireSavable(world, keys.byEntity.size);
  const [saved, scribe] = [new SavedComponents(world, keys), new Scribe(world, keys, base)];
  const entities = Array.from(keys.byEntity.keys(), (entity) => writeEntity(entity, keys, saved, scribe));
  const nodes = [...keys.byEntity].flatMap(([model, key]) =>
    world.has(model, Model) ? changedNodes(world, model, saved).map((node) => [`${key}/${node.path}`, writeNode(node, scribe)]) : [],
  );
  const unread = world.resource(Unread);
  const resources = [...unread.resources, ...levelResources(world).map((type) => [type.name, type.read(world)])];
  const assets = [...unread.assets, ...Object.entries(scribe.assets)];
  return {
    format: LEVEL_FORMAT,
    save: true,
    entities,
    ...(nodes.length > 0 && { nodes: Object.fromEntries(nodes) }),
    resources: Object.fromEntries(resources),
    ...(assets.length > 0 && { assets: Object.fromEntries(assets) }),
  };
}

function requireSavable(world: World, count: number): void {
  if (world.resource(Time).inFixedStep) {
    const message = 'The world cannot be saved in the middle of a fixed step.';
    throw new TransomError({ code: 'save-in-step', message, fix: 'Save from Update, or outside a frame.' });
  }
  if (count <= LEVEL_LIMITS.entities) return;
  const message = `The world has ${count} entities to save, and a level holds at most ${LEVEL_LIMITS.entities}.`;
  throw new TransomError({ code: 'too-many-entities', message, fix: 'Give Unsaved to those that the game can make again.' });
}

function writeEntity(entity: Entity, keys: Keys, saved: SavedComponents, scribe: Scribe): Values {
  const json: Record<string, unknown> = keys.heading(entity);
  for (const [type, values] of saved.of(entity)) scribe.write(json, entity, type, differences(type.fields, type.defaults, values));
  return json;
}

function writeNode({ entity, changes }: ChangedNode, scribe: Scribe): Values | null {
  const json: Record<string, unknown> = {};
  for (const [type, values] of changes ?? []) {
    if (values) scribe.write(json, entity, type, values);
    else json[type.name] = null;
  }
  return changes && json;
}
