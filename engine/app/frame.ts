// The order of a frame. Everything that an App runs is listed here.
import type { World } from '../ecs/world.ts';
import { runSchedule } from './schedules.ts';
import { applyStateChanges } from './state.ts';
import { schedule } from './system.ts';
import { Clock } from './time.ts';

/** Once, before the first frame. */
export const Startup = schedule('Startup');
/** Each frame, first. Input is gathered here. */
export const PreUpdate = schedule('PreUpdate');
/** Once for each fixed step that the frame holds: none, one or several. Simulation belongs here. */
export const FixedUpdate = schedule('FixedUpdate');
/** Each frame, after the fixed steps. */
export const Update = schedule('Update');
/** Each frame, after `Update`. Transforms are propagated and views are planned here. */
export const PostUpdate = schedule('PostUpdate');
/** Each frame, last. */
export const Render = schedule('Render');

/** The engine's book-keeping on either side of `FixedUpdate`, where no game system can get outside it. */
export const BeforeStep = schedule('BeforeStep');
export const AfterStep = schedule('AfterStep');

export function runFrame(world: World, seconds: number): void {
  const clock = world.resource(Clock);
  const stepsBefore = clock.steps;
  clock.beginFrame(seconds);
  runSchedule(world, PreUpdate);
  applyStateChanges(world);
  while (clock.nextStep()) {
    runSchedule(world, BeforeStep);
    runSchedule(world, FixedUpdate);
    runSchedule(world, AfterStep);
  }
  runSchedule(world, Update);
  runSchedule(world, PostUpdate);
  runSchedule(world, Render);
  // Events wait for the fixed-step readers, even through a pause.
  world.endFrame(clock.steps === stepsBefore);
}
