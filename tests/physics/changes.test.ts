// The step keeps what it worked out last time, and does not read its own writes. A game's changes must get through all the same.
import { Aperture, FixedUpdate, PhysicsSystems, PortalSystems, RigidBody, Transform } from 'transom-engine';
import { expect, test } from 'vitest';
import { box, hall, lab, moving, PLACINGS, similarity, WEIGHTLESS } from './fixture.ts';

/** A weightless plank that reaches a metre through the doorway, and creeps sideways, so that it stays awake and where it is. */
async function creepingPlank(more = {}) {
  const plank = box([0, 1, 0.1], [0.2, 0.2, 2.2], { body: { velocity: [0.02, 0, 0], lockRotation: true } });
  const scene = await hall({ near: [plank], ...WEIGHTLESS, ...more }, PLACINGS.turned);
  scene.run(0.2);
  return { ...scene, plank: scene.things[0] };
}

test('a straddler meets a post that is put up beyond the aperture', async () => {
  const { put, run, away, plank, where } = await creepingPlank();
  put({ room: away, ...box([0.25, 1, -0.7], [0.2, 2, 0.2]) }, similarity(PLACINGS.turned));
  run(5);
  expect(where(plank)[0]).toBeCloseTo(0.05, 2);
});

test('a straddler passes where a post beyond the aperture was', async () => {
  const { world, run, things, plank, where } = await creepingPlank({ far: [box([0.25, 1, -0.7], [0.2, 2, 0.2])] });
  world.despawn(things[1]);
  run(4.8);
  expect(where(plank)[0]).toBeCloseTo(0.1, 3);
});

test('a straddler meets the jamb of an aperture that is narrowed round it', async () => {
  const { world, run, portal, plank, where } = await creepingPlank({ nearOnly: [box([0, 2, -0.25], [8, 4, 0.5])] });
  for (const end of portal) world.set(end, Aperture, { width: 0.3 });
  run(5);
  expect(where(plank)[0]).toBeCloseTo(0.05, 2);
});

test('a velocity that is written between the step and the crossing is kept', async () => {
  const { app, world, put, room, run, position } = await lab();
  const crate = put({ room: room(WEIGHTLESS), ...box([0, 0, 0], [1, 1, 1], moving([1, 0, 0])) });
  const steer = () => world.get(crate, Transform).position[0] > 0.49 && world.set(crate, RigidBody, { velocity: [0, 1, 0] });
  app.addSystems(FixedUpdate, steer, { after: PhysicsSystems.Step, before: PortalSystems.Crossing });
  run(1);
  expect(position(crate)).toEqual([0.5, 0.5, 0].map((lane) => expect.closeTo(lane, 4)));
});
