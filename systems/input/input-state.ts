import type { Action, Control, Input } from '../../components/input.ts';
import type { Time } from '../../engine/app/time.ts';
import { invalidValue } from '../../engine/ecs/schema.ts';
import { TransomError } from '../../engine/error.ts';
import { requireControls } from './controls.ts';

/** How far a stick or trigger goes to be held, and comes back to be let go. The gap keeps a trembling finger from firing twice. */
const THRESHOLD = { press: 0.5, release: 0.4 };

/** What one control did over some stretch of time. */
class Activity {
  held = false;
  wasHeld = false;
  pressed = false;
  released = false;
  /** How far it is pushed at the end, from 0 to 1. */
  amount = 0;
  distance = 0;

  /** Adds on the stretch that followed this one. */
  extend(later: Activity): void {
    this.held = later.held;
    this.amount = later.amount;
    this.pressed ||= later.pressed;
    this.released ||= later.released;
    this.distance += later.distance;
  }

  restart(): void {
    this.wasHeld = this.held;
    this.pressed = this.released = false;
    this.distance = 0;
  }
}

/** Reports flow from `incoming` to `frame` each frame, and on through `unstepped` to `step` whenever a step comes. */
class ControlState {
  readonly incoming = new Activity();
  readonly frame = new Activity();
  readonly unstepped = new Activity();
  readonly step = new Activity();
  /** How many bindings it is in. */
  uses = 0;
}

interface Binding {
  readonly controls: readonly Control[];
  readonly sources: readonly { readonly state: ControlState; readonly sign: number }[];
}

export class InputState implements Input {
  readonly #time: Time;
  readonly #controls = new Map<Control, ControlState>();
  readonly #bindings = new Map<Action, Binding>();

  constructor(time: Time) {
    this.#time = time;
  }

  pressed(action: Action): boolean {
    return this.#any(action, 'held');
  }

  /** A second key for an action that is already held is no new press, unless the first was let go meanwhile. */
  justPressed(action: Action): boolean {
    return this.#any(action, 'pressed') && !this.#heldThroughout(action);
  }

  justReleased(action: Action): boolean {
    return this.#any(action, 'released') && !this.#heldThroughout(action);
  }

  value(action: Action): number {
    let forward = 0;
    let reverse = 0;
    let distance = 0;
    for (const { state, sign } of this.#binding(action).sources) {
      const activity = this.#current(state);
      // A tap that began and ended between two steps still counts for one.
      const amount = activity.pressed && !activity.held ? 1 : activity.amount;
      if (sign > 0) forward = Math.max(forward, amount);
      else reverse = Math.max(reverse, amount);
      distance += activity.distance * sign;
    }
    return forward - reverse + distance;
  }

  bindings(action: Action): readonly Control[] {
    return this.#binding(action).controls;
  }

  bind(action: Action, controls: readonly Control[]): void {
    requireControls(action.name, controls);
    const sources = controls.map((control) => ({ state: this.#state(control.replace('-', '')), sign: control[0] === '-' ? -1 : 1 }));
    for (const { state } of this.#bindings.get(action)?.sources ?? []) state.uses--;
    for (const { state } of sources) state.uses++;
    this.#bindings.set(action, { controls: [...controls], sources });
  }

  isBound(control: Control): boolean {
    return Boolean(this.#controls.get(control)?.uses);
  }

  press(control: Control, amount = 1): void {
    if (!(amount >= 0 && amount <= 1)) throw new TransomError(invalidValue(control, amount, 'an amount from 0 to 1'));
    const { incoming } = this.#state(control);
    const held = amount >= (incoming.held ? THRESHOLD.release : THRESHOLD.press);
    incoming.pressed ||= held && !incoming.held;
    incoming.released ||= incoming.held && !held;
    incoming.held = held;
    incoming.amount = amount;
  }

  release(control: Control): void {
    this.press(control, 0);
  }

  releaseAll(): void {
    for (const control of this.#controls.keys()) this.release(control);
  }

  move(control: Control, distance: number): void {
    if (!Number.isFinite(distance)) throw new TransomError(invalidValue(control, distance, 'a distance in pixels'));
    this.#state(control).incoming.distance += distance;
  }

  beginFrame(): void {
    for (const { incoming, frame, unstepped } of this.#controls.values()) {
      frame.restart();
      frame.extend(incoming);
      unstepped.extend(incoming);
      incoming.restart();
      // What the player does in a pause menu must not reach the game when it resumes.
      if (this.#time.paused) unstepped.restart();
    }
  }

  beginStep(): void {
    for (const { unstepped, step } of this.#controls.values()) {
      step.restart();
      step.wasHeld = unstepped.wasHeld;
      step.extend(unstepped);
      unstepped.restart();
    }
  }

  #any(action: Action, flag: 'held' | 'pressed' | 'released'): boolean {
    for (const { state } of this.#binding(action).sources) if (this.#current(state)[flag]) return true;
    return false;
  }

  #heldThroughout(action: Action): boolean {
    for (const { state } of this.#binding(action).sources) {
      const { wasHeld, released } = this.#current(state);
      if (wasHeld && !released) return true;
    }
    return false;
  }

  #current(state: ControlState): Activity {
    return this.#time.inFixedStep ? state.step : state.frame;
  }

  #binding(action: Action): Binding {
    if (!this.#bindings.has(action)) this.bind(action, action.defaults);
    return this.#bindings.get(action) as Binding;
  }

  #state(control: Control): ControlState {
    if (!this.#controls.has(control)) this.#controls.set(control, new ControlState());
    return this.#controls.get(control) as ControlState;
  }
}
