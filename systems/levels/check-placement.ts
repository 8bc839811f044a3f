import { mat4d } from 'wgpu-matrix';
import { Aperture, Traveler } from '../../components/portal.ts';
import { InRoom, Room } from '../../components/room.ts';
import { ChildOf, Transform } from '../../components/transform.ts';
import { InEveryRoom } from '../../components/visibility.ts';
import { composeMatrix, isSimilarity, MATRIX_LANES } from '../../engine/math/matrix.ts';
import { quote } from '../../engine/suggest.ts';
import type { Draft } from './draft.ts';
import type { Findings } from './findings.ts';

/** `null` where it cannot be known, because of an error that is reported elsewhere. */
export type Matrices = Map<Draft, Float64Array | null>;

/** Checks that each entity's room, parent and scale suit what it is. */
export function checkPlacement(drafts: readonly Draft[], findings: Findings): void {
  const matrices: Matrices = new Map();
  for (const draft of drafts) {
    checkRoom(draft, findings);
    if (draft.has(Aperture)) checkApertureScale(draft, matrices, findings);
    if (draft.has(Traveler) && draft.has(ChildOf)) {
      const message = 'An entity with a parent crosses only along with that parent.';
      findings.warn(draft.finding('traveler-has-parent', 'Traveler', message, 'Move Traveler to its topmost ancestor, or remove ChildOf.'));
    }
    if (draft.has(Room) && draft.has(ChildOf)) {
      const message = "A room is not inside another, so its own mesh, Interior and children would be in its parent's room.";
      findings.warn(draft.finding('room-has-parent', 'ChildOf', message, 'Remove ChildOf.'));
    }
    if (draft.has(Aperture) && draft.has(InEveryRoom)) {
      const message = 'An aperture is in one room, whatever InEveryRoom says.';
      findings.warn(draft.finding('aperture-in-every-room', 'InEveryRoom', message, 'Remove it, and give each room its own aperture.'));
    }
  }
}

function checkRoom(draft: Draft, findings: Findings): void {
  const room = draft.target(InRoom);
  if (!room) return;
  if (!room.has(Room)) {
    findings.error(draft.finding('not-a-room', 'InRoom', `${room.label} has no Room.`, 'Name a room or, for a parent, write ChildOf.'));
  } else if (draft.has(ChildOf) || draft.has(Room)) {
    const message = draft.has(ChildOf) ? "An entity with a parent is in its parent's room." : 'A room is not inside another.';
    findings.warn(draft.finding('ignored-room', 'InRoom', message, 'Remove InRoom.'));
  }
}

function checkApertureScale(draft: Draft, matrices: Matrices, findings: Findings): void {
  const matrix = worldMatrix(draft, matrices);
  const scale = draft.get(Transform)?.scale;
  if (!matrix || !scale) return;
  const parent = draft.target(ChildOf);
  // Two negative scales make a half turn, which a matrix cannot tell from a rotation.
  if (isSimilarity(matrix) && (parent || scale.every((lane) => lane > 0))) return;
  const inherited = parent ? `, times the scale that it inherits from ${parent.label},` : '';
  const message = `An aperture's scale must be uniform and positive, and ${quote(scale)}${inherited} is not.`;
  findings.error(draft.finding('aperture-scale', 'Transform.scale', message, 'Scale all axes alike, and shape it with width and height.'));
}

/** Works down from the nearest ancestor that is known. Each is `null` on the way up, so a cycle ends the climb. */
export function worldMatrix(draft: Draft, matrices: Matrices): Float64Array | null {
  const climbed: Draft[] = [];
  let top: Draft | undefined = draft;
  for (; top && !matrices.has(top); top = top.target(ChildOf)) {
    matrices.set(top, null);
    climbed.push(top);
  }
  let matrix = top ? (matrices.get(top) ?? null) : mat4d.identity();
  for (const below of climbed.reverse()) {
    const local = localMatrix(below);
    matrix = matrix && local && mat4d.multiply(matrix, local, local);
    matrices.set(below, matrix);
  }
  return matrix;
}

function localMatrix(draft: Draft): Float64Array | null {
  if (draft.isFaulty(Transform) || draft.isFaulty(ChildOf)) return null;
  const { position, rotation, scale } = draft.get(Transform) ?? Transform.defaults;
  return composeMatrix(new Float64Array(position), new Float64Array(rotation), new Float64Array(scale), new Float64Array(MATRIX_LANES));
}
