import type { Polytope } from '../../../engine/math/polytope.ts';
import type { Form } from '../form.ts';
import type { Sheet } from '../sheets.ts';
import type { Solid } from '../solid.ts';

/** The solid that some scenery was made from, and the sheet that it is in. */
export interface Source {
  readonly solid: Solid;
  readonly sheet: Sheet;
}

/** Some or all of a solid, in the coordinates of a body's home room. */
export interface Piece extends Source {
  readonly form: Form;
}

/** A convex piece that is still being worked on. */
export interface Block extends Source {
  readonly polytope: Polytope;
}
