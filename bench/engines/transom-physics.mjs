// Rooms of crates in Transom, with no GPU.
import * as T from 'transom-engine';
import { CRATE, DOOR } from '../scenes/crates.mjs';
import { cpuTime } from '../timing.mjs';

/** `links` are pairs of doorways, each `{ room, position, turn }`, where `room` is an index into `rooms`. */
export async function transomPhysics(rooms, links) {
  const app = await new T.App().addPlugins(T.corePlugins, T.physicsPlugin);
  const { world } = app;
  const ids = rooms.map(() => world.spawn(T.Room));
  const bodies = rooms.flatMap((room, i) => furnish(world, T.InRoom(ids[i]), room));
  const doorway = ({ room, position, turn }) => [T.InRoom(ids[room]), T.Transform({ position, rotation: T.yaw(turn) }), T.Aperture(DOOR)];
  for (const [entry, exit] of links) world.spawn(doorway(entry), T.PortalLink({ to: world.spawn(doorway(exit)) }));
  const contacts = countContacts(app);
  const crossings = countCrossings(app);
  const count = (test) => bodies.filter(test).length;
  return {
    crossings,
    steps: timeSteps(app),
    frame: () => app.update(),
    census: () => ({
      awake: count((body) => !T.isAsleep(world, body)),
      touching: count((body) => contacts.get(body) > 0),
      straddling: count((body) => world.has(body, T.Straddling)),
    }),
    dispose: () => app.dispose(),
  };
}

function furnish(world, inRoom, { floor, walls, crates }) {
  const box = ({ position, size }) => [inRoom, T.Transform({ position }), T.Mesh({ size }), T.Collider];
  for (const solid of [floor, ...walls]) world.spawn(box(solid));
  return crates.map(({ position, drive: { force, torque, ...damping } }) => {
    return world.spawn(box({ position, size: [CRATE, CRATE, CRATE] }), T.RigidBody(damping), T.Traveler, T.Force({ force, torque }));
  });
}

/** The milliseconds of each step from the start of `FixedUpdate` until its bodies have been taken through their portals. */
function timeSteps(app) {
  const steps = [];
  let start = 0;
  app.addSystems(
    T.FixedUpdate,
    () => {
      start = cpuTime();
    },
    { before: T.PhysicsSystems.Control },
  );
  app.addSystems(T.FixedUpdate, () => steps.push(cpuTime() - start), { after: T.PortalSystems.Crossing });
  return steps;
}

/** How many there were in each frame. */
function countCrossings(app) {
  const crossings = [];
  app.addSystems(T.Update, (world) => crossings.push(world.read(T.Crossed).length));
  return crossings;
}

function countContacts(app) {
  const contacts = new Map();
  const tally = (collisions, change) => {
    for (const { a, b } of collisions) for (const entity of [a, b]) contacts.set(entity, (contacts.get(entity) ?? 0) + change);
  };
  app.addSystems(T.Update, (world) => {
    tally(world.read(T.CollisionStarted), 1);
    tally(world.read(T.CollisionEnded), -1);
  });
  return contacts;
}
