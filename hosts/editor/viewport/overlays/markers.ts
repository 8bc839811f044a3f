import { vec3d } from 'wgpu-matrix';
import { Camera } from '../../../../components/camera.ts';
import { FirstPerson } from '../../../../components/first-person.ts';
import { DirectionalLight, PointLight, SpotLight } from '../../../../components/light.ts';
import { Mesh } from '../../../../components/mesh.ts';
import { Collider } from '../../../../components/physics.ts';
import { Aperture } from '../../../../components/portal.ts';
import { PartOf, Room } from '../../../../components/room.ts';
import { ChildOf, DrawnTransform, Transform } from '../../../../components/transform.ts';
import { ArrivalPoint, Trigger } from '../../../../components/wiring.ts';
import type { Entity } from '../../../../engine/ecs/entity.ts';
import type { World } from '../../../../engine/ecs/world.ts';
import { Similarity, takeAim } from '../../../../engine/math/similarity.ts';
import { Plan } from '../../../../systems/portals/plan.ts';
import type { Editor } from '../../editor.ts';
import { drawnMatrix, drawnOrigin, drawnRoom } from '../picking/hit-meshes.ts';
import { FIGURES, GLYPHS } from './figures.ts';
import { GUIDE_COLORS } from './guides.ts';
import { boxed, type Pen, type Sketch } from './sketch.ts';

/** Stands for an entity that draws nothing, so that it can be seen and clicked. */
export interface Marker {
  readonly entity: Entity;
  readonly kind: keyof typeof GLYPHS;
}

/** Enough that one on a floor shows whole. */
export const GLYPH_LIFT = 0.06;

const COLORS = {
  light: '#ffdf6b',
  camera: '#b9d4ff',
  player: '#b9d4ff',
  sensor: GUIDE_COLORS.trigger,
  arrival: GUIDE_COLORS.arrival,
  other: '#e4e7ec',
} as const;
/** Goes under a glyph, so that it shows on a white wall too. */
const BADGE: Pen = { color: '#14161a', width: 25, opacity: 0.88, lift: GLYPH_LIFT, isGlyph: true };
/** Metres. */
const ARROW = 0.6;

export function markersOf({ world, live }: Editor): Marker[] {
  return [...live.shown.peek().entries, ...(live.nodes.listed.peek() ?? [])].flatMap(({ id }) => {
    const entity = live.entityOf(id);
    const kind = entity && world.has(entity, Transform) && kindOf(world, entity);
    return entity && kind ? { entity, kind } : [];
  });
}

export function sketchMarker(sketch: Sketch, world: World, { entity, kind }: Marker, emphasis?: Pen): void {
  const [room, matrix] = [drawnRoom(world, entity), drawnMatrix(world, entity)];
  if (!sketch.rooms.has(room)) return;
  const color = emphasis?.color ?? COLORS[kind];
  if ([Camera, SpotLight, DirectionalLight].some((type) => world.has(entity, type)) && !isAtEye(world, entity, ARROW)) {
    const aim = takeAim(drawnMatrix(world, entity), new Similarity()).matrix();
    sketch.add(room, FIGURES.arrow, boxed(aim, [ARROW, ARROW, -ARROW]), { color, width: 1.5 });
  }
  sketch.add(room, FIGURES.dot, matrix, BADGE);
  sketch.add(room, GLYPHS[kind], matrix, { color, width: 1.2, lift: GLYPH_LIFT, isGlyph: true });
}

/** The eye often is where a player or a camera is, and the lines of that would only cross the picture. */
export function isAtEye(world: World, entity: Entity, reach: number): boolean {
  const [view] = world.resource(Plan).roots;
  return view?.room === drawnRoom(world, entity) && vec3d.distance(view.eye.position, drawnOrigin(world, entity)) < reach * view.eye.scale;
}

function kindOf(world: World, entity: Entity): Marker['kind'] | undefined {
  const isHidden = world.columns(DrawnTransform).hidden[entity] === 1;
  const draws = !isHidden && (world.has(entity, Mesh) || world.sources(entity, PartOf).size > 0);
  if (draws || world.has(entity, Room) || world.has(entity, Aperture)) return undefined;
  if (world.has(entity, Camera)) return world.has(entity, FirstPerson) ? 'player' : 'camera';
  if ([PointLight, SpotLight, DirectionalLight].some((type) => world.has(entity, type))) return 'light';
  if (world.has(entity, ArrivalPoint)) return 'arrival';
  if (world.has(entity, Trigger) || (world.has(entity, Collider) && world.get(entity, Collider).sensor)) return 'sensor';
  // A level may have thousands of groups, whose markers would hide what they hold.
  return world.sources(entity, ChildOf).size > 0 ? undefined : 'other';
}
