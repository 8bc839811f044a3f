import type { ComponentType } from '../ecs/component.ts';
import { resource } from '../ecs/resource.ts';
import type { World } from '../ecs/world.ts';
import { TransomError } from '../error.ts';

/** A game's own components, by the names that levels use for them. */
export const Registry = resource('Registry', () => new Map<string, ComponentType>());

export const NAMESPACED = /^[^\s:]+:\S+$/;

export function register(world: World, type: ComponentType): void {
  const registry = world.resource(Registry);
  if (!NAMESPACED.test(type.name)) {
    const message = `The component name "${type.name}" has no namespace, and plain names are kept for the engine.`;
    throw new TransomError({ code: 'plain-component-name', message, fix: `Name it like "mygame:${type.name}".` });
  }
  if ((registry.get(type.name) ?? type) !== type) {
    const message = `Two different components are named "${type.name}".`;
    throw new TransomError({ code: 'duplicate-component', message, fix: 'Declare it once, or rename one of them.' });
  }
  registry.set(type.name, type);
}
