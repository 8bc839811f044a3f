// The twin of a hall in Rapier alone, with its default settings.
import RAPIER from '@dimforge/rapier3d-compat';
import { CRATE } from '../scenes/crates.mjs';
import { cpuTime } from '../timing.mjs';

const xyz = ([x, y, z]) => ({ x, y, z });

export async function plainRapier({ floor, rooms }) {
  await RAPIER.init();
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  const cuboid = (size) => RAPIER.ColliderDesc.cuboid(...size.map((side) => side / 2)).setDensity(1000);
  for (const { position, size } of [floor, ...rooms.flatMap(({ walls }) => walls)])
    world.createCollider(cuboid(size).setTranslation(...position));
  const bodies = rooms
    .flatMap(({ crates }) => crates)
    .map(({ position, drive }) => {
      const body = world.createRigidBody(
        RAPIER.RigidBodyDesc.dynamic()
          .setTranslation(...position)
          .setLinearDamping(drive.damping)
          .setAngularDamping(drive.angularDamping),
      );
      world.createCollider(cuboid([CRATE, CRATE, CRATE]), body);
      body.addForce(xyz(drive.force), true);
      body.addTorque(xyz(drive.torque), true);
      return body;
    });
  const isTouching = (body) => {
    let points = 0;
    world.contactPairsWith(body.collider(0), (other) =>
      world.contactPair(body.collider(0), other, (manifold) => {
        points += manifold.numSolverContacts();
      }),
    );
    return points > 0;
  };
  const pose = { position: { x: 0, y: 0, z: 0 }, rotation: { x: 0, y: 0, z: 0, w: 1 } };
  const steps = [];
  return {
    steps,
    /** No game can do with less than the step and each body's pose. */
    frame() {
      const start = cpuTime();
      world.step();
      steps.push(cpuTime() - start);
      for (const body of bodies) {
        body.translation(pose.position);
        body.rotation(pose.rotation);
      }
    },
    census: () => ({ awake: bodies.filter((body) => !body.isSleeping()).length, touching: bodies.filter(isTouching).length }),
    dispose: () => world.free(),
  };
}
