import { component } from '../engine/ecs/component.ts';
import { field } from '../engine/ecs/fields.ts';
import { Aperture } from './portal.ts';

/** An unlit band along an aperture's outline, seen only from the front. */
export const Rim = component(
  'Rim',
  {
    color: field.color('#ffffff', { doc: 'Shown as it is, whatever the light.' }),
    width: field.number(0.05, { min: 0, doc: "In the aperture's own metres." }),
    inset: field.number(0, { min: 0, max: 1, doc: 'The share of the width that lies inside the opening.' }),
    glow: field.number(0, { min: 0, max: 1000, doc: 'Makes it 1 + glow times as bright, for bloom to spread.' }),
    softness: field.number(0, { min: 0, max: 1, doc: 'The share of the width that fades out, away from the outline.' }),
    whileShut: field.boolean(true, { doc: 'Whether it also shows while the aperture is closed or leads nowhere.' }),
  },
  { requires: [Aperture] },
);
