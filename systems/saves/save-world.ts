import { Time } from '../../engine/app/time.ts';
import type { Values } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';
import { TransomError } from '../../engine/error.ts';
import { LEVEL_FORMAT } from '../levels/format.ts';
import { LEVEL_LIMITS } from '../levels/limits.ts';
import { Keys } from './keys.ts';
import { SaveWriter } from './save-writer.ts';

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
  const writer = new SaveWriter(world, keys, base);
  const entities = Array.from(keys.byEntity.keys(), (entity) => writer.entity(entity));
  const nodes = [...keys.byEntity.keys()].flatMap((entity) => writer.nodes(entity));
  const assets = writer.assets();
  return {
    format: LEVEL_FORMAT,
    save: true,
    entities,
    ...(nodes.length > 0 && { nodes: Object.fromEntries(nodes) }),
    resources: writer.resources(),
    ...(Object.keys(assets).length > 0 && { assets }),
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
