import { Time } from '../../engine/app/time.ts';
import type { World } from '../../engine/ecs/world.ts';
import { Advancing, ROUNDING } from './advance.ts';
import { Seeing } from './sight.ts';
import { type Swarm, Swarms } from './swarm.ts';

/** Brings each swarm that may be seen up to this frame. The others sleep, and catch up when they are next needed. */
export function simulateParticles(world: World): void {
  const swarms = world.resource(Swarms);
  const { all } = swarms;
  if (all.length === 0) return;
  const sight = world.resource(Seeing);
  const time = world.resource(Time);
  sight.look();
  let kept = 0;
  for (let i = 0; i < all.length; i++) {
    const swarm = all[i];
    swarm.isAwake = swarm.hasChanged || swarm.entity === null || sight.maySee(swarm);
    if (swarm.isAwake) simulate(world, swarm);
    else if (swarm.pool.count > 0 && hasSleptThroughAll(swarm, time)) {
      swarms.count -= swarm.pool.count;
      swarm.pool.clear();
    }
    if (swarm.entity && isDone(swarm, time)) swarms.done.push(world.handle(swarm.entity));
    if (swarm.entity || swarm.pool.count > 0) all[kept++] = swarm;
  }
  if (kept === all.length) return;
  all.length = kept;
  swarms.version++;
}

/** At the start of the next frame, so that everything else in this one still finds them whole. */
export function despawnSpentEmitters(world: World): void {
  const { done } = world.resource(Swarms);
  for (let handle = done.pop(); handle; handle = done.pop()) if (handle.entity) world.despawn(handle.entity);
}

function simulate(world: World, swarm: Swarm): void {
  const advancer = world.resource(Advancing);
  if (swarm.entity) swarm.nozzle.follow(world, swarm.entity);
  advancer.advance(swarm, 'end');
  if (swarm.owed > 0) advancer.emit(swarm, swarm.owed);
  swarm.nozzle.rest();
  swarm.owed = 0;
  swarm.hasChanged = false;
}

function hasSleptThroughAll({ simulatedTo, recipe, restlessUntil }: Swarm, { elapsed }: Time): boolean {
  return elapsed > Math.max(simulatedTo + recipe.longestLife, restlessUntil);
}

function isDone({ recipe, startedAt }: Swarm, time: Time): boolean {
  return recipe.fields.despawnWhenDone && recipe.fields.emitting && time.elapsed - startedAt > recipe.lastBirth + ROUNDING;
}
