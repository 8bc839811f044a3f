import {
  Camera,
  Character,
  FirstPerson,
  Footing,
  Input,
  physicsPlugin,
  query,
  roomOf,
  saveWorld,
  Transform,
  Traveler,
  ViewTree,
  WalkActions,
} from 'transom-engine';
import { expect, test } from 'vitest';
import { deleteEntities } from '../../hosts/editor/edits/delete.ts';
import { SKEWED, viewing } from './viewport-fixture.ts';

const near = (lanes) => lanes.map((lane) => expect.closeTo(lane, 5));
const PLAYER = { name: 'player', InRoom: 'hall', Transform: { position: [1, 0, 2] }, FirstPerson: {}, Traveler: {} };

test('the free camera flies through a portal as it would through a doorway', async () => {
  const twin = await viewing(SKEWED.slice(0, 2));
  twin.hold('KeyW', 1.5);
  const beyond = -3 - twin.rig.camera.viewpoint.position[2];
  expect(beyond).toBeGreaterThan(1);

  const { hold, rig, bench, idOf, world, entityOf } = await viewing();
  hold('KeyW', 1.5);
  expect(rig.camera.viewpoint).toMatchObject({
    position: near([10 - 2 * beyond, 3, 0]),
    yaw: expect.closeTo(Math.PI / 2),
    size: expect.closeTo(2),
  });
  expect([bench.room.value, world.resource(ViewTree).roots.map(({ room }) => room)]).toEqual([idOf('hall'), [entityOf('hall')]]);
});

test('it comes out of a portal that is on its side still on its side, and then rights itself', async () => {
  const rolled = { ...SKEWED[3], Transform: { position: [0, 4, 20], rotation: [1, 1, 0, 0] } };
  const { rig, hold } = await viewing(SKEWED.with(3, rolled));
  rig.camera.move([0, 0, -6]);
  expect(Math.abs(rig.camera.viewpoint.roll)).toBeCloseTo(Math.PI / 2);
  hold('none', 2);
  expect(rig.camera.viewpoint).toMatchObject({ roll: 0, pitch: expect.closeTo(0) });
});

test('panning, the wheel and orbiting each keep their point under the pointer, even one that is beyond a portal', async () => {
  const { pixelOf, drag, pointer, app, select, rig } = await viewing();
  const [face, centre] = [() => pixelOf('hall', [5.5, 1, 0]), () => pixelOf('hall', [5, 1, 0])];
  const [x, y] = face();
  await drag([x, y], [x + 15, y - 10], { button: 'middle' });
  expect(face()).toEqual(near([x + 15, y - 10]));
  pointer.roll(face(), 100);
  app.update();
  expect([face(), rig.camera.viewpoint.position[2] < 1.5]).toEqual([near([x + 15, y - 10]), true]);
  select('crate');
  const before = centre();
  await drag([100, 100], [130, 110], { alt: true });
  expect([centre(), rig.camera.viewpoint.yaw]).toEqual([near(before), expect.closeTo(-0.12)]);
});

test('framing goes to the room of the selection: in front of an aperture, and inside the walls', async () => {
  const { select, bench, settle, rig, pixelOf, idOf } = await viewing();
  const frame = async (name) => {
    select(name);
    await bench.frameSelection();
    await settle();
    return rig.camera.viewpoint.position;
  };
  const [x, y, z] = await frame('far');
  expect([x < 8, [y, z], pixelOf('hall', [10, 2, 0]), bench.room.value]).toEqual([true, near([2, 0]), near([400, 300]), idOf('hall')]);
  for (const name of ['stool', 'closet']) {
    const [x, y, z] = await frame(name);
    expect([Math.abs(x) < 3, y > 0 && y < 3, Math.abs(z) < 3, bench.room.value]).toEqual([true, true, true, idOf('closet')]);
  }
});

test("it starts at the player's eye, draws alone, and is in no save", async () => {
  const { world, entityOf, rig } = await viewing([SKEWED[1], PLAYER]);
  expect(rig.camera.viewpoint).toMatchObject({ room: entityOf('hall'), position: near([1, 1.6, 2]) });
  expect(world.resource(ViewTree).roots.map(({ camera }) => camera === entityOf('player'))).toEqual([false]);
  expect(world.get(entityOf('player'), Camera).active).toBe(true);
  expect(saveWorld(world).entities).toHaveLength(2);
});

test('it leaves a room that is deleted, enters the first that is made, and goes back to a bookmark', async () => {
  const { editor, world, idOf, settle, bench, rig } = await viewing();
  const bookmark = JSON.stringify(rig.bookmark);
  for (const [name, next] of [['closet', idOf('hall')], ['hall']]) {
    editor.edit('delete', (document) => deleteEntities(world, document, [idOf(name)]));
    await settle();
    expect([bench.room.value, world.resource(ViewTree).roots.length]).toEqual([next, 1]);
  }
  editor.undo();
  await settle();
  expect(bench.room.value).toBe(idOf('hall'));
  editor.undo();
  await settle();
  rig.goToBookmark(JSON.parse(bookmark));
  expect([bench.room.value, rig.camera.viewpoint.position, editor.notice.value]).toEqual([idOf('closet'), [0, 1.5, 2.5], null]);
});

test('play starts on the floor under the camera, with none of the keys that were pressed before, and stopping undoes it', async () => {
  const { app, world, editor, bench, lookFrom, entityOf, poseOf, settle, rig } = await viewing([...SKEWED, PLAYER]);
  lookFrom('closet', [2, 2.5, 1], { yaw: Math.PI, pitch: -0.3 });
  world.resource(Input).press('KeyW');
  app.update();
  expect(world.resource(Input).pressed(WalkActions.Forward)).toBe(false);
  await bench.playFromHere();
  app.update();
  const player = entityOf('player');
  expect([roomOf(world, player), poseOf('player').position]).toEqual([entityOf('closet'), [2, 0, 1]]);
  expect([world.get(player, FirstPerson).pitch, world.query(query(Camera)).entities]).toEqual([expect.closeTo(-0.3), [player]]);
  world.resource(Input).press('KeyW');
  app.update(0.1);
  expect(poseOf('player').position).toEqual(near([2, 0, 1.3]));
  await editor.stop();
  await settle();
  expect([poseOf('player').position, rig.camera.viewpoint.position]).toEqual([PLAYER.Transform.position, [2, 2.5, 1]]);
  expect(world.resource(ViewTree).roots.map(({ room }) => room)).toEqual([entityOf('closet')]);
});

test('a level with no player is lent one, of the size that the camera has grown to', async () => {
  const { app, world, editor, bench, hold, settle } = await viewing(SKEWED, physicsPlugin);
  hold('KeyW', 1.3);
  await bench.playFromHere();
  for (let step = 0; step < 10; step++) app.update();
  const [player] = world.query(query(FirstPerson, Character));
  expect([world.get(player, Traveler).scale, world.get(player, Footing).isGrounded]).toEqual([expect.closeTo(2), true]);
  expect(world.get(player, Transform).position[1]).toBeCloseTo(0, 1);
  await editor.stop();
  await settle();
  expect([world.query(query(FirstPerson)).length, editor.notice.value]).toEqual([0, null]);
});
