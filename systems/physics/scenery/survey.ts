import { vec3d } from 'wgpu-matrix';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { Ball } from '../../../engine/math/polytope.ts';
import type { Body } from '../body.ts';
import type { Sheet } from '../sheets.ts';

/** All that decides the scenery round a body. While it holds, there is no need to look again. */
export class Survey {
  readonly sheets: readonly Sheet[];
  readonly region: Ball;
  readonly #mounts: readonly Entity[];
  readonly #revisions: readonly number[];

  constructor({ copies, mounts }: Body, { centre, radius }: Ball) {
    this.sheets = copies.map(({ sheet }) => sheet);
    this.region = { centre: centre.slice(), radius };
    this.#mounts = mounts;
    this.#revisions = copies.map(({ space }) => space.revision);
  }

  holds({ copies, mounts }: Body, { centre, radius }: Ball): boolean {
    if (mounts !== this.#mounts || radius !== this.region.radius || !vec3d.equals(centre, this.region.centre)) return false;
    return (
      copies.length === this.sheets.length &&
      copies.every(({ sheet, space }, i) => sheet === this.sheets[i] && space.revision === this.#revisions[i])
    );
  }
}
