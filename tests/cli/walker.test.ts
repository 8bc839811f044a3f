import { expect, test } from 'vitest';
import { ensureWalker } from '../../hosts/cli/player/walker.ts';
import { corePlugins } from '../../hosts/core-plugins.ts';
import { App, Camera, combine, FirstPerson, pitch, query, roomOf, Transform, Traveler, ViewTree, yaw } from '../../index.ts';
import { loadLevel } from '../../systems/levels/load-level.ts';
import { level } from './fixture.ts';

async function walkIn(...entities) {
  const app = await new App().addPlugins(corePlugins);
  const { world } = app;
  const loaded = loadLevel(world, level(...entities));
  const look = () => {
    app.update(0);
    return world.resource(ViewTree).roots.map(({ camera, room, eye }) => ({ camera, room, matrix: [...eye.matrix()] }));
  };
  const before = look();
  ensureWalker(world, loaded.entities);
  return { world, named: loaded.named, before, after: look() };
}

test.each([0, 0.7, -Math.PI / 2, Math.PI / 2])('the walker sees what the first camera saw, at a pitch of %f', async (tilt) => {
  const { world, before, after } = await walkIn(
    { name: 'hall', Room: {} },
    { name: 'rig', InRoom: 'hall', Transform: { position: [3, 0, -2], rotation: yaw(2) } },
    { ChildOf: 'rig', Transform: { position: [1, 0.4, 0], rotation: combine(yaw(0.5), pitch(tilt)) }, Camera: { fovY: 0.8, exposure: 2 } },
    { InRoom: 'hall', Camera: {} },
  );
  expect(after).toEqual([{ camera: expect.anything(), room: before[0].room, matrix: before[0].matrix.map((x) => expect.closeTo(x, 6)) }]);
  expect([...world.query(query(FirstPerson, Traveler))]).toEqual([after[0].camera]);
  expect(world.get(after[0].camera, Camera)).toMatchObject({ fovY: 0.8, exposure: 2 });
});

test('with no camera, the walker stands at the origin of the first room', async () => {
  const { world, named, after } = await walkIn({ name: 'first', Room: {} }, { name: 'second', Room: {} });
  expect(roomOf(world, after[0].camera)).toBe(named.get('first'));
  expect(world.get(after[0].camera, Transform).position).toEqual([0, 0, 0]);
});

test("a level's own player is left alone", async () => {
  const { world, before, after } = await walkIn({ FirstPerson: {} });
  expect(after).toEqual(before);
  expect(world.entityCount).toBe(1);
});
