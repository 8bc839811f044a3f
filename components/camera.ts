import { component, derived } from '../engine/ecs/component.ts';
import { field } from '../engine/ecs/fields.ts';
import { settings } from '../engine/ecs/resource.ts';
import { Transform } from './transform.ts';

/** Where a camera's eye is in its entity's coordinates. A controller lifts and tilts it without moving the body. */
export const Eye = derived('Eye', { position: field.vec3(), rotation: field.quat() });

/** Draws what lies along the entity's -Z. */
export const Camera = component(
  'Camera',
  {
    fovY: field.number(1.2, { above: 0, below: Math.PI, doc: 'The vertical field of view, in radians.' }),
    near: field.number(0.01, { above: 0, doc: 'Metres within which nothing is drawn. There is no far limit.' }),
    exposure: field.number(1, { min: 0, doc: 'Multiplies all light before tone mapping.' }),
    toneMapping: field.choice(['neutral', 'none'], { doc: '"neutral" rolls highlights off to white; "none" clips them.' }),
    bloom: field.number(0, { min: 0, doc: 'Strength of the glow round things brighter than white. Try 0.3.' }),
    ambientOcclusion: field.number(0, { min: 0, doc: 'Strength of the shading in corners. Try 1.' }),
    occlusionRadius: field.number(0.5, { above: 0, doc: "How far that shading reaches, in the viewer's metres." }),
    viewport: field.vector<readonly [left: number, top: number, width: number, height: number]>([0, 0, 1, 1], {
      min: 0,
      max: 1,
      doc: 'Left, top, width and height, as shares of the screen.',
    }),
    order: field.integer(0, { doc: 'Where viewports overlap, the higher order is on top.' }),
    active: field.boolean(true, { doc: 'An inactive camera draws nothing and costs nothing.' }),
  },
  { requires: [Transform, Eye] },
);

/** The size of the picture. A host that draws keeps it equal to its canvas or image. */
export const Screen = settings('Screen', {
  width: field.integer(1280, { min: 0, doc: 'Device pixels.' }),
  height: field.integer(720, { min: 0, doc: 'Device pixels.' }),
});

/** How fine the picture is. Only a page obeys `scale`, and the browser stretches the picture to fill the canvas. */
export const Resolution = settings('Resolution', {
  scale: field.number(1, { min: 0.1, max: 2, doc: "Pixels drawn for each of the display's, along each side." }),
  multisampled: field.boolean(true, { doc: 'False draws one sample a pixel, even if the renderer was loaded with four.' }),
});
