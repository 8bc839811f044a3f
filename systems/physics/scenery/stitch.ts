import type { Ball } from '../../../engine/math/polytope.ts';
import { highestOf, lowestOf } from '../box.ts';
import { canBuild, type Form, mapForm } from '../form.ts';
import type { RapierModule } from '../rapier.ts';
import type { Sheet } from '../sheets.ts';
import type { SpaceIndex } from '../space.ts';
import { formOf, polytopeOf } from './blocks.ts';
import { cutMesh } from './cut-mesh.ts';
import { type Backing, jambsOf } from './jambs.ts';
import type { Block, Piece, Source } from './piece.ts';
import { Seam } from './seam.ts';
import { weld } from './weld.ts';

/** The solids of each sheet that are near a region of the home room. */
export function gatherSolids(spaces: SpaceIndex, sheets: readonly Sheet[], { centre, radius }: Ball): Source[] {
  return sheets.flatMap((sheet) => {
    const tags = sheet.isRemote ? [] : (spaces.byRoom.get(sheet.room)?.near(sheet.start.point(centre), radius * sheet.start.scale) ?? []);
    return tags.flatMap(({ solid, part }) => (solid && !part.sensor ? [{ solid, sheet }] : []));
  });
}

/**
 * Builds the twin's scenery: each sheet's solids, cut off at its gates, brought into the home room's coordinates and joined up.
 * A body that collides with this and nothing else cannot tell that it is in a portal. A query does without `welds`, which have one name.
 */
export function stitch(rapier: RapierModule, sheets: readonly Sheet[], sources: readonly Source[], region: Ball, welds = true): Piece[] {
  const stitcher = new Stitcher(rapier, sheets);
  for (const source of sources) stitcher.add(source, region);
  return stitcher.finish(welds);
}

class Stitcher {
  readonly #rapier: RapierModule;
  readonly #seams: readonly Seam[];
  readonly #whole: Piece[] = [];
  readonly #blocks: Block[] = [];
  readonly #walls: Backing[] = [];

  constructor(rapier: RapierModule, sheets: readonly Sheet[]) {
    this.#rapier = rapier;
    this.#seams = sheets.flatMap((sheet) => sheet.gates.map((gate) => new Seam(sheet, gate)));
  }

  add(source: Source, region: Ball): void {
    const form = mapForm(source.sheet.start.inverse(), source.solid.form);
    const seams = this.#boundsOf(source.sheet).filter((seam) => lowestOf(form, seam.plane) <= seam.flush);
    if (form.kind !== 'mesh') {
      this.#addConvex(source, form, seams);
      return;
    }
    const { front, walls } = cutMesh(form, seams, region);
    if (front) this.#whole.push({ ...source, form: front });
    for (const wall of walls) this.#addConvex(source, wall.form, seams);
  }

  finish(welds: boolean): Piece[] {
    let blocks = this.#blocks;
    for (const near of welds ? this.#seams : []) {
      const far = this.#seams.find(({ sheet, beyond }) => sheet === near.beyond && beyond === near.sheet) as Seam;
      if (near.sheet.route.length < far.sheet.route.length) blocks = weld(blocks, near, far);
    }
    const covers = blocks.map(({ polytope }) => polytope);
    const all = [...blocks, ...this.#walls.flatMap((wall) => jambsOf(wall, covers))];
    const cut = all.map(({ polytope, solid, sheet }) => ({ solid, sheet, form: formOf(polytope) }));
    return [...this.#whole, ...cut.filter(({ form }) => canBuild(this.#rapier, form))];
  }

  /** A sheet ends at its own gates, and lies beyond each aperture on the way to it. That matters where two meet in a corner. */
  #boundsOf(sheet: Sheet): Seam[] {
    const waysIn = new Set<Sheet>();
    for (let at = sheet; at.route.length > 1; at = at.gates[0].beyond) waysIn.add(at.gates[0].beyond);
    const inherited = this.#seams.filter((seam) => waysIn.has(seam.sheet) && seam.beyond === seam.sheet.gates[0].beyond);
    return [...inherited, ...this.#seams.filter((seam) => seam.sheet === sheet)];
  }

  /** `seams` are those that the form reaches. */
  #addConvex(source: Source, form: Form, seams: readonly Seam[]): void {
    if (seams.length === 0) this.#whole.push({ ...source, form });
    if (seams.length === 0 || seams.some(({ plane, standOff }) => highestOf(form, plane) < -standOff)) return;
    const uncut = polytopeOf(this.#rapier, form);
    const backed = seams.find(({ plane, flush }) => uncut.highest(plane) <= flush);
    const polytope = uncut.above(...seams.filter((seam) => seam !== backed).map(({ plane }) => plane));
    if (polytope.thickness <= 0 || (backed && backed.sheet !== source.sheet)) return;
    if (!backed) this.#blocks.push({ ...source, polytope });
    else if (polytope.highest(backed.plane) >= -backed.standOff) this.#walls.push({ ...source, polytope, seam: backed });
  }
}
