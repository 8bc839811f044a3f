import { vec3d } from 'wgpu-matrix';
import { DirectionalLight, PointLight, SpotLight } from '../../components/light.ts';
import { InRoom, Room, Sky } from '../../components/room.ts';
import { ChildOf, GlobalTransform, Transform } from '../../components/transform.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { query, without } from '../../engine/ecs/query.ts';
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
/** Greys, so that every colour is the model's own. */
const STUDIO = { zenith: '#d0d0d0', horizon: '#b0b0b0', ground: '#808080' } as const;

const LIGHTS = [DirectionalLight, PointLight, SpotLight].map((type) => ({ type: type as typeof DirectionalLight, all: query(type) }));
const Rooms = query(Room);
const Skies = query(Sky);
const Unhoused = query(Transform, without(ChildOf, InRoom, Room));

interface Light {
  readonly entity: Entity;
  readonly type: typeof DirectionalLight;
}

export function lightSubject(world: World, subject: Subject, camera: Entity): void {
  const lights = LIGHTS.flatMap(({ type, all }) => world.query(all).entities.map((entity) => ({ entity, type })));
  if (lights.length > 0) {
    if (world.query(Rooms).length === 0) tameGlare(world, lights, subject);
  } else if (world.query(Skies).length === 0) {
    if (subject.room === null) moveIntoStudio(world);
    addSuns(world, camera);
  }
}

/** A polished metal shows nothing but its surroundings, and the default room can have no sky. */
function moveIntoStudio(world: World): void {
  const studio = world.spawn(Room({ ambient: '#000000' }), Sky({ ...STUDIO, visible: false }));
  for (const root of world.query(Unhoused).entities) enterRoom(world, root, studio);
}

function addSuns(world: World, camera: Entity): void {
  const [x, y, z, w] = takeSimilarity(matrixOf(world, camera), new Similarity()).rotation;
  const sun = [DirectionalLight({ intensity: BRIGHT, shadows: false }), Transform({ rotation: combine([x, y, z, w], KEY) })];
  for (const room of world.query(Rooms).entities) enterRoom(world, world.spawn(sun), room);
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
