import type * as R from '@dimforge/rapier3d-compat';
import type { Similarity } from '../../../engine/math/similarity.ts';
import { poseAt } from '../box.ts';
import type { Copy } from '../copy.ts';
import { mapForm } from '../form.ts';
import { samePose } from '../poses.ts';
import { xyz, xyzw } from '../rapier.ts';
import type { Tag } from '../tag.ts';
import type { Piece } from './piece.ts';

const NOTHING: readonly Piece[] = [];

/** A body's stitched scenery, as colliders round one of its copies. */
export class PlacedScenery {
  readonly #copy: Copy;
  #pieces = NOTHING;
  #placed: { readonly tag: Tag; readonly mover?: R.RigidBody }[] = [];

  constructor(copy: Copy) {
    this.#copy = copy;
  }

  show(pieces: readonly Piece[] = NOTHING): void {
    if (pieces === this.#pieces) return;
    for (const { tag, mover } of this.#placed) this.#copy.space.remove([tag], mover);
    this.#pieces = pieces;
    this.#placed = pieces.map((piece) => this.#place(piece));
  }

  clear(): void {
    this.show(NOTHING);
  }

  /** A piece moves if its solid does, or if any aperture between its sheet and the copy's does. */
  #place({ solid, sheet, form }: Piece): { tag: Tag; mover?: R.RigidBody } {
    const { space, sheet: own } = this.#copy;
    const inItsRoom = sheet.start.times(form.pose);
    const start = own.start.times(form.pose);
    const end = own.end.times(sheet.end.inverse()).times(solid.motion?.times(inItsRoom) ?? inItsRoom);
    const part = { ...solid.part, form: mapForm(own.start, form) };
    if (samePose(start, end)) return { tag: space.add(part, solid.name, { privateTo: this.#copy }) };
    const frame = poseAt(start.position, start.rotation);
    const mover = this.#addMover(frame, end);
    return { mover, tag: space.add({ ...part, form: mapForm(frame.inverse(), part.form) }, solid.name, { privateTo: this.#copy }, mover) };
  }

  #addMover(from: Similarity, to: Similarity): R.RigidBody {
    const { space } = this.#copy;
    const mover = space.addBody(space.rapier.RigidBodyType.KinematicPositionBased, from);
    mover.setNextKinematicTranslation(xyz(to.position));
    mover.setNextKinematicRotation(xyzw(to.rotation));
    return mover;
  }
}
