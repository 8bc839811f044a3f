import { Collider } from '../../components/physics.ts';
import { Aperture } from '../../components/portal.ts';
import { PartOf } from '../../components/room.ts';
import { ChildOf, Transform } from '../../components/transform.ts';
import { derived } from '../../engine/ecs/component.ts';
import { Dormant } from '../../engine/ecs/dormant.ts';
import { type Entity, NO_ENTITY } from '../../engine/ecs/entity.ts';
import { evenDormant, query } from '../../engine/ecs/query.ts';
import type { World } from '../../engine/ecs/world.ts';
import { Residences } from './residences.ts';
import { Graph } from './room-graph.ts';

/** On the collider that fills an aperture whose room is not ready. A doorway may have nothing behind it to fall on. */
const Veil = derived('Veil', {});
const Veils = query(Veil, evenDormant);

/** Of the aperture's width. */
const THICKNESS = 0.02;

export function hangVeils(world: World): void {
  const hung = new Map(Array.from(world.query(Veils), (veil) => [world.target(veil, PartOf), veil]));
  for (const aperture of waitingApertures(world)) {
    const { width, height } = world.get(aperture, Aperture);
    const depth = THICKNESS * width;
    const veil = hung.get(aperture) ?? world.spawn(Veil, PartOf(aperture), ChildOf(aperture));
    const size = [width, height, depth] as const;
    hung.delete(aperture);
    if (world.has(veil, Collider) && world.get(veil, Collider).size.join() === size.join()) continue;
    world.add(veil, Transform({ position: [0, 0, -depth / 2] }), Collider({ shape: 'box', size, density: 1e-6 }));
  }
  for (const veil of hung.values()) world.despawn(veil);
}

function waitingApertures(world: World): Set<Entity> {
  const rooms = [NO_ENTITY, ...Array.from(world.resource(Residences).busy, ({ room }) => room)];
  const ways = rooms.flatMap((room) => world.resource(Graph).ways.get(room) ?? []);
  const isShut = (end: Entity): boolean => world.has(end, Aperture) && !world.get(end, Aperture).open;
  const isAwake = (end: Entity): boolean => world.has(end, Aperture) && !world.has(end, Dormant);
  const waiting = ways.filter(({ entry, exit }) => isAwake(entry) && world.has(exit, Dormant) && !isShut(entry) && !isShut(exit));
  return new Set(waiting.map(({ entry }) => entry));
}
