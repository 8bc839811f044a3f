import { component } from '../engine/ecs/component.ts';
import { field } from '../engine/ecs/fields.ts';
import { Transform } from './transform.ts';

const color = field.color('#ffffff', { doc: 'Multiplied by the intensity.' });
const reach = {
  shadows: field.boolean(false, { doc: 'Whether it casts shadows. Kept, but not drawn yet.' }),
  crossesPortals: field.boolean(true, { doc: 'Whether it shines through apertures. Kept, but not drawn yet.' }),
};
const lamp = {
  color,
  intensity: field.number(10, { min: 0, doc: 'Candela.' }),
  range: field.optional(field.number(1, { above: 0 }), { doc: 'Metres at which it has faded to nothing, or null for no limit.' }),
};
const placed = { requires: [Transform] };

/** A sun, which shines along the entity's -Z throughout its room. */
export const DirectionalLight = component(
  'DirectionalLight',
  { color, intensity: field.number(2, { min: 0, doc: 'Lux.' }), ...reach },
  placed,
);

/** A lamp that shines equally in all directions. */
export const PointLight = component('PointLight', { ...lamp, ...reach }, placed);

/** A lamp that shines in a cone along the entity's -Z. */
export const SpotLight = component(
  'SpotLight',
  {
    ...lamp,
    innerAngle: field.number(0, { min: 0, max: Math.PI / 2, doc: 'Radians from the axis at which it starts to fade.' }),
    outerAngle: field.number(Math.PI / 4, { above: 0, max: Math.PI / 2, doc: 'Radians from the axis at which it ends.' }),
    ...reach,
  },
  placed,
);
