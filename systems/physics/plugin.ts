import { Preparers } from '../../components/assets.ts';
import { Memories } from '../../components/memory.ts';
import { NetSystems } from '../../components/net.ts';
import { PhysicsSystems } from '../../components/physics.ts';
import { PortalSystems } from '../../components/portal.ts';
import type { App } from '../../engine/app/app.ts';
import { FixedUpdate } from '../../engine/app/frame.ts';
import { portalPlugin } from '../portals/plugin.ts';
import { shapePlugin } from '../shapes/plugin.ts';
import { aimAtStepEnd, syncPhysics } from './catch-up.ts';
import { changeGravity } from './change-gravity.ts';
import { announceCollisions } from './contacts.ts';
import { noteTies, syncJoints } from './joints.ts';
import { moveKinematics } from './move-kinematics.ts';
import { prepareCopies } from './prepare-copies.ts';
import { prepareSolid } from './prepare-solid.ts';
import { loadRapier, Rapier } from './rapier.ts';
import { Spaces } from './space.ts';
import { stepSpaces } from './step-spaces.ts';
import { writeBodies } from './write-bodies.ts';

/** Rigid bodies, joints and queries. Rapier is fetched when this is added, and not before. */
export async function solverPlugin(app: App): Promise<void> {
  const { world } = app;
  await app.addPlugins(portalPlugin, shapePlugin);
  world.insertResource(Rapier, await loadRapier());
  world.resource(Memories).push(noteTies);
  world.resource(Preparers).push(prepareSolid);
  app.onDispose(() => {
    for (const space of world.resource(Spaces).byRoom.values()) world.resource(Spaces).free(space);
  });

  const { Control, Step } = PhysicsSystems;
  const step = [syncPhysics, moveKinematics, aimAtStepEnd, syncJoints, prepareCopies, stepSpaces, writeBodies, announceCollisions];
  app.addSystems(FixedUpdate, step, { chain: true, inSet: Step });
  app.addSystems(FixedUpdate, changeGravity, { late: true, after: PortalSystems.Crossing, inSet: NetSystems.Predict });
  app.configureSets(FixedUpdate, Control, { late: true, before: Step });
  app.configureSets(FixedUpdate, Step, { late: true, before: PortalSystems.Crossing });
}
