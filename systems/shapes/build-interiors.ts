import { Material } from '../../components/material.ts';
import { Mesh } from '../../components/mesh.ts';
import { Collider } from '../../components/physics.ts';
import { Interior, PartOf } from '../../components/room.ts';
import { ChildOf, Transform } from '../../components/transform.ts';
import { derived } from '../../engine/ecs/component.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { Color, Vec3 } from '../../engine/ecs/fields.ts';
import { changed, query } from '../../engine/ecs/query.ts';
import type { ValuesOf } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';

/** How many entities one `Interior` can add to a world. */
export const SLABS_IN_AN_INTERIOR = 6;

type Slab = readonly [color: Color | null, position: Vec3, size: Vec3];

const IsSlab = derived('Slab', {});

const Redesigned = query(Interior, changed(Interior));

export function buildInteriors(world: World): void {
  for (const entity of world.removed(Interior)) if (!world.has(entity, Interior)) demolish(world, slabsIn(world, entity));
  for (const entity of world.query(Redesigned).entities) if (world.has(entity, Interior)) rebuild(world, entity);
}

/** Slabs stay the same entities, so that whatever a game has hung on one stays too. */
function rebuild(world: World, entity: Entity): void {
  const spare = slabsIn(world, entity);
  for (const [color, position, size] of slabsOf(world.get(entity, Interior))) {
    if (!color) continue;
    const slab = spare.shift() ?? world.spawn(PartOf(entity), ChildOf(entity), IsSlab, Collider);
    world.add(slab, Transform({ position }), Mesh({ size }), Material({ color }));
  }
  demolish(world, spare);
}

function slabsIn(world: World, interior: Entity): Entity[] {
  return [...world.sources(interior, PartOf)].filter((part) => world.has(part, IsSlab));
}

function demolish(world: World, slabs: readonly Entity[]): void {
  for (const slab of slabs) world.despawn(slab);
}

/** The floor and ceiling run on under the walls, so a doorway has a sill. No two slabs overlap. */
function slabsOf({ size: [x, y, z], thickness, floor, walls, ceiling }: ValuesOf<typeof Interior.fields>): Slab[] {
  const half = thickness / 2;
  const lid: Vec3 = [x + 2 * thickness, thickness, z + 2 * thickness];
  const end: Vec3 = [x + 2 * thickness, y, thickness];
  const side: Vec3 = [thickness, y, z];
  return [
    [floor, [0, -half, 0], lid],
    [ceiling, [0, y + half, 0], lid],
    [walls, [0, y / 2, -z / 2 - half], end],
    [walls, [0, y / 2, z / 2 + half], end],
    [walls, [-x / 2 - half, y / 2, 0], side],
    [walls, [x / 2 + half, y / 2, 0], side],
  ];
}
