import { Bone, Rig } from '../../components/animation.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { changed, query } from '../../engine/ecs/query.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';

/** A bone that has gone no longer says whose it was. */
const FormerRigs = resource('FormerRigs', () => new Map<Entity, Entity>());

const Renamed = query(changed(Bone));

/** Counts a rig as changed when it gains or loses a bone, so that its clips and skins look their bones up again. */
export function trackBones(world: World): void {
  for (const bone of world.removed(Bone)) leaveRig(world, bone);
  for (const bone of world.query(Renamed)) {
    leaveRig(world, bone);
    const rig = world.columns(Bone).rig[bone];
    if (!rig) continue;
    world.resource(FormerRigs).set(bone, rig);
    if (world.has(rig, Rig)) world.markChanged(rig, Rig);
    else world.add(rig, Rig);
  }
}

function leaveRig(world: World, bone: Entity): void {
  const rig = world.resource(FormerRigs).get(bone);
  if (rig && world.has(rig, Rig)) world.markChanged(rig, Rig);
  world.resource(FormerRigs).delete(bone);
}

export function bonesByName(world: World, rig: Entity): Map<string, Entity> {
  const { name } = world.columns(Bone);
  return new Map(Array.from(world.sources(rig, Bone), (bone) => [name[bone], bone]));
}
