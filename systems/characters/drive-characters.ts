import { vec3d } from 'wgpu-matrix';
import { Character, Footing, Holding, Steering } from '../../components/character.ts';
import { RigidBody } from '../../components/physics.ts';
import { Traveler } from '../../components/portal.ts';
import { Time } from '../../engine/app/time.ts';
import { componentValue } from '../../engine/ecs/component.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { changed, query } from '../../engine/ecs/query.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import type { Body } from '../physics/body.ts';
import { catchUp } from '../physics/catch-up.ts';
import { applyImpulse, massOf } from '../physics/impulses.ts';
import { samePose, writePose } from '../physics/poses.ts';
import { Simulation } from '../physics/simulation.ts';
import { gravityOf } from '../portals/carry-across.ts';
import { findGround, type Ground } from './footing.ts';
import { headingOf, standUp, turnAbout } from './upright.ts';

/** The share of the way to the ground that the legs make up each second: quick, but a stair is still no jolt. */
const LEG_RATE = 20;
/** Metres a second, at a scale of 1. Anything that sends a character off the ground faster than this has thrown it. */
const LAUNCH_SPEED = 1;
/** Of its radius. Within the capsule, so that a foot finds no ground on the far side of a thin wall. */
const FOOT_SHARE = 0.7;
/** Metres, and metres a second, that are not worth waking a standing character for. */
const STILL = 1e-4;

const Characters = query(Character);
const Resized = query(changed(Character));

/** For each character on the ground, the velocity along its up that its legs gave it. That is not momentum, and is taken back. */
const Lifts = resource('Lifts', () => new Map<Entity, number>());

/** Feet are level with a sill, where rounding would decide whether they pass. So a character crosses by its hips. */
export function pivotAtHips(world: World): void {
  for (const entity of world.removed(Character)) world.resource(Lifts).delete(entity);
  for (const entity of world.query(Resized)) world.set(entity, Traveler, { pivot: [0, world.get(entity, Character).height / 2, 0] });
}

/** A character is a dynamic body that is given its velocity, so it pushes, is pushed and passes portals as any body does. */
export function driveCharacters(world: World): void {
  for (const entity of world.query(Characters)) {
    catchUp(world);
    const body = world.resource(Simulation).bodies.get(entity);
    if (body && !body.build.isKinematic) new Stride(world, body).take();
  }
}

/** One character's one step. */
class Stride {
  readonly #world: World;
  readonly #body: Body;
  readonly #entity: Entity;
  readonly #values: typeof Character.defaults;
  readonly #seconds: number;
  readonly #scale: number;
  readonly #gravity: Float64Array;
  readonly #up: Float64Array;
  readonly #ahead: Float64Array;
  readonly #hips: Float64Array;
  readonly #velocity: Float64Array;

