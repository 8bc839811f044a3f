import { FirstPerson } from '../../../components/first-person.ts';
import { PointLight, SpotLight } from '../../../components/light.ts';
import { NetSystems, Puppet } from '../../../components/net.ts';
import { RigidBody } from '../../../components/physics.ts';
import { Transform } from '../../../components/transform.ts';
import { AfterStep, BeforeStep, FixedUpdate } from '../../../engine/app/frame.ts';
import { runSchedule, runSet } from '../../../engine/app/schedules.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { EventQueue } from '../../../engine/ecs/event.ts';
import type { Quat } from '../../../engine/ecs/fields.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { currentHolds } from '../../characters/holds.ts';
import { jump } from '../../staging/rewrite.ts';
import { familyOf } from '../../transform/hierarchy.ts';
import { type Command, face, NO_COMMAND, Obeying, obey } from '../commands.ts';
import { PREDICTED_TYPES } from '../predicted-types.ts';
import type { Correction, EntityNews } from '../protocol.ts';
import { cameTrue, type Forecast, forecastOf } from './forecast.ts';
import { readControls } from './read-controls.ts';
import type { Replica } from './replica.ts';
import type { Replicas } from './replicas.ts';
import { Ride } from './ride.ts';
import { holdInView } from './smoothing.ts';

interface Step {
  readonly number: number;
  readonly command: Command;
  forecasts: readonly Forecast[];
}

/** Three seconds. With no word from the server for longer, the player stands still rather than go where it may not. */
const MOST_AHEAD = 180;

/**
 * Runs the local player, and what it holds, ahead of the server. When the server's state after a command is not what was forecast, it
 * goes back to that state and runs the later commands again, through any crossings, with the same systems.
 */
export class Prediction {
  /** How many times that has been needed. */
  corrections = 0;
  isReplaying = false;
  readonly #world: World;
  readonly #replicas: Replicas;
  readonly #ride: Ride;
  /** Events of steps that are run again go here, where the game does not hear them twice. */
  readonly #asides = new Map<object, EventQueue>();
  /** The avatar is first. */
  #bodies: readonly Replica[] = [];
  /** From the latest that the server has answered. */
  #steps: Step[] = [];
  #nextNumber = 0;
  #command = NO_COMMAND;
  #facing: Quat = [0, 0, 0, 1];
  #pending: Correction | undefined;

  constructor(world: World, replicas: Replicas) {
    this.#world = world;
    this.#replicas = replicas;
    this.#ride = new Ride(world);
  }

  get avatar(): Entity | null {
    const entity = this.#bodies[0]?.entity;
    return entity && this.#world.has(entity, FirstPerson) ? entity : null;
  }

  /** For a new connection, whose server will never see the commands so far. */
  forget(): void {
    this.#steps = [];
  }

