// What the pointer does to the free camera. Each goes by the depth of what is in sight, so it suits a closet and a valley alike.
import { vec3d } from 'wgpu-matrix';
import type { World } from '../../../../engine/ecs/world.ts';
import { clamp } from '../../../../engine/math/vector.ts';
import { pointAt, unit } from '../picking/ray.ts';
import type { Pixel } from '../picking/sight.ts';
import { trace } from '../picking/trace.ts';
import type { FreeCamera } from './free-camera.ts';

/** Is given how far the pointer has gone since the last call, in pixels. */
export type Steer = (right: number, down: number) => void;

const RADIANS_PER_PIXEL = 0.004;
/** Where nothing is in sight, the camera acts as if something were this many of its metres off. */
const EMPTY_DEPTH = 8;
/** A pixel of the wheel goes this share of the way, counted as no less and no more than these metres. So it does get through things. */
const DOLLY = { share: 0.0015, least: 1.5, most: 100, mostPixels: 300 };

export function looking(camera: FreeCamera): Steer {
  return (right, down) => camera.look(right * RADIANS_PER_PIXEL, down * RADIANS_PER_PIXEL);
}

/** What was under the pointer stays under it. */
export function panning(world: World, camera: FreeCamera, pixel: Pixel): Steer {
  const depth = -focusAt(world, camera, pixel)[2];
  const pace = trace(world, pixel)[0]?.sight.metresPerPixel(depth) ?? 0;
  return (right, down) => camera.move([-right * pace, down * pace, 0]);
}

/** The centre is along the camera's own axes, in its own metres. */
export function orbiting(camera: FreeCamera, centre: Float64Array): Steer {
  return (right, down) => camera.orbit(centre, right * RADIANS_PER_PIXEL, down * RADIANS_PER_PIXEL);
}

/** Towards what is under the pointer, or with negative pixels away. */
export function dolly(world: World, camera: FreeCamera, pixel: Pixel, pixels: number): void {
  const focus = focusAt(world, camera, pixel);
  const metres = clamp(pixels, -DOLLY.mostPixels, DOLLY.mostPixels) * DOLLY.share * clamp(vec3d.length(focus), DOLLY.least, DOLLY.most);
  camera.move(vec3d.mulScalar(unit(focus), metres));
}

/** What a pixel shows, along the camera's own axes and in its own metres, through any portals. */
export function focusAt(world: World, camera: FreeCamera, pixel: Pixel): Float64Array {
  const last = trace(world, pixel).at(-1);
  if (!last) return Float64Array.of(0, 0, -EMPTY_DEPTH);
  const { size } = camera.viewpoint;
  const depth = last.hit?.depth ?? last.from + EMPTY_DEPTH * size;
  return vec3d.divScalar(last.sight.eye.localPoint(pointAt(last.ray, depth)), size);
}
