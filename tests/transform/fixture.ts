import { App, DrawnTransform, GlobalTransform } from 'transom-engine';
import { expect } from 'vitest';
import { shapePlugin } from '../../systems/shapes/plugin.ts';
import { transformPlugin } from '../../systems/transform/plugin.ts';

export async function transformApp(...plugins) {
  const app = await new App({ maxEntities: 128 }).addPlugins(transformPlugin, shapePlugin, plugins);
  const { world } = app;
  const origin = (type) => (entity) => world.get(entity, type).matrix.slice(12, 15);
  return { app, world, simulatedAt: origin(GlobalTransform), drawnAt: origin(DrawnTransform) };
}

/** Matches a list of numbers that differs from this one only by rounding. */
export const near = (numbers) => [...numbers].map((number) => expect.closeTo(number, 9));
