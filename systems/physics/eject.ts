import { vec3d } from 'wgpu-matrix';
import { Timing } from '../../engine/app/time.ts';
import type { World } from '../../engine/ecs/world.ts';
import { trackTravelers } from '../portals/track-travelers.ts';
import { Motions } from '../transform/motion.ts';
import { propagateTransforms } from '../transform/propagate-transforms.ts';
import type { Body } from './body.ts';
import { lowestOf, radiusOf } from './box.ts';
import { writePose } from './poses.ts';
import type { Sheet } from './sheets.ts';

/** Metres, at a scale of 1. A body at rest sinks less than this into what it rests on. */
const EMBEDDED = 0.01;

/**
 * A body whose portal has gone from round it may be left in the wall. The solver would push it out by the nearest way,
 * which can be through the back, so it is put out in front, on the side where its pivot was. Returns whether it moved.
 */
export function leaveLostThresholds(world: World, body: Body, home: Sheet): boolean {
  const { entity, isKinematic } = body.build;
  let hasMoved = false;
  for (const { opening, exit, plane } of isKinematic ? [] : body.thresholds) {
    if (home.gates.some((gate) => gate.opening === opening && gate.beyond.route[0].exit === exit)) continue;
    const depth = -lowestOf(body.box, plane);
    if (depth <= 0 || depth > 4 * radiusOf(body.box) || !isEmbedded(body)) continue;
    vec3d.addScaled(body.pose.position, plane, depth, body.pose.position);
    hasMoved = true;
  }
  if (!hasMoved) return false;
  body.home.noteMotion();
  body.home.place('start', world.resource(Timing).step, true);
  writePose(world, entity, body.pose);
  world.resource(Motions).cut(entity);
  world.run(propagateTransforms);
  world.run(trackTravelers);
  return true;
}

function isEmbedded(body: Body): boolean {
  const { space, tags } = body.home;
  const { box } = body;
  const own = tags.filter(({ part }) => !part.sensor);
  // The copy in this room may have been only following, and may lag.
  body.home.place('start', 1, true);
  space.placeColliders();
  const solids = space.near(box.pose.position, radiusOf(box)).filter(({ solid, part }) => solid && !part.sensor);
  const least = -Math.min(EMBEDDED * body.build.scale, 0.25 * Math.min(...box.half));
  return solids.some((solid) => own.some(({ collider }) => (collider.contactCollider(solid.collider, 0)?.distance ?? 0) < least));
}
