import { vec3d } from 'wgpu-matrix';
import type { Plane } from '../../../engine/math/plane.ts';
import { Polytope } from '../../../engine/math/polytope.ts';
import type { Block } from './piece.ts';
import { coincide, type Seam } from './seam.ts';

/** Bounds the work where a finely tiled floor meets another. */
const MOST_WELDS = 24;

/**
 * Where a surface comes up to the plane and another carries on from it, makes the two into one block.
 * Rapier takes the edge between two colliders for a step, however level they are, and it stops a sliding box dead.
 */
export function weld(blocks: readonly Block[], near: Seam, far: Seam): Block[] {
  let result = [...blocks];
  for (let count = 0; count < MOST_WELDS; count++) {
    const made = findWeld(result, near, far);
    if (!made) break;
    result = [...result.filter((block) => !made.used.includes(block)), ...made.blocks];
  }
  return result;
}

function findWeld(blocks: readonly Block[], near: Seam, far: Seam): { used: Block[]; blocks: Block[] } | undefined {
  const endingAt = (seam: Seam): Block[] => blocks.filter(({ polytope }) => polytope.planes.some((plane) => seam.isCap(plane)));
  const theirs = endingAt(far);
  for (const ours of endingAt(near)) {
    for (const other of theirs) {
      const joined = ours !== other && join(ours, other, near, far);
      if (joined) return { used: [ours, other], blocks: joined };
    }
  }
  return undefined;
}

/** The weld is what the two would share if each ran on through the plane. What is left of each stays beside it. */
function join(ours: Block, theirs: Block, near: Seam, far: Seam): Block[] | undefined {
  const ourSides = ours.polytope.planes.filter((plane) => !near.isCap(plane));
  const theirSides = theirs.polytope.planes.filter((plane) => !far.isCap(plane));
  const isShared = (plane: Plane): boolean => ourSides.some((side) => coincide(side, plane, near));
  if (!theirSides.some(isShared)) return undefined;

  const [a, b] = [ours.polytope.within, theirs.polytope.within];
  const within = { centre: a.centre, radius: Math.max(a.radius, vec3d.distance(a.centre, b.centre) + b.radius) };
  const polytope = new Polytope([...ourSides, ...theirSides.filter((plane) => !isShared(plane))], within);
  const { flush } = near;
  if (polytope.thickness <= flush || polytope.highest(near.plane) <= flush || polytope.highest(far.plane) <= flush) return undefined;
  const rest = (block: Block, sides: Plane[]): Block[] =>
    block.polytope.without(sides, flush).map((left) => ({ ...block, polytope: left }));
  return [{ ...ours, polytope }, ...rest(ours, theirSides), ...rest(theirs, ourSides)];
}
