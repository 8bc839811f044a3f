import type { Picture } from '../engine/assets/picture.ts';
import { assetField } from '../engine/ecs/asset-field.ts';
import { component, relation } from '../engine/ecs/component.ts';
import { field } from '../engine/ecs/fields.ts';
import { Transform } from './transform.ts';

/** A space with coordinates of its own. Rooms may overlap freely: only portals join them. */
export const Room = component('Room', {
  background: field.color('#101820', { doc: 'Shows where nothing is drawn, and fills an aperture into this room that gets no view.' }),
  ambient: field.color('#a0a0a0', { doc: 'Light that reaches every surface in the room equally.' }),
  gravity: field.vec3([0, -9.81, 0], { doc: 'Metres a second squared.' }),
  fog: field.struct(
    {
      color: field.color('#808080', { doc: 'What the fog fades things to.' }),
      density: field.number(0, { min: 0, doc: 'Fog covers 1 - exp(-density × metres) of each stretch of a ray in this room.' }),
      skyDistance: field.number(1000, { min: 0, doc: 'How far from the eye the background lies, in metres.' }),
    },
    { doc: 'Even fog throughout the room.' },
  ),
});

/** What lies all round a room, infinitely far off. It takes the place of the background, and adds its light to the ambient. */
export const Sky = component(
  'Sky',
  {
    image: assetField<Picture>('picture', { doc: 'An equirectangular panorama, with its middle towards -Z. With none it is a gradient.' }),
    zenith: field.color('#3f76c8', { doc: "The gradient's colour straight up." }),
    horizon: field.color('#c9dcec', { doc: 'Its colour all round.' }),
    ground: field.color('#5c5850', { doc: 'Its colour below.' }),
    rotation: field.quat([0, 0, 0, 1], { doc: 'Turns it in the room.' }),
    intensity: field.number(1, { min: 0, doc: 'Multiplies both what is seen and the light.' }),
    lighting: field.number(1, { min: 0, doc: 'Multiplies the light alone.' }),
    visible: field.boolean(true, { doc: 'If not, the background shows, and it still gives light and reflections.' }),
  },
  { requires: [Room] },
);

/** The room of an entity that has no parent, with which it is despawned. With neither, an entity is in the default room. */
export const InRoom = relation('InRoom', { whenGone: 'despawn', requires: [Transform] });

/** Makes a floor, four walls and a ceiling, with colliders, as children. Its origin is the middle of the floor. */
export const Interior = component(
  'Interior',
  {
    size: field.vec3([4, 3, 4], { above: 0, doc: 'The space inside, in metres.' }),
    thickness: field.number(0.2, { above: 0, doc: 'Of each slab, in metres, outside that space.' }),
    floor: field.nullable(field.color('#8c8478'), { doc: 'Its colour, or null for no floor.' }),
    walls: field.nullable(field.color('#d8d2c4'), { doc: 'Their colour, or null for no walls.' }),
    ceiling: field.nullable(field.color('#f4f1ea'), { doc: 'Its colour, or null for no ceiling.' }),
  },
  { requires: [Transform] },
);

/** Marks an entity that a system made from a component of its target. It is made again from that, and never saved. */
export const PartOf = relation('PartOf', { whenGone: 'despawn' });
