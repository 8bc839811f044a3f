import { vec3d } from 'wgpu-matrix';
import { Similarity } from '../../../engine/math/similarity.ts';
import { vector3 } from '../../../engine/math/vector.ts';
import { type Doorway, lengthBy } from './doorway.ts';

const MOST_PASSES = 200;
/** Of a doorway's size: a spot that moves less than this has settled. */
const SETTLED = 1e-7;

/** The spot in each doorway of a chain at which a string from `start` to `goal` would lie. */
export function pullTaut(start: Float64Array, doorways: readonly Doorway[], goal: Float64Array): Float64Array[] {
  const spots = doorways.map(() => vector3());
  const [before, after, former] = [vector3(), vector3(), vector3()];
  // Counting from -1, which is the start, to the number of doorways, which is the goal.
  const leaving = (i: number): Float64Array => doorways[i]?.far.point(spots[i], before) ?? start;
  const reaching = (i: number): Float64Array => doorways[i]?.near.point(spots[i], after) ?? goal;

  // Moving one spot at a time straightens a long chain very slowly, so first find the doorways at which it must bend.
  const spans = [[-1, doorways.length]];
  for (const [first, last] of spans) {
    const { taut, worst } = aimAcross(leaving(first), doorways.slice(first + 1, last), reaching(last));
    for (const [i, spot] of taut.entries()) spots[first + 1 + i] = spot;
    if (worst !== undefined) spans.push([first, first + 1 + worst], [first + 1 + worst, last]);
  }

  const ease = ({ near, far, entry }: Doorway, i: number): number => {
    former.set(spots[i]);
    doorways[i].tautSpot(near.localPoint(leaving(i - 1), before), far.localPoint(reaching(i + 1), after), spots[i]);
    return vec3d.distance(former, spots[i]) / entry.halfSpan;
  };
  for (let pass = 0; pass < MOST_PASSES; pass++) if (doorways.map(ease).every((moved) => moved < SETTLED)) break;
  return spots;
}

/** Each doorway's best spot were it the only one, and which of them takes the way farthest from straight. */
function aimAcross(from: Float64Array, doorways: readonly Doorway[], to: Float64Array): { taut: Float64Array[]; worst?: number } {
  let unfolded = new Similarity();
  const poses = doorways.map(({ near, far }) => {
    const pose = unfolded.times(near);
    unfolded = pose.times(far.inverse());
    return pose;
  });
  const end = unfolded.point(to);
  const taut = doorways.map((doorway, i) => doorway.tautSpot(poses[i].localPoint(from), poses[i].localPoint(end)));
  const lengths = taut.map((spot, i) => lengthBy(from, poses[i].point(spot), end));
  const longest = lengths.reduce((most, length) => Math.max(most, length), 0);
  return { taut, worst: longest > vec3d.distance(from, end) * (1 + 1e-12) ? lengths.indexOf(longest) : undefined };
}
