import { PortalLink } from '../../../../components/portal.ts';
import type { Entity } from '../../../../engine/ecs/entity.ts';
import type { Color } from '../../../../engine/ecs/fields.ts';
import type { World } from '../../../../engine/ecs/world.ts';
import type { Opening } from '../../../../systems/portals/opening.ts';
import type { Ghost } from '../errand.ts';
import { drawnMatrix } from '../picking/hit-meshes.ts';
import { FIGURES, HATCHES } from './figures.ts';
import { boxed, type Pen, type Sketch } from './sketch.ts';

export const APERTURE_COLORS = {
  open: '#1fc8ff',
  window: '#3ddc97',
  /** Only one-way links come out of it. */
  exit: '#8f9bff',
  unlinked: '#ff5fd2',
  closed: '#8b93a1',
  broken: '#ff4040',
} as const;

interface Drawn extends Pick<Ghost, 'room' | 'width' | 'height' | 'shape'> {
  readonly matrix: Float64Array;
  readonly isHatched: boolean;
}

/** Its state is its colour, an arrow shows its front, and one that cannot be seen through is hatched. */
export function sketchOpening(sketch: Sketch, world: World, opening: Opening, emphasis?: Pen): void {
  const { entity, halfWidth, halfHeight, isEllipse, drawn } = opening;
  const outline = { width: 2 * halfWidth, height: 2 * halfHeight, shape: isEllipse ? 'ellipse' : 'rectangle' } as const;
  const isHatched = !emphasis && !opening.exitAt('drawn');
  const pen = emphasis ?? { color: APERTURE_COLORS[stateOf(world, opening)], width: 2 };
  sketchOutline(sketch, { ...outline, room: drawn.room || null, matrix: drawnMatrix(world, entity), isHatched }, pen);
}

export function sketchGhost(sketch: Sketch, ghost: Ghost): void {
  const color: Color = ghost.overhangs ? APERTURE_COLORS.broken : APERTURE_COLORS.open;
  sketchOutline(sketch, { ...ghost, matrix: ghost.pose.matrix(), isHatched: true }, { color, width: 2.5 });
}

export function stateOf(world: World, opening: Opening): keyof typeof APERTURE_COLORS {
  const { entity, passage, blockage, isOpen, drawn } = opening;
  if (!drawn.isValid || blockage === 'mismatched') return 'broken';
  if (!isOpen || blockage === 'closed' || blockage === 'not-ready') return 'closed';
  if (!passage) return isExit(world, entity) ? 'exit' : 'unlinked';
  if (!opening.exitAt('drawn')) return 'broken';
  return passage.viewOnly ? 'window' : 'open';
}

function isExit(world: World, aperture: Entity): boolean {
  return world.sources(aperture, PortalLink).size > 0;
}

function sketchOutline(sketch: Sketch, { room, matrix, width, height, shape, isHatched }: Drawn, pen: Pen): void {
  const face = boxed(matrix, [width / 2, height / 2, 1]);
  const arrow = 0.4 * Math.min(width, height);
  if (isHatched) sketch.add(room, HATCHES[shape], face, { ...pen, width: 1.25, opacity: 0.55 });
  sketch.add(room, FIGURES[shape], face, pen);
  // From the sill, where it hides nothing and is not seen end on.
  sketch.add(room, FIGURES.arrow, boxed(matrix, [arrow, 0, arrow], [0, -height / 2, 0]), pen);
}
