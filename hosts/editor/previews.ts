import { Transform } from '../../components/transform.ts';
import type { Component } from '../../engine/ecs/component.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { Values } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';
import { teleport } from '../../systems/transform/teleport.ts';

/** What a drag shows before it is let go. It is written straight to the world, which costs nothing like a revision. */
export class Previews {
  /** Counts what has been shown and taken back, for whatever must draw again then. */
  writes = 0;
  readonly #world: World;
  readonly #restorers = new Map<string, () => void>();

  constructor(world: World) {
    this.#world = world;
  }

  /** Throws, as `world.set` does, if the values are not valid. */
  show(entity: Entity, type: Component, values: Values): void {
    const world = this.#world;
    const [handle, former] = [world.handle(entity), world.get(entity, type)];
    this.#write(entity, type, values);
    for (const key of Object.keys(values)) {
      const restore = (): void => {
        if (handle.entity && world.has(entity, type)) this.#write(entity, type, { [key]: former[key] });
      };
      const id = `${entity} ${type.name} ${key}`;
      if (!this.#restorers.has(id)) this.#restorers.set(id, restore);
    }
  }

  /** An edit does this itself as it lands. Call it for a drag that is given up. */
  takeBack(): void {
    for (const restore of this.#restorers.values()) restore();
    this.#restorers.clear();
  }

  #write(entity: Entity, type: Component, values: Values): void {
    this.writes++;
    if (type.name === Transform.name) teleport(this.#world, entity, values);
    else this.#world.set(entity, type, values);
  }
}
