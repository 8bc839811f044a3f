import { vec3d } from 'wgpu-matrix';
import { Carrier, Holding } from '../../components/character.ts';
import { RigidBody } from '../../components/physics.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import type { World } from '../../engine/ecs/world.ts';
import { massOf } from '../physics/impulses.ts';
import { traceRay } from '../physics/queries/cast-ray.ts';
import { joinRoutes, reverseRoute } from '../physics/route.ts';
import { rootOf } from '../transform/hierarchy.ts';
import { headOf, locateHead } from './aim.ts';
import { velocityOf } from './carry.ts';
import { currentHolds, mapAlong, scaleOf } from './holds.ts';

/** Takes hold of the dynamic body that a `Carrier` is looking at, if it is within reach and light enough, and returns it. */
export function pickUp(world: World, carrier: Entity): Entity | null {
  const { reach, maxMass } = world.get(carrier, Carrier);
  const holds = currentHolds(world);
  const scale = scaleOf(world, carrier);
  const head = locateHead(world, carrier);
  const { tag, hops } = traceRay(world, {
    room: head.room || null,
    origin: head.pose.position,
    direction: head.pose.direction([0, 0, -1]),
    maxDistance: reach * scale * head.pose.scale,
    ignore: [rootOf(world, carrier)],
  });
  if (!tag?.copy || tag.copy.body.build.isKinematic) return null;

  const { build, pose } = tag.copy.body;
  const body = build.entity;
  const route = joinRoutes(joinRoutes(head.route, hops), reverseRoute(tag.copy.sheet.route));
  const through = mapAlong(world, route);
  if (massOf(world, body) > maxMass * (scale * through.scale) ** 3) return null;

  for (const rival of world.sources(body, Holding)) world.remove(rival, Holding);
  world.add(carrier, Holding(body));
  const grip = through.times(headOf(world, carrier)).inverse().orientation(pose.rotation);
  holds.set(carrier, { carrier, body, route, grip, unseenFor: 0 });
  return body;
}

/** Lets go of what a carrier holds, at its own velocity plus its `throwSpeed` along its gaze, and returns it. */
export function throwHeld(world: World, carrier: Entity): Entity | null {
  const { throwSpeed } = world.get(carrier, Carrier);
  const hold = currentHolds(world).get(carrier);
  if (!hold) return null;
  world.remove(carrier, Holding);
  const thrown = headOf(world, carrier).direction([0, 0, -throwSpeed * scaleOf(world, carrier)]);
  world.set(hold.body, RigidBody, { velocity: mapAlong(world, hold.route).vector(vec3d.add(thrown, velocityOf(world, carrier))) });
  return hold.body;
}
