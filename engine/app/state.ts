import { resource } from '../ecs/resource.ts';
import { invalidValue } from '../ecs/schema.ts';
import type { World } from '../ecs/world.ts';
import { TransomError } from '../error.ts';
import { runSchedule } from './schedules.ts';
import { type Condition, type Schedule, schedule } from './system.ts';

/** A mode that a game is in, such as menu, playing or paused. */
export interface State<Value extends string = string> {
  readonly name: string;
  readonly values: readonly Value[];
  readonly onEnter: Readonly<Record<Value, Schedule>>;
  readonly onExit: Readonly<Record<Value, Schedule>>;
}

interface Progress {
  current: string;
  next: string;
  entered: boolean;
}

export const States = resource('States', () => new Map<State, Progress>());

/** Declares a state, which starts at its first value. Give it to `app.addState`. */
export function state<const Value extends string>(name: string, values: readonly [Value, ...Value[]]): State<Value> {
  const schedules = (edge: string): Record<Value, Schedule> =>
    Object.fromEntries(values.map((value) => [value, schedule(`${name}.${edge}.${value}`)])) as Record<Value, Schedule>;
  return Object.freeze({ name, values, onEnter: schedules('onEnter'), onExit: schedules('onExit') });
}

/** The value in force. One that `setState` has asked for shows only after the next `PreUpdate`. */
export function getState<Value extends string>(world: World, state: State<Value>): Value {
  return progressOf(world, state).current as Value;
}

/** Takes effect after the next `PreUpdate`, so that the systems which follow it all see one value. */
export function setState<Value extends string>(world: World, state: State<Value>, value: NoInfer<Value>): void {
  if (!state.values.includes(value)) throw new TransomError(invalidValue(state.name, value, `one of ${state.values.join(', ')}`));
  progressOf(world, state).next = value;
}

/** Holds while the state has any of these values. */
export function inState<Value extends string>(state: State<Value>, ...values: [NoInfer<Value>, ...NoInfer<Value>[]]): Condition {
  return (world) => values.includes(getState(world, state));
}

export function addState(world: World, state: State): void {
  const [first] = state.values;
  if (!world.resource(States).has(state)) world.resource(States).set(state, { current: first, next: first, entered: false });
}

export function applyStateChanges(world: World): void {
  for (const [state, progress] of world.resource(States)) {
    const { current, next, entered } = progress;
    if (entered && current === next) continue;
    if (entered) runSchedule(world, state.onExit[current]);
    progress.current = next;
    progress.entered = true;
    runSchedule(world, state.onEnter[next]);
  }
}

function progressOf(world: World, state: State): Progress {
  const progress = world.resource(States).get(state);
  if (progress) return progress;
  throw new TransomError({ code: 'unknown-state', message: `The App has no state ${state.name}.`, fix: 'Pass it to app.addState.' });
}
