// Things move only in a room that is in sight, so the rest of the gallery costs nothing.
import { Animator, component, type Entity, FirstPerson, query, roomOf, ViewTree, type World } from 'transom-engine';

/** On an `Animator` that plays while it is watched. */
export const Performer = component('gallery:Performer');

const Performers = query(Performer);
const Onlookers = query(FirstPerson);

export function isWatched(world: World, entity: Entity): boolean {
  const room = roomOf(world, entity);
  for (const onlooker of world.query(Onlookers).entities) if (roomOf(world, onlooker) === room) return true;
  for (const view of world.resource(ViewTree).views) if (view.room === room) return true;
  return false;
}

export function cuePerformers(world: World): void {
  for (const performer of world.query(Performers).entities) {
    const speed = Number(isWatched(world, performer));
    if (speed !== world.columns(Animator).speed[performer]) world.set(performer, Animator, { speed });
  }
}
