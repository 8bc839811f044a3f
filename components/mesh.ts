import type { Geometry } from '../engine/assets/geometry.ts';
import { madeAssetField } from '../engine/ecs/asset-field.ts';
import { component, derived } from '../engine/ecs/component.ts';
import { field } from '../engine/ecs/fields.ts';
import { Material } from './material.ts';
import { Transform } from './transform.ts';

/** A box and a sphere about `centre`, in the entity's own coordinates, each of which holds all of it. */
export const Bounds = derived('Bounds', { centre: field.vec3(), halfSize: field.vec3(), radius: field.number(0) });

/** A shape to draw. A box or sphere is centred on the entity. */
export const Mesh = component(
  'Mesh',
  {
    shape: field.choice(['box', 'sphere'], { doc: 'A box takes `size`, and a sphere `radius`.' }),
    size: field.vec3([1, 1, 1], { min: 0, doc: 'Metres.' }),
    radius: field.number(0.5, { above: 0, doc: 'Metres.' }),
    geometry: madeAssetField<Geometry>('geometry', { doc: 'Triangles to draw in place of the shape.' }),
  },
  { requires: [Transform, Material, Bounds] },
);
