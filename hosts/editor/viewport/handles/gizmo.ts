import { vec3d } from 'wgpu-matrix';
import { Aperture } from '../../../../components/portal.ts';
import { Room } from '../../../../components/room.ts';
import { Transform } from '../../../../components/transform.ts';
import type { Entity } from '../../../../engine/ecs/entity.ts';
import type { World } from '../../../../engine/ecs/world.ts';
import { heightAbove } from '../../../../engine/math/plane.ts';
import { Similarity, takeAim } from '../../../../engine/math/similarity.ts';
import { vector3 } from '../../../../engine/math/vector.ts';
import { UNIT_AXES } from '../../../../systems/physics/box.ts';
import { Plan } from '../../../../systems/portals/plan.ts';
import type { PlannedView } from '../../../../systems/portals/planned-view.ts';
import { familyOf } from '../../../../systems/transform/hierarchy.ts';
import type { EntryId } from '../../document/entry.ts';
import type { Editor } from '../../editor.ts';
import { outermost } from '../../edits/family.ts';
import type { Axes, Tool } from '../options.ts';
import { drawnMatrix, drawnOrigin, drawnRoom } from '../picking/hit-meshes.ts';
import { least } from '../picking/pick.ts';
import { pathOf, Sight } from '../picking/sight.ts';
import { FLUSH } from '../picking/trace.ts';

export interface Member {
  readonly id: EntryId;
  readonly entity: Entity;
}

/** The selection as a tool takes hold of it. Points and directions are in its room, whichever room the camera is in. */
export interface Gizmo {
  readonly tool: Tool;
  /** The last leads: it gives the local axes, and it is what snaps. */
  readonly members: readonly Member[];
  readonly sight: Sight;
  readonly pivot: Float64Array;
  readonly axes: readonly Float64Array[];
  /** Whether those are the room's, so that its grid means something along them. */
  readonly isOnGrid: boolean;
  readonly scalesEvenly: boolean;
}

/**
 * Nothing if no selected thing can be moved, or if its room is not in sight. A room cannot, since what is in it would stay behind.
 * Of several views that show it, that with the `path` is preferred, and then that with the fewest portals.
 */
export function gizmoOf(editor: Editor, tool: Tool, axes: Axes, path: string): Gizmo | undefined {
  const { world } = editor;
  const movable = movableOf(editor);
  const leader = movable.at(-1)?.entity;
  if (!leader) return undefined;
  const room = drawnRoom(world, leader);
  const members = movable.filter(({ entity }) => drawnRoom(world, entity) === room);
  const origins = members.map(({ entity }) => drawnOrigin(world, entity));
  const pivot = origins.reduce((mean, origin) => vec3d.addScaled(mean, origin, 1 / origins.length), vector3());
  const showing = world.resource(Plan).views.filter((view) => view.room === room && shows(view, pivot, pathOf(view) === path));
  const view = least(showing, (one) => (pathOf(one) === path ? -1 : one.depth));
  if (!view) return undefined;
  const isOnGrid = axes === 'world' && tool !== 'scale';
  const frame = isOnGrid ? new Similarity() : takeAim(drawnMatrix(world, leader), new Similarity());
  const scalesEvenly = members.length > 1 || holdsAperture(world, leader);
  return {
    tool,
    members,
    sight: new Sight(world, view),
    pivot,
    axes: UNIT_AXES.map((axis) => frame.direction(axis)),
    isOnGrid,
    scalesEvenly,
  };
}

function movableOf({ world, live, selection, document }: Editor): Member[] {
  const members = selection.peek().flatMap((id) => {
    const entity = live.entityOf(id);
    return entity && world.has(entity, Transform) && !world.has(entity, Room) ? { id, entity } : [];
  });
  const ids = members.map(({ id }) => id);
  const carriers = new Set(outermost(document.peek(), ids));
  return members.filter(({ id }) => carriers.has(id));
}

/** A thing may be picked by a corner that shows through an aperture, while its origin does not. */
function shows({ eye, volume, exitPlane, lens }: PlannedView, point: Float64Array, wasPickedThere: boolean): boolean {
  const seen = eye.localPoint(point);
  if (-seen[2] < 10 * lens.near) return false;
  return heightAbove(exitPlane, seen) > FLUSH && (wasPickedThere || volume.every((plane) => heightAbove(plane, point) > 0));
}

function holdsAperture(world: World, entity: Entity): boolean {
  return familyOf(world, entity).some((member) => world.has(member, Aperture));
}
