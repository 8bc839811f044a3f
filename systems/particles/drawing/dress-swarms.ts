import type { Entity } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { deviceResource } from '../../../engine/gpu/device-resource.ts';
import { claimPicture, type GpuPicture, Pictures, usablePicture } from '../../render/pictures/pictures.ts';
import type { Recipe } from '../recipe.ts';
import { type Swarm, Swarms } from '../swarm.ts';

interface Coat {
  readonly recipe: Recipe;
  readonly picture: GpuPicture | undefined;
}

/** The picture that each swarm holds on the GPU. A swarm keeps it after its emitter, and so the file, has gone. */
export const Coats = deviceResource('ParticleCoats', () => ({ version: -1, bySwarm: new Map<Swarm, Coat>() }));

export function dressSwarms(world: World): void {
  const { all, version } = world.resource(Swarms);
  const coats = world.resource(Coats);
  if (coats.version === version) return;
  coats.version = version;
  for (const swarm of coats.bySwarm.keys()) if (!swarm.entity && swarm.pool.count === 0) undress(world, swarm);
  for (const swarm of all) if (swarm.entity && coats.bySwarm.get(swarm)?.recipe !== swarm.recipe) dress(world, swarm, swarm.entity);
}

function dress(world: World, swarm: Swarm, entity: Entity): void {
  const { recipe } = swarm;
  const image = usablePicture(world, entity, 'ParticleEmitter.image', recipe.fields.image);
  undress(world, swarm);
  world.resource(Coats).bySwarm.set(swarm, { recipe, picture: image && claimPicture(world, image, 'srgb') });
}

function undress(world: World, swarm: Swarm): void {
  const { bySwarm } = world.resource(Coats);
  const picture = bySwarm.get(swarm)?.picture;
  if (picture) world.resource(Pictures).release(picture);
  bySwarm.delete(swarm);
}
