import { quatd } from 'wgpu-matrix';
import { Transform } from '../../../../components/transform.ts';
import { Time } from '../../../../engine/app/time.ts';
import { writeVector } from '../../../../engine/ecs/column.ts';
import type { Entity } from '../../../../engine/ecs/entity.ts';
import type { World } from '../../../../engine/ecs/world.ts';
import { clamp, identityRotation } from '../../../../engine/math/vector.ts';
import type { Bearing } from './bearing.ts';
import { HIP_HEIGHT, type Limb, type Mannequin } from './mannequin.ts';

/** Metres a second at which the mannequin's walk, and its run, are at their fullest. */
const WALK = 2.5;
const RUN = 6;
/** Less change than this in all of a bearing would not show. */
const STILL = 1e-4;

/** Bends a mannequin's joints to a bearing. All angles are radians, and a limb's positive pitch is forwards. */
export class Poser {
  readonly mannequin: Mannequin;
  readonly #world: World;
  readonly #rotation = identityRotation();
  /** Of the stride. A turn is two paces. */
  #phase = 0;
  #walk = 0;
  #run = 0;
  #posedFor = Number.NaN;

  constructor(world: World, mannequin: Mannequin) {
    this.#world = world;
    this.mannequin = mannequin;
  }

  /** One that stands still is left alone, so that it costs the renderer nothing. */
  pose(bearing: Bearing): void {
    const { hips, chest, head, legs, arms } = this.mannequin;
    const { speed, sense, right, ahead, pitch, airborne, holding } = bearing;
    const digest = speed + pitch + 2 * airborne + 4 * holding;
    if (speed < STILL && Math.abs(digest - this.#posedFor) < STILL) return;
    this.#posedFor = digest;
    this.#walk = Math.min(speed / WALK, 1) * (1 - airborne);
    this.#run = clamp((speed - WALK) / (RUN - WALK), 0, 1) * (1 - airborne);
    this.#phase += (sense * 2 * Math.PI * speed * this.#world.resource(Time).delta) / (1.1 + 0.25 * speed);
    const twist = this.#walk * clamp(Math.atan2(-sense * right, Math.abs(ahead)), -1, 1);
    const lean = -0.14 * sense * this.#run;
    this.#world.columns(Transform).position[hips * 3 + 1] = HIP_HEIGHT - 0.06 * this.#walk * Math.sin(this.#phase) ** 2;
    this.#bend(hips, 0, twist, 0);
    this.#bend(chest, lean, -twist, 0);
    this.#bend(head, 0.7 * pitch - lean, 0, 0);
    for (const leg of legs) this.#poseLeg(leg, bearing);
    for (const arm of arms) this.#poseArm(arm, bearing);
  }

  #poseLeg({ side, upper, lower }: Limb, { airborne }: Bearing): void {
    const swing = side * Math.sin(this.#phase) * (0.5 * this.#walk + 0.3 * this.#run);
    const lift = Math.max(0, side * Math.cos(this.#phase + 0.4)) * (0.8 * this.#walk + 0.7 * this.#run);
    this.#bend(upper, swing + 0.15 * this.#walk + airborne * (0.45 + 0.4 * side), 0, 0.03 * side);
    this.#bend(lower, -lift - 0.15 * this.#walk - 1.1 * airborne, 0, 0);
  }

  #poseArm({ side, upper, lower }: Limb, { airborne, holding, pitch }: Bearing): void {
    const free = 1 - holding;
    const swing = -side * Math.sin(this.#phase) * (0.5 * this.#walk + 0.3 * this.#run);
    this.#bend(upper, free * swing + holding * (1.25 + 0.8 * pitch), 0, side * free * (0.14 + 0.8 * airborne));
    this.#bend(lower, free * (0.2 + 0.3 * this.#walk + 0.8 * this.#run + 0.5 * airborne) + 0.4 * holding, 0, 0);
  }

  #bend(joint: Entity, pitch: number, yaw: number, roll: number): void {
    writeVector(this.#world.columns(Transform).rotation, joint, quatd.fromEuler(pitch, yaw, roll, 'yxz', this.#rotation));
    this.#world.markChanged(joint, Transform);
  }
}
