import { vec3d } from 'wgpu-matrix';
import { DirectionalLight, PointLight, SpotLight } from '../../components/light.ts';
import { Room } from '../../components/room.ts';
import { GlobalTransform, Transform } from '../../components/transform.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { query } from '../../engine/ecs/query.ts';
import type { World } from '../../engine/ecs/world.ts';
import { ORIGIN } from '../../engine/math/matrix.ts';
import { combine, pitch, yaw } from '../../engine/math/rotation.ts';
import { Similarity, takeSimilarity } from '../../engine/math/similarity.ts';
import { matrixOf } from '../animation/posed-points.ts';
import { enterRoom } from '../transform/hierarchy.ts';
import type { Subject } from './subject.ts';

/** From over the viewer's left shoulder, in the viewer's own frame. */
const KEY = combine(yaw(-0.65), pitch(-0.6));
/** Lux: what lights a subject well at an exposure of 1, and what leaves nothing but white. */
const BRIGHT = 2.5;
const GLARE = 20;

const LIGHTS = [DirectionalLight, PointLight, SpotLight].map((type) => ({ type: type as typeof DirectionalLight, all: query(type) }));
const Rooms = query(Room);

interface Light {
  readonly entity: Entity;
  readonly type: typeof DirectionalLight;
}

export function lightSubject(world: World, subject: Subject, camera: Entity): void {
  const lights = LIGHTS.flatMap(({ type, all }) => world.query(all).entities.map((entity) => ({ entity, type })));
  const rooms = world.query(Rooms).entities;
  if (lights.length === 0) {
    const [x, y, z, w] = takeSimilarity(matrixOf(world, camera), new Similarity()).rotation;
    const sun = [DirectionalLight({ intensity: BRIGHT }), Transform({ rotation: combine([x, y, z, w], KEY) })];
    for (const room of [null, ...rooms]) enterRoom(world, world.spawn(sun), room);
  } else if (rooms.length === 0) {
    tameGlare(world, lights, subject);
  }
}

/** A file gives real units and no exposure: Blender's default lamp has 54,000 candela. One with rooms was lit for this engine. */
function tameGlare(world: World, lights: readonly Light[], { centre, radius }: Subject): void {
  let lux = 0;
  for (const { entity, type } of lights) {
    const distance = Math.max(vec3d.distance(world.get(entity, GlobalTransform).matrix.slice(ORIGIN), centre), radius / 2);
    lux += world.get(entity, type).intensity / (type === DirectionalLight ? 1 : distance ** 2);
  }
  if (lux < GLARE) return;
  for (const { entity, type } of lights) world.set(entity, type, { intensity: (world.get(entity, type).intensity * BRIGHT) / lux });
}
