import { DirectionalLight, PointLight, SpotLight } from '../../components/light.ts';
import { Counters } from '../../components/stats.ts';
import { DrawnTransform, GlobalTransform } from '../../components/transform.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { changed, query } from '../../engine/ecs/query.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { writeLinear } from '../../engine/math/color.ts';
import { axisLength, MATRIX_LANES, ORIGIN, Z_AXIS } from '../../engine/math/matrix.ts';
import { Gpu } from './gpu.ts';
import { EVERY_ROOM } from './meshes/batches.ts';

/** Where each member of lighting.wgsl's `Light` starts, in words. */
const LIGHT = { position: 0, inverseRange: 3, color: 4, isSun: 7, backward: 8, cosOuter: 11, cosInner: 12 } as const;
const LIGHT_WORDS = 16;

/** Cosines that every direction is within. */
const NO_CONE = { cosOuter: -3, cosInner: -2 };
const NARROWEST_PENUMBRA = 1e-4;

type LightType = typeof DirectionalLight | typeof PointLight | typeof SpotLight;

const KINDS = [DirectionalLight, PointLight, SpotLight].map((type) => ({
  type,
  all: query(type),
  edited: query(type, changed(type, DrawnTransform)),
}));

/** For each room that has lights, where they start and end in the buffer. */
export const LightRanges = resource('LightRanges', () => new Map<Entity, { start: number; end: number }>());

/** Rewrites the lights, room by room, whenever one has changed. */
export function uploadLights(world: World): void {
  if (!KINDS.some(({ type, edited }) => world.query(edited).length + world.removed(type).length > 0)) return;
  const { lights: buffer } = world.resource(Gpu);
  const ranges = world.resource(LightRanges);
  const lights = listLights(world);
  ranges.clear();
  buffer.reserve(lights.length * LIGHT_WORDS);
  lights.forEach(({ entity, type, room }, index) => {
    writeLight(world, entity, type, buffer.floats, index * LIGHT_WORDS);
    ranges.set(room, { start: ranges.get(room)?.start ?? index, end: index + 1 });
  });
  world.resource(Counters).uploadedBytes += buffer.upload(0, lights.length * LIGHT_WORDS);
}

function listLights(world: World): { entity: Entity; type: LightType; room: Entity }[] {
  const { room, hidden, inEveryRoom } = world.columns(DrawnTransform);
  const lights = KINDS.flatMap(({ type, all }) =>
    world.query(all).entities.map((entity) => ({ entity, type, room: inEveryRoom[entity] ? EVERY_ROOM : room[entity] })),
  );
  return lights.filter(({ entity }) => !hidden[entity]).sort((a, b) => a.room - b.room);
}

function writeLight(world: World, entity: Entity, type: LightType, out: Float32Array, at: number): void {
  const { matrix } = world.columns(DrawnTransform);
  const start = entity * MATRIX_LANES;
  const length = axisLength(matrix, start + Z_AXIS) || 1;
  for (let lane = 0; lane < 3; lane++) {
    out[at + LIGHT.position + lane] = matrix[start + ORIGIN + lane];
    out[at + LIGHT.backward + lane] = matrix[start + Z_AXIS + lane] / length;
  }
  const isSun = type === DirectionalLight;
  const { color, intensity, range } = world.get(entity, type as typeof PointLight);
  // A lamp may be drawn on the other side of a scaling link from the side for which its values are kept.
  const scale = isSun ? 1 : length / (axisLength(world.columns(GlobalTransform).matrix, start + Z_AXIS) || length);
  const { cosOuter, cosInner } = type === SpotLight ? coneOf(world, entity) : NO_CONE;
  writeLinear(color, intensity * scale * scale, out, at + LIGHT.color);
  out[at + LIGHT.inverseRange] = range ? 1 / (range * scale) : 0;
  out[at + LIGHT.isSun] = Number(isSun);
  out[at + LIGHT.cosOuter] = cosOuter;
  out[at + LIGHT.cosInner] = cosInner;
}

function coneOf(world: World, spot: Entity): typeof NO_CONE {
  const { innerAngle, outerAngle } = world.get(spot, SpotLight);
  const cosOuter = Math.cos(outerAngle);
  return { cosOuter, cosInner: Math.max(Math.cos(innerAngle), cosOuter + NARROWEST_PENUMBRA) };
}
