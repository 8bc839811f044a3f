// A player who sees the world and touches only the keys and the mouse. Each `yield` is one frame. It runs in Node and in a page.
import { type Entity, FirstPerson, GlobalTransform, Holding, Name, query, roomOf, Transform, type World } from 'transom-engine';
import { Arrow } from '../../examples/gallery/kit/signs.ts';
import { exhibitOf, poseOf, visitorOf } from '../../examples/gallery/visitor/visitor.ts';

/** Controls go by the engine's names: `KeyW`, `MouseLeft`. */
export interface Hands {
  press(control: string): void;
  release(control: string): void;
  moveMouse(right: number, down: number): void;
}

const [Arrows, Named] = [query(Arrow), query(Name)];
const SECOND = 60;
/** Radians in a frame. */
const FASTEST_TURN = 0.1;
const limit = (value, most) => Math.max(-most, Math.min(value, most));

export class Player {
  readonly world: World;
  readonly hands: Hands;
  readonly body: Entity;

  constructor(world: World, hands: Hands) {
    this.world = world;
    this.hands = hands;
    this.body = visitorOf(world);
  }

  get room(): string {
    return this.roomOf(this.body);
  }

  get exhibit(): number {
    return exhibitOf(this.world, this.body);
  }

  get held(): Entity | null {
    return this.world.target(this.body, Holding);
  }

  roomOf(entity: Entity): string {
    return this.world.get(roomOf(this.world, entity), Name).value;
  }

  /** The nearest thing of this name, in the same room if there is one. */
  find(name: string): Entity {
    const distance = (entity) => (this.roomOf(entity) === this.room ? Math.hypot(...this.see(this.placeOf(entity))) : 1e9);
    const things = this.world.query(Named).entities.filter((entity) => this.world.get(entity, Name).value === name);
    return things.sort((a, b) => distance(a) - distance(b))[0];
  }

  placeOf(entity: Entity): number[] {
    return this.world.get(entity, GlobalTransform).matrix.slice(12, 15);
  }

  /** A point of the room, in the player's own metres and axes. */
  see(point): Float64Array {
    return poseOf(this.world, this.body).localPoint(point);
  }

  *wait(seconds: number) {
    for (let frame = 0; frame < seconds * SECOND; frame++) yield;
  }

  *until(what: string, seconds: number, isDone: () => boolean) {
    for (let frame = 0; !isDone(); frame++) {
      if (frame > seconds * SECOND) throw new Error(`Could not ${what}: in ${this.room} at ${this.placeOf(this.body)}`);
      yield;
    }
  }

  *tap(control: string) {
    this.hands.press(control);
    yield;
    this.hands.release(control);
    yield;
  }

  /** Moves the mouse for one frame, and gives the angle that was left to turn. With a `pitch` it looks at that height instead. */
  steer(point, pitch?: number): number {
    const eye = this.world.get(this.body, FirstPerson);
    const [x, y, z] = this.see(point);
    const [right, down] = [Math.atan2(x, -z), eye.pitch - (pitch ?? Math.atan2(y - eye.eyeHeight, Math.hypot(x, z)))];
    this.hands.moveMouse(Math.round(limit(right, FASTEST_TURN) / eye.lookSpeed), Math.round(limit(down, FASTEST_TURN) / eye.lookSpeed));
    return Math.hypot(right, down);
  }

  *lookAt(target: Entity | number[], pitch?: number) {
    yield* this.until('look', 5, () => this.steer(Array.isArray(target) ? target : this.placeOf(target), pitch) < 0.02);
  }

  *walkTo(point: number[], pitch = 0) {
    yield* this.lookAt(point, pitch);
    this.hands.press('KeyW');
    yield* this.until(`reach ${point}`, 20, () => {
      const [x, , z] = this.see(point);
      if (Math.hypot(x, z) > 0.4) this.steer(point, pitch);
      return Math.hypot(x, z) < 0.15 || (z > 0 && Math.hypot(x, z) < 0.4);
    });
    this.hands.release('KeyW');
    yield* this.wait(0.2);
  }

  /** Walks straight on until a portal has moved the player. */
  *walkThrough() {
    this.hands.press('KeyW');
    yield* this.until('get through', 10, this.#watchForJump());
    yield* this.wait(0.6);
    this.hands.release('KeyW');
  }

  *pickUp(name: string) {
    const thing = this.find(name);
    yield* this.lookAt(thing);
    this.hands.press('KeyW');
    yield* this.until(
      `get near the ${name}`,
      10,
      () => this.steer(this.placeOf(thing)) < 0.1 && Math.hypot(...this.see(this.placeOf(thing))) < 2.4,
    );
    this.hands.release('KeyW');
    yield* this.wait(0.15);
    yield* this.lookAt(thing);
    yield* this.tap('KeyE');
    yield* this.until(`pick up the ${name}`, 0.1, () => this.held === thing);
  }

  /** Knows nothing of the way but the arrows on the floor. Past the last in a row, it keeps straight on. */
  *followArrows(isThere: () => boolean) {
    const hasJumped = this.#watchForJump();
    let target = this.#nextArrow();
    this.hands.press('KeyW');
    yield* this.until('follow the arrows', 150, () => {
      if (hasJumped()) target = this.#nextArrow();
      const [x, , z] = this.see(target.point);
      if (target.heading && Math.hypot(x, z) < 0.5) target = this.#nextArrow(target);
      this.steer(target.point, -0.1);
      return isThere();
    });
    this.hands.release('KeyW');
  }

  #nextArrow(last?: { point: number[]; heading: number[] }) {
    const pose = poseOf(this.world, this.body);
    const from = last ?? { point: [...pose.position], heading: [...pose.direction([0, 0, -1])] };
    const room = roomOf(this.world, this.body);
    let best = { point: from.point.map((lane, axis) => lane + 50 * from.heading[axis]), heading: null };
    let nearest = 5.5 * pose.scale;
    for (const arrow of this.world.query(Arrows)) {
      const { matrix, room: arrowRoom } = this.world.get(arrow, GlobalTransform);
      const [point, back] = [matrix.slice(12, 15), matrix.slice(8, 11)];
      const offset = point.map((lane, axis) => lane - from.point[axis]);
      const [distance, size] = [Math.hypot(...offset), Math.hypot(...back)];
      const ahead = offset.reduce((sum, lane, axis) => sum + lane * from.heading[axis], 0);
      const isInReach = arrowRoom === room && Math.abs(size / pose.scale - 1) < 0.1 && Math.abs(this.see(point)[1]) < 1.5;
      if (!isInReach || ahead <= 0.3 * distance || distance >= nearest) continue;
      [best, nearest] = [{ point, heading: back.map((lane) => -lane / size) }, distance];
    }
    return best;
  }

  /** Gives a function that says whether the player has been through a portal since it was last asked. */
  #watchForJump(): () => boolean {
    const read = () => ({ room: this.room, place: this.world.get(this.body, Transform).position });
    let last = read();
    return () => {
      const before = last;
      last = read();
      return last.room !== before.room || Math.hypot(...last.place.map((lane, axis) => lane - before.place[axis])) > 1;
    };
  }
}
