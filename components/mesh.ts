import { component, derived } from '../engine/ecs/component.ts';
import { field } from '../engine/ecs/fields.ts';
import { Transform } from './transform.ts';

/** A box and a sphere about the entity's origin, in its own coordinates, each of which holds all of it. */
export const Bounds = derived('Bounds', { halfSize: field.vec3(), radius: field.number(0) });

/** How a surface looks, in glTF's metallic-roughness model. */
export const Material = component('Material', {
  color: field.color('#cccccc', { doc: 'The base colour.' }),
  unlit: field.boolean(false, { doc: 'Show the colour as it is, whatever the light.' }),
  opacity: field.number(1, { min: 0, max: 1, doc: 'Below 1, the surface is blended over what lies behind it.' }),
  roughness: field.number(0.8, { min: 0, max: 1, doc: '0 is polished and 1 is matt.' }),
  metallic: field.number(0, { min: 0, max: 1, doc: '1 is bare metal.' }),
});

/** A shape to draw, centred on the entity. Back faces are not drawn. */
export const Mesh = component(
  'Mesh',
  {
    shape: field.choice(['box', 'sphere'], { doc: 'A box takes `size`, and a sphere `radius`.' }),
    size: field.vec3([1, 1, 1], { min: 0, doc: 'Metres.' }),
    radius: field.number(0.5, { above: 0, doc: 'Metres.' }),
  },
  { requires: [Transform, Material, Bounds] },
);

/** A glTF file to place here. It is checked and kept, but not drawn yet. */
export const Model = component('Model', { src: field.string('', { doc: 'A path, relative to the level.' }) }, { requires: [Transform] });
