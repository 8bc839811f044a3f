import type { Picture } from '../engine/assets/picture.ts';
import { assetField } from '../engine/ecs/asset-field.ts';
import { component } from '../engine/ecs/component.ts';
import { field } from '../engine/ecs/fields.ts';
import { Transform } from './transform.ts';

type Range = readonly [from: number, to: number];

/** The most particles that there can be. Past these, no more are born or drawn. */
export const PARTICLE_LIMITS = Object.freeze({
  /** Alive at once, for one emitter and for a whole world. */
  perEmitter: 100_000,
  perWorld: 250_000,
  /** Sprites in a frame, summed over the views. */
  drawn: 500_000,
});

const LONGEST_LIFE = 600;
const { perEmitter } = PARTICLE_LIMITS;

const BURST = {
  time: field.number(0, { min: 0, max: 1e6, doc: 'Seconds after the emitter starts.' }),
  count: field.integer(10, { min: 0, max: perEmitter, doc: 'Particles, all at once.' }),
  every: field.optional(field.number(1, { min: 0.01 }), { doc: 'Seconds between repeats, or null for none.' }),
};

const SHEET = {
  columns: field.integer(1, { min: 1, max: 256, doc: 'Frames across the picture.' }),
  rows: field.integer(1, { min: 1, max: 256, doc: 'Frames down the picture.' }),
  fps: field.optional(field.number(0, { min: 0 }), { doc: 'Frames a second, looping, or null to play them once over each life.' }),
  randomStart: field.boolean(false, { doc: 'Whether each particle starts at a frame of its own.' }),
};

/**
 * Sends out sprites that face the eye and pass through portals. It needs `particlePlugin`. Lengths are in the entity's own metres,
 * so its scale scales the whole effect. Each particle draws its own value from between the two numbers of a range.
 */
export const ParticleEmitter = component(
  'ParticleEmitter',
  {
    emitting: field.boolean(true, { doc: 'Turning it off lets those in the air live on. Turning it on starts again from time 0.' }),
    rate: field.number(10, { min: 0, max: 1e6, doc: 'Particles a second.' }),
    duration: field.optional(field.number(1, { min: 0 }), { doc: 'Seconds after which the rate and bursts stop, or null for never.' }),
    bursts: field.list(field.struct(BURST), { doc: 'Particles besides those of the rate.' }),
    despawnWhenDone: field.boolean(false, { doc: 'Despawn the entity once no more are due. Its particles live on.' }),
    prewarm: field.number(0, { min: 0, max: LONGEST_LIFE, doc: 'Seconds for which it has already run when it is added.' }),
    maxCount: field.integer(2000, { min: 1, max: perEmitter, doc: 'While this many are alive, no more are born.' }),
    seed: field.integer(0, { min: 0, max: 2 ** 32 - 1, doc: 'Emitters with the same seed draw the same random numbers.' }),
    lifetime: field.vector<Range>([2, 2], { above: 0, max: LONGEST_LIFE, doc: 'A range, in seconds.' }),
    shape: field.choice(['point', 'sphere', 'box', 'disc'], { doc: 'Where they are born, evenly. A disc lies in the XZ plane.' }),
    shapeSize: field.vec3([1, 1, 1], { min: 0, doc: 'The width, height and depth of the shape, which is centred on the entity.' }),
    speed: field.vector<Range>([1, 1], { doc: "A range, in metres a second along the entity's +Y." }),
    spread: field.number(0.3, { min: 0, max: Math.PI, doc: 'Radians by which they may stray from +Y. π is every direction.' }),
    inheritVelocity: field.number(0, { doc: "The share of the emitter's own velocity that they start with." }),
    gravity: field.number(0, { doc: "The share of the room's gravity that they fall by. Below 0 they rise." }),
    drag: field.number(0, { min: 0, doc: 'Slows them by exp(-drag × seconds).' }),
    size: field.vector<Range>([0.2, 0.2], { min: 0, doc: "A range, in metres, for the sprite's side." }),
    sizeOverLife: field.list(field.number(1, { min: 0 }), { doc: 'Multiplies the size, in even steps from birth to death.' }),
    color: field.color('#ffffff', { doc: 'Multiplies the picture. Particles are not lit.' }),
    colorOverLife: field.list(field.color('#ffffff'), { doc: 'Multiplies the colour, in even steps from birth to death.' }),
    intensity: field.number(1, { min: 0, doc: 'Multiplies the colour, and may take it beyond white.' }),
    opacity: field.number(1, { min: 0, max: 1, doc: "Multiplies the picture's alpha." }),
    opacityOverLife: field.list(field.number(1, { min: 0, max: 1 }), { doc: 'Multiplies the opacity, in even steps from birth to death.' }),
    blend: field.choice(['normal', 'additive'], { doc: '"additive" adds light and hides nothing, as fire and sparks do.' }),
    angle: field.vector<Range>([0, 0], { doc: 'A range, in radians counter-clockwise on the screen, at birth.' }),
    spin: field.vector<Range>([0, 0], { doc: 'A range, in radians a second.' }),
    stretch: field.number(0, { min: 0, doc: "Lengthens the sprite by this many seconds of travel, with the picture's top leading." }),
    softness: field.number(0, { min: 0, doc: 'Metres over which it fades as it nears an opaque mesh behind it, or the eye.' }),
    image: assetField<Picture>('picture', { doc: 'A PNG, JPEG, WebP or KTX2 file, or in code a `picture`. With none, a soft round dot.' }),
    sheet: field.struct(SHEET, { doc: 'Cuts the picture into frames, row by row from the top left.' }),
  },
  { requires: [Transform] },
);
