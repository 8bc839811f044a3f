import { FirstPersonSystems } from '../../components/first-person.ts';
import { Memories } from '../../components/memory.ts';
import { NetSystems } from '../../components/net.ts';
import { PhysicsSystems } from '../../components/physics.ts';
import { PortalSystems } from '../../components/portal.ts';
import { TransformSystems } from '../../components/transform.ts';
import type { App } from '../../engine/app/app.ts';
import { BeforeStep, FixedUpdate, PostUpdate } from '../../engine/app/frame.ts';
import { firstPersonPlugin } from '../first-person/plugin.ts';
import { solverPlugin } from '../physics/plugin.ts';
import { carryBodies } from './carry.ts';
import { clearFloorPortals } from './clear-floor-portals.ts';
import { driveCharacters, pivotAtHips, relaxLegs, turnFootings } from './drive-characters.ts';
import { noteHolds } from './holds.ts';
import { grabAndThrow } from './obey-player.ts';
import { swingBooms } from './swing-booms.ts';

/** Bodies, joints, queries and characters. It fetches Rapier, which a game that does not add it never downloads. */
export async function physicsPlugin(app: App): Promise<void> {
  await app.addPlugins(solverPlugin, firstPersonPlugin);
  app.world.resource(Memories).push(noteHolds);
  const order = { late: true, before: TransformSystems.Propagate };
  app.addSystems(BeforeStep, pivotAtHips, order);
  app.addSystems(FixedUpdate, [driveCharacters, grabAndThrow, carryBodies], { chain: true, inSet: PhysicsSystems.Control });
  app.addSystems(FixedUpdate, relaxLegs, {
    late: true,
    after: PhysicsSystems.Step,
    before: PortalSystems.Crossing,
    inSet: NetSystems.Predict,
  });
  app.addSystems(FixedUpdate, [turnFootings, clearFloorPortals], { late: true, after: PortalSystems.Crossing, inSet: NetSystems.Predict });
  app.addSystems(PostUpdate, [pivotAtHips, swingBooms], { ...order, chain: true, after: FirstPersonSystems.PlaceEyes });
}
