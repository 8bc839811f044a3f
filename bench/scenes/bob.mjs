import { Time, Transform } from 'transom-engine';

/** A system that moves these entities a little up and down. */
export function bob(entities) {
  return (world) => {
    const { position } = world.columns(Transform);
    const rise = 0.002 * Math.cos(world.resource(Time).elapsed);
    for (const entity of entities) {
      position[entity * 3 + 1] += rise;
      world.markChanged(entity, Transform);
    }
  };
}