  constructor(world: World, body: Body) {
    const { entity, room, scale, stretch } = body.build;
    this.#world = world;
    this.#body = body;
    this.#entity = entity;
    this.#values = world.get(entity, Character);
    this.#seconds = world.resource(Time).delta;
    this.#scale = scale;
    this.#gravity = vec3d.mulScalar([...gravityOf(world, entity, room || null)], body.gravityScale);
    const pull = vec3d.length(this.#gravity);
    this.#up = pull > 0 ? vec3d.divScalar(this.#gravity, -pull) : body.pose.direction([0, 1, 0]);
    this.#ahead = headingOf(body.pose, this.#up);
    this.#hips = body.pose.point([0, (this.#values.height / 2) * stretch[1], 0]);
    this.#velocity = body.velocity.slice();
  }

  take(): void {
    const steering = this.#world.get(this.#entity, Steering);
    const right = vec3d.cross(this.#ahead, this.#up);
    const wish = vec3d.addScaled(
      vec3d.mulScalar(right, steering.velocity[0] * this.#scale),
      this.#ahead,
      -steering.velocity[2] * this.#scale,
    );
    const lifts = this.#world.resource(Lifts);
    const lift = lifts.get(this.#entity);
    vec3d.addScaled(this.#velocity, this.#up, -(lift ?? 0), this.#velocity);
    lifts.delete(this.#entity);

    const ground = this.#findGround(lift !== undefined);
    if (ground) this.#walk(ground, wish);
    else this.#steerInAir(wish);
    if (ground && steering.jump) this.#jump(ground);
    else if (ground) lifts.set(this.#entity, this.#standOn(ground, lift === undefined));
    if (steering.jump) this.#world.set(this.#entity, Steering, { jump: false });
    this.#write(steering.jump ? undefined : ground);
  }

  /** A walker keeps to the ground down a step. One in the air lands only on what it will reach in this step. */
  #findGround(wasGrounded: boolean): Ground | undefined {
    const { height, radius, stepHeight, maxSlope } = this.#values;
    const { room, stretch } = this.#body.build;
    const fall = Math.max(-vec3d.dot(this.#velocity, this.#up), 0) * this.#seconds + vec3d.length(this.#gravity) * this.#seconds ** 2;
    const held = this.#world.target(this.#entity, Holding);
    const ground = findGround(this.#world, {
      room: room || null,
      hips: this.#hips,
      up: this.#up,
      ahead: this.#ahead,
      legLength: (height / 2) * stretch[1],
      footRadius: FOOT_SHARE * radius * stretch[1],
      depth: wasGrounded ? Math.max(stepHeight * stretch[1], fall) : fall,
      leastUprightness: Math.cos(maxSlope) - 1e-6,
      ignore: held ? [this.#entity, held] : [this.#entity],
    });
    if (!ground) return undefined;
    const lastNormal = wasGrounded ? [...this.#world.get(this.#entity, Footing).normal] : ground.normal;
    const relative = vec3d.subtract(this.#velocity, ground.velocity);
    const leaving = Math.min(vec3d.dot(relative, ground.normal), vec3d.dot(relative, lastNormal), vec3d.dot(relative, this.#up));
    return leaving <= (wasGrounded ? LAUNCH_SPEED : STILL) * this.#scale ? ground : undefined;
  }

  /** Speed is measured level with the character, and the slope adds what it takes to stay on it. */
  #walk({ normal, velocity: carried }: Ground, wish: Float64Array): void {
    const up = this.#up;
    const relative = vec3d.subtract(this.#velocity, carried);
    const level = vec3d.addScaled(relative, up, -vec3d.dot(relative, up));
    vec3d.add(level, vec3d.truncate(vec3d.subtract(wish, level), this.#values.acceleration * this.#scale * this.#seconds), level);
    vec3d.add(carried, vec3d.addScaled(level, up, -vec3d.dot(level, normal) / vec3d.dot(up, normal)), this.#velocity);
  }

  /** It only ever adds speed along the wish, so a fling is kept. */
  #steerInAir(wish: Float64Array): void {
    const speed = vec3d.length(wish);
    if (speed === 0) return;
    const shortfall = Math.max(speed - vec3d.dot(this.#velocity, wish) / speed, 0);
    vec3d.addScaled(
      this.#velocity,
      wish,
      Math.min(shortfall, this.#values.airAcceleration * this.#scale * this.#seconds) / speed,
      this.#velocity,
    );
  }

  #jump(ground: Ground): void {
    const rise = vec3d.dot(vec3d.subtract(this.#velocity, ground.velocity), this.#up);
    vec3d.addScaled(this.#velocity, this.#up, this.#values.jumpSpeed * this.#scale - Math.min(rise, 0), this.#velocity);
  }

  /** Returns the lift. */
  #standOn({ gap, copy, point }: Ground, isLanding: boolean): number {
    const rate = isLanding && gap > 0 ? 1 / this.#seconds : Math.min(LEG_RATE, 1 / this.#seconds);
    const lift = Math.abs(gap) > STILL * this.#scale ? -gap * rate : 0;
    vec3d.addScaled(this.#velocity, this.#up, lift, this.#velocity);
    if (copy && !copy.body.build.isKinematic) this.#weighOn(copy.body, copy.sheet.end.localPoint(point), copy);
    return lift;
  }

  /** Its legs touch nothing, so its weight is handed over. A light body gets only what it can take without being crushed into the floor. */
  #weighOn(ground: Body, point: Float64Array, copy: NonNullable<Ground['copy']>): void {
    const mass = Math.min(massOf(this.#world, this.#entity), 4 * massOf(this.#world, ground.build.entity));
    applyImpulse(
      this.#world,
      ground.build.entity,
      copy.sheet.end.inverse().direction(vec3d.mulScalar(this.#gravity, mass * this.#seconds)),
      point,
    );
  }

  #write(ground: Ground | undefined): void {
    const [world, entity] = [this.#world, this.#entity];
    const pose = this.#body.pose.copy();
    standUp(pose, this.#hips, this.#up, this.#values.rightingRate, this.#seconds);
    const carriedTurn = ground && !ground.copy ? vec3d.dot(ground.spin, this.#up) * this.#seconds : 0;
    if (carriedTurn !== 0) turnAbout(pose, this.#hips, this.#up, carriedTurn);
    if (!samePose(pose, this.#body.pose)) writePose(world, entity, pose);
    if (vec3d.distance(this.#velocity, this.#body.velocity) > 1e-9 * this.#scale)
      world.set(entity, RigidBody, { velocity: this.#velocity });

    const footing = { isGrounded: ground !== undefined, ground: ground?.entity ?? null, normal: [...(ground?.normal ?? this.#up)] };
    if (JSON.stringify(footing) !== JSON.stringify(world.get(entity, Footing))) world.add(entity, componentValue(Footing, footing));
  }
}
