import type { ParticleEmitter } from '../../components/particles.ts';
import type { Color } from '../../engine/ecs/fields.ts';
import { writeLinear } from '../../engine/math/color.ts';
import { length3 } from '../../engine/math/vector.ts';

export type Emission = typeof ParticleEmitter.defaults;

/** Values in even steps over a life, each of one or more lanes. */
export class Curve {
  readonly #keys: Float32Array;
  readonly #lanes: number;
  readonly #last: number;

  constructor(keys: Float32Array, lanes: number) {
    this.#keys = keys;
    this.#lanes = lanes;
    this.#last = keys.length / lanes - 1;
  }

  /** `life` runs from 0 up to 1. */
  at(life: number, lane: number): number {
    const place = life * this.#last;
    const key = Math.floor(place);
    const from = this.#keys[key * this.#lanes + lane];
    return key < this.#last ? from + (this.#keys[(key + 1) * this.#lanes + lane] - from) * (place - key) : from;
  }
}

/** An emitter's fields, and what follows from them. It outlasts the component, as the particles do. */
export class Recipe {
  readonly fields: Emission;
  readonly longestLife: number;
  /** The time on the emitter's clock after which no more are due. */
  readonly lastBirth: number;
  readonly largestGrowth: number;
  readonly size: Curve;
  readonly opacity: Curve;
  /** Linear, with the intensity. */
  readonly color: Curve;

  constructor(fields: Emission) {
    const { lifetime, rate, bursts, duration, sizeOverLife, opacity, opacityOverLife } = fields;
    this.fields = fields;
    this.longestLife = Math.max(...lifetime);
    const lastBurst = bursts.reduce((latest, { time, every }) => Math.max(latest, every === null ? time : Infinity), 0);
    this.lastBirth = Math.min(rate > 0 ? Infinity : lastBurst, duration ?? Infinity);
    this.largestGrowth = sizeOverLife.reduce((most, key) => Math.max(most, key), 1);
    this.size = scalarCurve(1, sizeOverLife);
    this.opacity = scalarCurve(opacity, opacityOverLife);
    this.color = colorCurve(fields);
  }

  /** In the emitter's own metres: no part of any sprite gets further from it, where no gravity is stronger than this. */
  reach(strongestGravity: number): number {
    const { speed, gravity, drag, size, stretch } = this.fields;
    const life = this.longestLife;
    const fastest = Math.max(Math.abs(speed[0]), Math.abs(speed[1]));
    const pull = Math.abs(gravity) * strongestGravity;
    const coast = Math.min(life, 1 / drag);
    const largest = Math.max(...size) * this.largestGrowth;
    return fastest * coast + pull * life * Math.min(life / 2, coast) + largest + stretch * (fastest + pull * coast);
  }

  /** In the entity's coordinates. */
  get shapeRadius(): number {
    return this.fields.shape === 'point' ? 0 : length3(...this.fields.shapeSize) / 2;
  }
}

function scalarCurve(factor: number, keys: readonly number[]): Curve {
  return new Curve(
    Float32Array.from(keys.length > 0 ? keys : [1], (key) => key * factor),
    1,
  );
}

function colorCurve({ color, colorOverLife, intensity }: Emission): Curve {
  const colors: readonly Color[] = colorOverLife.length > 0 ? colorOverLife : ['#ffffff'];
  const keys = new Float32Array(colors.length * 3);
  const tint = new Float32Array(3);
  writeLinear(color, intensity, tint, 0);
  for (let i = 0; i < colors.length; i++) writeLinear(colors[i], 1, keys, i * 3);
  for (let i = 0; i < keys.length; i++) keys[i] *= tint[i % 3];
  return new Curve(keys, 3);
}
