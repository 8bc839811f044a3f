import { ChildOf, Collider, type Color, component, type Entity, field, Material, Mesh, query, Transform, type World } from 'transom-engine';

/** White tiles that take a portal. It lies on a wall or floor, and faces +Z. */
export const Panel = component('gun:Panel', { width: field.number(2, { above: 0 }), height: field.number(2, { above: 0 }) });

/** On the collider of a panel. */
export const TakesPortals = component('gun:TakesPortals');

/** It stands proud of the wall, so a portal that would overhang its edge does not fit. */
const THICKNESS = 0.1;
const TILE_THICKNESS = 0.005;
const GROUT = 0.03;
const Panels = query(Panel);

export function buildPanels(world: World): void {
  for (const panel of world.query(Panels)) {
    const { width, height } = world.get(panel, Panel);
    const slab = Collider({ shape: 'box', size: [width, height, THICKNESS] });
    world.spawn(ChildOf(panel), Transform({ position: [0, 0, THICKNESS / 2] }), slab, TakesPortals);
    const depth = THICKNESS - TILE_THICKNESS;
    const grout = [Mesh({ size: [width, height, depth] }), Material({ color: '#788088' })];
    world.spawn(ChildOf(panel), Transform({ position: [0, 0, depth / 2] }), ...grout);
    const face = world.spawn(ChildOf(panel), Transform({ position: [0, 0, depth] }));
    tile(world, face, { width, height, side: 1, shades: ['#e8ecec', '#dce2e4', '#e2e6e4'] });
  }
}

interface Tiling {
  readonly width: number;
  readonly height: number;
  /** Of one tile, roughly. */
  readonly side: number;
  readonly shades: readonly Color[];
}

/** Covers a rectangle of the parent's XY plane with tiles, which are only for show. */
export function tile(world: World, parent: Entity, { width, height, side, shades }: Tiling): void {
  const [columns, rows] = [Math.ceil(width / side), Math.ceil(height / side)];
  const mesh = Mesh({ size: [width / columns - GROUT, height / rows - GROUT, TILE_THICKNESS] });
  for (let column = 0; column < columns; column++) {
    for (let row = 0; row < rows; row++) {
      const position = [((column + 0.5) / columns - 0.5) * width, ((row + 0.5) / rows - 0.5) * height, TILE_THICKNESS / 2] as const;
      const color = shades[((column * column + row * 5 + column * row) % 7) % shades.length];
      world.spawn(ChildOf(parent), Transform({ position }), mesh, Material({ color, roughness: 0.55 }));
    }
  }
}
