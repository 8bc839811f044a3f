/** The least x, y and z of a thing, and then the greatest. */
export type Extent = readonly number[];

export const HIGH = 3;
const LEAF = 8;

export function extentOf(points: readonly ArrayLike<number>[], margin = 0): Extent {
  const extent = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
  for (const point of points) {
    for (let axis = 0; axis < 3; axis++) {
      extent[axis] = Math.min(extent[axis], point[axis] - margin);
      extent[HIGH + axis] = Math.max(extent[HIGH + axis], point[axis] + margin);
    }
  }
  return extent;
}

/** How far two extents overlap along an axis. It is negative if they are apart. */
export function overlapAlong(a: Extent, b: Extent, axis: number): number {
  return Math.min(a[HIGH + axis], b[HIGH + axis]) - Math.max(a[axis], b[axis]);
}

function meet(a: Extent, b: Extent): boolean {
  return overlapAlong(a, b, 0) >= 0 && overlapAlong(a, b, 1) >= 0 && overlapAlong(a, b, 2) >= 0;
}

/** Finds the things near a place without looking at them all. Each level halves them along the longest side. */
export class ExtentTree<T extends { readonly extent: Extent }> {
  readonly extent: Extent;
  readonly #things: readonly T[];
  #halves: ExtentTree<T>[] | undefined;

  constructor(things: readonly T[]) {
    const whole = [...extentOf([])];
    for (const { extent } of things) {
      for (let axis = 0; axis < 3; axis++) {
        whole[axis] = Math.min(whole[axis], extent[axis]);
        whole[HIGH + axis] = Math.max(whole[HIGH + axis], extent[HIGH + axis]);
      }
    }
    this.extent = whole;
    this.#things = things;
  }

  meeting(extent: Extent, found: T[] = []): T[] {
    if (!meet(this.extent, extent)) return found;
    if (this.#things.length > LEAF) for (const half of this.#split()) half.meeting(extent, found);
    else for (const thing of this.#things) if (meet(thing.extent, extent)) found.push(thing);
    return found;
  }

  #split(): ExtentTree<T>[] {
    if (this.#halves) return this.#halves;
    const sides = [0, 1, 2].map((axis) => overlapAlong(this.extent, this.extent, axis));
    const low = sides.indexOf(Math.max(...sides));
    const sorted = this.#things.toSorted(({ extent: a }, { extent: b }) => a[low] + a[HIGH + low] - b[low] - b[HIGH + low]);
    this.#halves = [new ExtentTree(sorted.splice(0, sorted.length >> 1)), new ExtentTree(sorted)];
    return this.#halves;
  }
}
