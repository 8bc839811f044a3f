import { vec3d } from 'wgpu-matrix';
import { Camera, Screen } from '../../components/camera.ts';
import { Model } from '../../components/model.ts';
import { Transform } from '../../components/transform.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { query } from '../../engine/ecs/query.ts';
import type { World } from '../../engine/ecs/world.ts';
import { rotate } from '../../engine/math/rotation.ts';
import { vector3 } from '../../engine/math/vector.ts';
import { nodesOf } from '../levels/node-of.ts';
import { enterRoom } from '../transform/hierarchy.ts';
import { propagateTransforms } from '../transform/propagate-transforms.ts';
import { chooseView } from './choose-view.ts';
import { lightSubject } from './light-subject.ts';
import { findSubject, type Subject } from './subject.ts';

const FOV_Y = 0.7;
/** The share of the picture's width or height that the subject fills. */
const FILL = 0.86;

const Cameras = query(Camera);
const Models = query(Model);

/**
 * Readies a world for a look at its models, once they have arrived and `Screen` is set. Returns the camera: an active one, or else a
 * model's first, or else a new one that has every mesh in view. A world with no light is given some.
 */
export function frameForViewing(world: World): Entity {
  const subject = findSubject(world);
  const cameras = world.query(Cameras).entities;
  const nodes = world.query(Models).entities.flatMap((model) => nodesOf(world, model));
  const own = cameras.find((camera) => world.get(camera, Camera).active) ?? nodes.find((node) => world.has(node, Camera)) ?? cameras[0];
  const camera = own ?? spawnCamera(world, subject);
  world.set(camera, Camera, { active: true });
  world.run(propagateTransforms);
  lightSubject(world, subject, camera);
  return camera;
}

/** Slides each side of the frustum in until it meets a point, and stands where the tighter pair of sides cross. */
function spawnCamera(world: World, { room, centre, radius, meshes, points }: Subject): Entity {
  const rotation = chooseView(world, meshes);
  const { width, height } = world.resource(Screen);
  const slopes = [width / height || 1, 1].map((share) => share * FILL * Math.tan(FOV_Y / 2));
  const [most, least] = [
    [-Infinity, -Infinity],
    [Infinity, Infinity],
  ];
  const seen = vector3();
  let nearest = -Infinity;
  for (const point of points()) {
    rotate(rotation, -1, vec3d.subtract(point, centre, seen), seen);
    nearest = Math.max(nearest, seen[2]);
    for (const [axis, slope] of slopes.entries()) {
      most[axis] = Math.max(most[axis], seen[axis] + slope * seen[2]);
      least[axis] = Math.min(least[axis], seen[axis] - slope * seen[2]);
    }
  }
  const [x, y] = most.map((side, axis) => (side + least[axis]) / 2);
  const back = Math.max(nearest + radius / 4, ...slopes.map((slope, axis) => (most[axis] - least[axis]) / (2 * slope)));
  const position = vec3d.add(centre, rotate(rotation, 1, [x, y, back], vector3()));
  const camera = world.spawn(Camera({ fovY: FOV_Y, near: radius / 100 }), Transform({ position, rotation }));
  enterRoom(world, camera, room);
  return camera;
}
