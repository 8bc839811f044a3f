import { component } from '../engine/ecs/component.ts';
import { field } from '../engine/ecs/fields.ts';
import { settings } from '../engine/ecs/resource.ts';
import { Transform } from './transform.ts';

const color = field.color('#ffffff', { doc: 'Multiplied by the intensity.' });
const reach = {
  shadows: field.boolean(false, { doc: 'Whether it casts shadows.' }),
  softness: field.number(2, { min: 0, max: 16, doc: "The radius over which a shadow's edge is blurred, in texels of its map." }),
  crossesPortals: field.boolean(true, { doc: 'Whether it shines through apertures. If not, they are not there for it.' }),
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
  {
    color,
    intensity: field.number(2, { min: 0, doc: 'Lux.' }),
    ...reach,
    shadowDistance: field.number(100, { above: 0, doc: "How far from the eye its shadows go, in the viewer's metres." }),
  },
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

/** How much may be spent on light through apertures, and on shadows. */
export const LightBudget = settings('LightBudget', {
  hops: field.integer(2, { min: 0, max: 8, doc: 'How many apertures light may pass. The next stops it.' }),
  maxBeams: field.integer(128, { min: 0, max: 4096, doc: 'How many times in all light may pass an aperture on its way into sight.' }),
  maxShadowTiles: field.integer(36, {
    min: 0,
    max: 252,
    doc: 'A spot light takes 1, a point light 6, and a sun 4 for each camera and up to 8 more.',
  }),
  shadowSize: field.integer(1024, { min: 64, max: 8192, doc: 'Texels along each side of a tile. A texel takes 4 bytes.' }),
});
