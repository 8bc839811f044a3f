import type { Camera as GltfCamera } from '@gltf-transform/core';
import type { Light } from '@gltf-transform/extensions';
import { Camera, Eye } from '../../../components/camera.ts';
import { DirectionalLight, PointLight, SpotLight } from '../../../components/light.ts';
import type { LoadContext } from '../../../engine/assets/loader.ts';
import { type ComponentValue, componentValue } from '../../../engine/ecs/component.ts';
import { splitGlow } from '../../../engine/math/color.ts';
import { labelOf } from './refusals.ts';

/** How far back a narrow perspective stands in for an orthographic view, in half-heights of that view. */
const FAR_OFF = 100;
/** The inner angle that gives a cone a hard edge, as a share of the outer. */
const HARD_EDGE = 0.999;

/** It is not active, since a prop that was exported with a camera must not take over the screen. */
export function readCamera(camera: GltfCamera, context: LoadContext): ComponentValue[] {
  const near = camera.getZNear();
  if (camera.getType() === 'perspective') return [Camera({ fovY: camera.getYFov(), near: near || undefined, active: false })];
  const message = `An orthographic view, that of ${labelOf('camera', camera)}, is drawn as a narrow perspective from far off.`;
  context.warn({ code: 'approximated', message, fix: 'Make it a perspective camera.' });
  const back = FAR_OFF * Math.abs(camera.getYMag());
  return [Camera({ fovY: 2 * Math.atan(1 / FAR_OFF), near: back + near, active: false }), componentValue(Eye, { position: [0, 0, back] })];
}

export function readLight(light: Light): ComponentValue {
  const [color, intensity] = splitGlow(light.getColor(), light.getIntensity());
  if (light.getType() === 'directional') return DirectionalLight({ color, intensity });
  const lamp = { color, intensity, range: light.getRange() || null };
  if (light.getType() === 'point') return PointLight(lamp);
  // A right angle in 32 bits is a little more than one.
  const outerAngle = Math.min(light.getOuterConeAngle(), Math.PI / 2);
  return SpotLight({ ...lamp, outerAngle, innerAngle: Math.min(light.getInnerConeAngle(), HARD_EDGE * outerAngle) });
}
