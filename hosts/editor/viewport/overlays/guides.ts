import { mat4d, vec3d } from 'wgpu-matrix';
import { PortalLink } from '../../../../components/portal.ts';
import { Transform } from '../../../../components/transform.ts';
import { ArrivalPoint, Gateway, Trigger, Wire } from '../../../../components/wiring.ts';
import type { Entity } from '../../../../engine/ecs/entity.ts';
import type { Color } from '../../../../engine/ecs/fields.ts';
import { query } from '../../../../engine/ecs/query.ts';
import type { World } from '../../../../engine/ecs/world.ts';
import { Z_AXIS } from '../../../../engine/math/matrix.ts';
import { Similarity, takeAim } from '../../../../engine/math/similarity.ts';
import { drawnMatrix, drawnOrigin, drawnRoom } from '../picking/hit-meshes.ts';
import { FIGURES, type Figure } from './figures.ts';
import { boxed } from './sketch.ts';

/** Lines that show a piece of wiring. A click on them selects its entity. */
export interface Guide {
  readonly entity: Entity;
  readonly room: Entity | null;
  readonly figure: Figure;
  readonly matrix: Float64Array;
  readonly color: Color;
}

export const GUIDE_COLORS = { trigger: '#e08bff', wire: '#ffc933', arrival: '#7ee787' } as const;

const Triggers = query(Trigger);
const Wires = query(Wire);
const Gateways = query(Gateway);
const Points = query(ArrivalPoint);

/** The box of each trigger, the way that each arrival point faces, and a line from each source to what it works. */
export function guidesOf(world: World): Guide[] {
  return [
    ...world.query(Triggers).entities.map((trigger) => boxOf(world, trigger)),
    ...world.query(Points).entities.map((point) => standOf(world, point)),
    ...world.query(Gateways).entities.flatMap((gateway) => lineOf(world, gateway, gateway, world.get(gateway, Gateway).to)),
    ...world.query(Wires).entities.flatMap((wire) => {
      const { source, target } = world.get(wire, Wire);
      return lineOf(world, wire, source ?? wire, target);
    }),
  ];
}

function boxOf(world: World, entity: Entity): Guide {
  const half = world.get(entity, Trigger).size.map((side) => side / 2);
  const matrix = boxed(drawnMatrix(world, entity), half);
  return { entity, room: drawnRoom(world, entity), figure: FIGURES.box, matrix, color: GUIDE_COLORS.trigger };
}

function standOf(world: World, entity: Entity): Guide {
  const matrix = takeAim(drawnMatrix(world, entity), new Similarity()).matrix();
  return { entity, room: drawnRoom(world, entity), figure: FIGURES.stand, matrix, color: GUIDE_COLORS.arrival };
}

/** No line joins two rooms, but a portal is worked as well from its other end. */
function lineOf(world: World, entity: Entity, source: Entity, target: Entity | null): Guide[] {
  if (!target || !world.has(source, Transform)) return [];
  const room = drawnRoom(world, source);
  const ends = [target, world.has(target, PortalLink) ? world.get(target, PortalLink).to : null, ...world.sources(target, PortalLink)];
  const end = ends.find((one) => one && world.has(one, Transform) && drawnRoom(world, one) === room);
  if (!end) return [];
  const from = drawnOrigin(world, source);
  const matrix = mat4d.translation(from);
  matrix.set(vec3d.subtract(drawnOrigin(world, end), from), Z_AXIS);
  return [{ entity, room, figure: FIGURES.dashes, matrix, color: GUIDE_COLORS.wire }];
}