  /** It is acted on before the next step. A new avatar is taken up at once, so that it is never left to be a puppet. */
  hear(correction: Correction): void {
    this.#pending = correction;
    const avatar = this.#replicas.byId.get(correction.bodies[0].id);
    if (avatar === this.#bodies[0] || !avatar?.entity) return;
    this.#predict([avatar]);
    this.#facing = this.#world.get(avatar.entity, Transform).rotation;
    for (const step of this.#steps) step.forecasts = [];
  }

  /** Call it before anything else in a step. It gives the step's command, unless there is none to send. */
  beginStep(isConnected: boolean): Step | undefined {
    const { avatar } = this;
    if (!avatar) return undefined;
    const command = readControls(this.#world, avatar, this.#facing);
    if (this.#pending && this.#reconcile(this.#pending)) face(this.#world, avatar, command);
    this.#pending = undefined;
    const isHeard = isConnected && this.#steps.length < MOST_AHEAD;
    this.#command = isHeard ? command : NO_COMMAND;
    if (!isHeard) return undefined;
    this.#steps.push({ number: this.#nextNumber++, command, forecasts: [] });
    return this.#steps.at(-1);
  }

  obey(): void {
    this.#world.resource(Obeying).clear();
    if (this.avatar) obey(this.#world, this.avatar, this.#command);
  }

  endStep(step = this.#steps.at(-1)): void {
    if (this.avatar) this.#facing = this.#world.get(this.avatar, Transform).rotation;
    if (step?.command === this.#command) step.forecasts = this.#forecasts();
  }

  /** Says whether it had to go back. */
  #reconcile({ ack, bodies }: Correction): boolean {
    this.#steps = this.#steps.filter(({ number }) => number >= ack);
    const [answered] = this.#steps.filter(({ number }) => number === ack);
    const known = bodies.filter(({ id }) => this.#replicas.byId.get(id)?.ready);
    const isRight = answered?.forecasts.length === known.length && known.every((body, place) => cameTrue(answered.forecasts[place], body));
    if (isRight || known[0] !== bodies[0]) return false;
    const replicas = known.map(({ id }) => this.#replicas.byId.get(id) as Replica);
    const concerned = new Set([...this.#bodies, ...replicas].flatMap(({ ready }) => ready ?? []));
    const releases = Array.from(concerned, (body) => holdInView(this.#world, body));
    this.#aside(() => {
      this.#predict(replicas);
      for (const [place, body] of known.entries()) this.#putBack(replicas[place], body);
      if (answered) answered.forecasts = this.#forecasts();
      const entities = replicas.map(({ entity }) => entity as Entity);
      this.#ride.during(entities, () => {
        for (const step of this.#steps) if (step !== answered) this.#replay(step);
      });
    });
    for (const release of releases) release();
    this.corrections++;
    return true;
  }

  /** The systems that follow crossings must have read the last of them on each side, or they would be misled by one from the other. */
  #aside(work: () => void): void {
    const world = this.#world;
    currentHolds(world);
    const queues = world.swapQueues(this.#asides);
    this.isReplaying = true;
    try {
      work();
      currentHolds(world);
    } finally {
      this.isReplaying = false;
      for (const queue of world.swapQueues(queues).values()) for (let frame = 0; frame < 2; frame++) queue.age();
    }
  }

  #predict(bodies: readonly Replica[]): void {
    for (const replica of new Set([...this.#bodies, ...bodies])) {
      const [{ entity }, isPredicted] = [replica, bodies.includes(replica)];
      if (!entity || replica.isPredicted === isPredicted) continue;
      replica.isPredicted = isPredicted;
      if (isPredicted) this.#world.remove(entity, Puppet);
      else this.#release(replica, entity);
      if (this.#world.has(entity, RigidBody)) this.#world.markChanged(entity, RigidBody);
    }
    this.#bodies = bodies;
  }

  #release(replica: Replica, entity: Entity): void {
    this.#world.add(entity, Puppet);
    this.#replicas.rewrite(replica, [...PREDICTED_TYPES, PointLight, SpotLight]);
    this.#replicas.place(replica);
  }

  #putBack(replica: Replica, { components }: EntityNews): void {
    const entity = replica.entity as Entity;
    this.#replicas.write(replica, new Map(PREDICTED_TYPES.map((type) => [type, components[type.name] ?? null])), true);
    jump(this.#world, entity);
    // A crossing scales the lights that a traveler carries.
    for (const member of familyOf(this.#world, entity)) {
      const carried = this.#replicas.of(member);
      if (carried) this.#replicas.rewrite(carried, [PointLight, SpotLight]);
    }
  }

  #replay(step: Step): void {
    const world = this.#world;
    this.#command = step.command;
    if (this.avatar) face(world, this.avatar, step.command);
    runSchedule(world, BeforeStep);
    runSet(world, FixedUpdate, NetSystems.Predict);
    runSchedule(world, AfterStep);
    this.endStep(step);
  }

  #forecasts(): Forecast[] {
    return this.#bodies.flatMap(({ ready }) => (ready ? forecastOf(this.#world, this.#replicas, ready) : []));
  }
}
