import type { ComponentType } from '../ecs/component.ts';
import { holds, isReference } from '../ecs/map-leaves.ts';
import { resource, type Settings } from '../ecs/resource.ts';
import type { World } from '../ecs/world.ts';
import { TransomError } from '../error.ts';

/** A game's own components and settings, by the names that levels use for them. */
export const Registry = resource('Registry', () => new Map<string, ComponentType | Settings>());

export const NAMESPACED = /^[^\s:]+:\S+$/;

export function register(world: World, type: ComponentType | Settings): void {
  const registry = world.resource(Registry);
  if (!NAMESPACED.test(type.name)) {
    const message = `The name "${type.name}" has no namespace, and plain names are kept for the engine.`;
    throw new TransomError({ code: 'plain-component-name', message, fix: `Name it like "mygame:${type.name}".` });
  }
  if ((registry.get(type.name) ?? type) !== type) {
    const message = `Two different components or settings are named "${type.name}".`;
    throw new TransomError({ code: 'duplicate-component', message, fix: 'Declare it once, or rename one of them.' });
  }
  if (type.kind === 'settings' && Object.values(type.fields).some((field) => holds(field, isReference))) {
    const message = `"${type.name}" has an entity or asset field, and only a component keeps one of those true.`;
    throw new TransomError({ code: 'reference-in-settings', message, fix: 'Move that field to a component.' });
  }
  registry.set(type.name, type);
}
