import type { MirroredBuffer } from '../../../engine/gpu/mirrored-buffer.ts';
import type { Similarity } from '../../../engine/math/similarity.ts';
import { vector3 } from '../../../engine/math/vector.ts';
import type { GateEnd } from '../gate.ts';
import { AGE, ANGLE, FIRST_FRAME, LIFETIME, POSITION, readLanes, SCALE, SIZE, SPIN, VELOCITY } from '../pool.ts';
import type { Recipe } from '../recipe.ts';
import { CUT_WORDS, FLAG, RADIUS, SPHERE_LANES, SPRITE, VECTOR_WORDS, WHOLE_WORDS } from './sprite-table.ts';

/** Holds one particle's sprite, which can be taken through a gate, and writes copies of it for the GPU. */
export class SpriteWriter {
  /** Words written so far. */
  length = 0;
  readonly sphere = new Float64Array(SPHERE_LANES);
  readonly #buffer: MirroredBuffer;
  readonly #trail = vector3();
  readonly #local = vector3();
  readonly #axis = vector3();
  #recipe!: Recipe;
  #flags = 0;
  #life = 0;
  #scale = 0;
  #size = 0;
  #angle = 0;
  #frame = 0;

  constructor(buffer: MirroredBuffer) {
    this.#buffer = buffer;
  }

  begin(recipe: Recipe, hasPicture: boolean): void {
    this.#recipe = recipe;
    this.#flags = (recipe.fields.blend === 'additive' ? FLAG.additive : 0) | (hasPicture ? FLAG.pictured : 0);
  }

  take(data: Float64Array, at: number): void {
    const { fields, size } = this.#recipe;
    const { columns, rows, fps, randomStart } = fields.sheet;
    const trail = this.#trail;
    const age = data[at + AGE];
    const frames = columns * rows;
    this.#life = age / data[at + LIFETIME];
    this.#scale = data[at + SCALE];
    this.#size = data[at + SIZE] * size.at(this.#life, 0);
    this.#angle = (data[at + ANGLE] + data[at + SPIN] * age) % (2 * Math.PI);
    const firstFrame = randomStart ? Math.floor(data[at + FIRST_FRAME] * frames) : 0;
    this.#frame = (firstFrame + Math.floor(fps === null ? this.#life * frames : age * fps)) % frames;
    for (let i = 0; i < 3; i++) trail[i] = data[at + VELOCITY + i] * fields.stretch;
    const side = this.#size * this.#scale;
    const length = side + Math.sqrt(trail[0] * trail[0] + trail[1] * trail[1] + trail[2] * trail[2]);
    readLanes(data, at + POSITION, this.sphere)[RADIUS] = Math.sqrt(side * side + length * length) / 2;
  }

  map(through: Similarity): void {
    through.point(this.sphere, this.sphere)[RADIUS] *= through.scale;
    through.vector(this.#trail, this.#trail);
    this.#scale *= through.scale;
  }

  /** Returns the word at which it starts. */
  write(): number {
    const at = this.length;
    const { sphere } = this;
    const { color, opacity, fields } = this.#recipe;
    this.#buffer.reserve(at + CUT_WORDS);
    this.length += WHOLE_WORDS;
    const { floats } = this.#buffer;
    for (let i = 0; i < 3; i++) {
      floats[at + SPRITE.centreHigh + i] = sphere[i];
      floats[at + SPRITE.centreLow + i] = sphere[i] - Math.fround(sphere[i]);
      floats[at + SPRITE.trail + i] = this.#trail[i];
      floats[at + SPRITE.color + i] = color.at(this.#life, i);
    }
    floats[at + SPRITE.size] = this.#size * this.#scale;
    floats[at + SPRITE.softness] = fields.softness * this.#scale;
    floats[at + SPRITE.angle] = this.#angle;
    floats[at + SPRITE.opacity] = opacity.at(this.#life, 0);
    floats[at + SPRITE.frame] = this.#frame;
    floats[at + SPRITE.columns] = fields.sheet.columns;
    floats[at + SPRITE.rows] = fields.sheet.rows;
    floats[at + SPRITE.flags] = this.#flags;
    return at;
  }

  /** One that shows only in front of this aperture. A ghost is the part that reaches out of it from a centre on the other side. */
  writeCut({ pose, opening }: GateEnd, isGhost: boolean): number {
    const at = this.write();
    const { floats } = this.#buffer;
    const local = pose.localPoint(this.sphere, this.#local);
    this.length = at + CUT_WORDS;
    floats[at + SPRITE.flags] = this.#flags | FLAG.cut | (isGhost ? FLAG.ghost : 0) | (opening.isEllipse ? FLAG.ellipse : 0);
    for (let row = 0; row < 3; row++) {
      // The outline runs from -1 to 1, and height is in the room's metres.
      const unit = row === 0 ? opening.halfWidth : row === 1 ? opening.halfHeight : 1 / pose.scale;
      this.#axis.fill(0)[row] = 1 / (unit * pose.scale);
      floats.set(pose.direction(this.#axis, this.#axis), at + SPRITE.cut + VECTOR_WORDS * row);
      floats[at + SPRITE.cut + VECTOR_WORDS * row + 3] = local[row] / unit;
    }
    return at;
  }
}
