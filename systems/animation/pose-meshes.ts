import { Bone, Morph, Skin } from '../../components/animation.ts';
import { ChildOf, DrawnTransform } from '../../components/transform.ts';
import { Time } from '../../engine/app/time.ts';
import { type Entity, NO_ENTITY } from '../../engine/ecs/entity.ts';
import { changed, query } from '../../engine/ecs/query.ts';
import type { World } from '../../engine/ecs/world.ts';
import { Deformations } from './deformation.ts';

const MovedBones = query(Bone, changed(DrawnTransform));
const MovedSkins = query(Skin, changed(DrawnTransform));
const Reweighted = query(changed(Morph));

/** Brings each deformed mesh, and its bounds, up to where its bones are drawn and what its weights are. */
export function poseMeshes(world: World): void {
  const rigs = world.columns(Bone).rig;
  let latestRig = NO_ENTITY;
  for (const bone of world.query(MovedBones)) {
    // The bones of a rig mostly come together.
    if (rigs[bone] === latestRig) continue;
    latestRig = rigs[bone];
    for (const entity of world.sources(latestRig, Skin)) poseMesh(world, entity);
  }
  for (const entity of world.query(MovedSkins)) poseMesh(world, entity);
  for (const entity of world.query(Reweighted)) {
    poseMesh(world, entity);
    for (const child of world.sources(entity, ChildOf)) poseMesh(world, child);
  }
}

function poseMesh(world: World, entity: Entity): void {
  const deformation = world.resource(Deformations).get(entity);
  const { frames } = world.resource(Time);
  if (!deformation || deformation.frame === frames) return;
  deformation.frame = frames;
  deformation.update();
}
