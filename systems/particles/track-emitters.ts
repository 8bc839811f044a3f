import { ParticleEmitter } from '../../components/particles.ts';
import { DrawnTransform } from '../../components/transform.ts';
import { Time } from '../../engine/app/time.ts';
import { type Entity, NO_ENTITY } from '../../engine/ecs/entity.ts';
import { changed, query } from '../../engine/ecs/query.ts';
import type { World } from '../../engine/ecs/world.ts';
import { Advancing } from './advance.ts';
import { Orders } from './emit-particles.ts';
import { Recipe } from './recipe.ts';
import { Swarm, Swarms } from './swarm.ts';

const Edited = query(changed(ParticleEmitter));
const Redrawn = query(ParticleEmitter, changed(DrawnTransform));

/** Keeps a swarm for each emitter. One that has slept catches up before it learns of a change, as its past was under the old terms. */
export function trackEmitters(world: World): void {
  const { byEntity } = world.resource(Swarms);
  // An emitter may be asked for its last particles and despawned at once.
  takeOrders(world);
  for (const entity of world.removed(ParticleEmitter)) orphan(world, byEntity.get(entity));
  for (const entity of world.query(Edited)) {
    const swarm = byEntity.get(entity);
    if (swarm) edit(world, swarm, entity);
    else add(world, entity);
  }
  for (const entity of world.query(Redrawn)) {
    const swarm = byEntity.get(entity) as Swarm;
    if (!swarm.nozzle.isAt(world, entity)) wake(world, swarm);
    readVisibility(world, swarm, entity);
  }
  takeOrders(world);
  if (world.resource(Orders).size > 0) world.resource(Orders).clear();
}

function takeOrders(world: World): void {
  const orders = world.resource(Orders);
  if (orders.size === 0) return;
  for (const [entity, count] of orders) {
    const swarm = world.resource(Swarms).byEntity.get(entity);
    if (!swarm) continue;
    swarm.owed += count;
    orders.delete(entity);
    wake(world, swarm);
  }
}

function add(world: World, entity: Entity): void {
  const swarms = world.resource(Swarms);
  const swarm = new Swarm(entity, new Recipe(world.get(entity, ParticleEmitter)), swarms.frameStart);
  swarm.nozzle.follow(world, entity);
  readVisibility(world, swarm, entity);
  swarms.all.push(swarm);
  swarms.byEntity.set(entity, swarm);
  swarms.version++;
}

function edit(world: World, swarm: Swarm, entity: Entity): void {
  const recipe = new Recipe(world.get(entity, ParticleEmitter));
  wake(world, swarm);
  if (recipe.fields.emitting && !swarm.recipe.fields.emitting) swarm.restart();
  swarm.recipe = recipe;
  world.resource(Swarms).version++;
}

function orphan(world: World, swarm: Swarm | undefined): void {
  if (!swarm) return;
  const { room } = swarm.nozzle.now;
  if (room === NO_ENTITY || world.isAlive(room)) wake(world, swarm);
  else swarm.owed = 0;
  world.resource(Swarms).byEntity.delete(swarm.entity as Entity);
  swarm.entity = null;
}

function wake(world: World, swarm: Swarm): void {
  world.resource(Advancing).advance(swarm, 'start');
  swarm.disturb(world.resource(Time).elapsed);
  swarm.surveyedIn = -1;
  swarm.hasChanged = true;
}

function readVisibility(world: World, swarm: Swarm, entity: Entity): void {
  const { hidden, inEveryRoom } = world.columns(DrawnTransform);
  swarm.isHidden = hidden[entity] === 1;
  swarm.isEverywhere = inEveryRoom[entity] === 1;
}
