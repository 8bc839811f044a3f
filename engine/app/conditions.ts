import type { EventType } from '../ecs/event.ts';
import type { Query } from '../ecs/query.ts';
import type { Condition } from './system.ts';

/** Holds when such an event has been sent since the condition was last asked. */
export function onEvent<Payload>(type: EventType<Payload>): Condition {
  return (world) => world.read(type).length > 0;
}

/** Holds while the query matches at least one entity. */
export function anyMatch(query: Query): Condition {
  return (world) => world.query(query).length > 0;
}

/** Holds whenever the other does not. */
export function not(condition: Condition): Condition {
  return (world) => !condition(world);
}
