import { findFlaws, GlobalTransform, modelPlugin, physicsPlugin, untilLoaded, whyNoView, yaw } from 'transom-engine';
import { nodeFiles } from 'transom-engine/node';
import { expect, test } from 'vitest';
import { APERTURE_COLORS } from '../../hosts/editor/viewport/overlays/apertures.ts';
import { FIGURES } from '../../hosts/editor/viewport/overlays/figures.ts';
import { SKEWED, viewing } from './viewport-fixture.ts';

const near = (lanes) => lanes.map((lane) => expect.closeTo(lane, 3));
const HALF = Number(Math.SQRT1_2.toFixed(6));

async function placed(session, room, point, id = undefined) {
  session.bench.startPlacing(id);
  await session.click(session.pixelOf(room, point));
  const { name, Aperture, ...rest } = session.json(session.selected()[0]);
  return rest;
}

test.each([
  ['on a wall, with its sill on the floor', 'closet', [1.8, 1.4, -3], { position: [1.75, 1, -3] }],
  ['out of a corner and under the ceiling', 'closet', [2.95, 2.9, -3], { position: [2.5, 2, -3] }],
  ['on a side wall', 'closet', [3, 0.2, -2.1], { position: [3, 1, -2], rotation: [0, -HALF, 0, HALF] }],
  ['on a floor', 'closet', [1, 0, -2.8], { position: [1, 0, -2], rotation: [-HALF, 0, 0, HALF] }],
  ['on a ceiling', 'closet', [1, 3, -1.5], { position: [1, 3, -1.5], rotation: [HALF, 0, 0, HALF] }],
  ['through a portal, high on a wall', 'hall', [-10, 4.1, 1.1], { position: [-10, 4, 1], rotation: [0, HALF, 0, HALF] }],
])('an aperture is placed %s', async (_, room, point, Transform) => {
  const session = await viewing();
  expect(await placed(session, room, point)).toEqual({ InRoom: room, Transform });
  expect(session.bench.errand.value).toBeUndefined();
});

test('with Shift it stands upright, facing the camera', async () => {
  const { bench, click, pixelOf, json } = await viewing();
  bench.startPlacing();
  await click(pixelOf('closet', [1.1, 0, -1]), { shift: true });
  expect(json('aperture').Transform).toEqual({ position: [1, 1, -1] });
});

test.each(['rooms', undefined])('in a room of a model named %s, it is placed on triangles and names that node', async (name) => {
  const files = nodeFiles({ base: 'examples/blender' });
  const { app, editor, bench, settle, click, json, idOf } = await viewing([], files, modelPlugin);
  editor.edit('add', (document) => document.adding({ name, Model: { src: 'rooms.glb' } })[0]);
  await settle();
  await untilLoaded(app);
  bench.rig.camera.look(Math.PI / 2, 0);
  bench.startPlacing();
  app.update();
  expect(bench.spotAhead().nodeRoom?.node).toBe(name ? undefined : 'closet');
  await click([400, 300]);
  const { InRoom, Transform } = json('aperture');
  expect([InRoom, Transform.position[1], Transform.rotation]).toEqual([`${name ?? 'model'}/closet`, 1, [0, -HALF, 0, HALF]]);
  expect([editor.live.verdict.value.errors, bench.spotAhead().room]).toEqual([[], idOf(InRoom)]);
});

test('it becomes a child of what it is placed on, at its own size, unless that is scaled unevenly', async () => {
  const panel = (name, x, scale) => ({
    name,
    InRoom: 'closet',
    Transform: { position: [x, 1.5, -1], rotation: yaw(0.3), scale },
    Mesh: { size: [0.8, 1.5, 0.1] },
  });
  const session = await viewing([SKEWED[0], panel('even', -1, [2, 2, 2]), panel('uneven', 1, [2, 2, 1])]);
  const expected = { ChildOf: 'even', Transform: { position: [expect.any(Number), -0.25, 0.05], scale: [0.5, 0.5, 0.5] } };
  expect(await placed(session, 'closet', [-1, 1.2, -1])).toEqual(expected);
  const { editor, world, entityOf, idOf, settle } = session;
  editor.edit('lift', (document) => document.with(idOf('even'), ['Transform', 'position'], [-1, 2, -1]));
  await settle();
  expect(world.get(entityOf('aperture'), GlobalTransform).matrix[13]).toBeCloseTo(1.5);
  const moved = await placed(session, 'closet', [1, 1.2, -1], idOf('aperture'));
  expect([moved.InRoom, moved.ChildOf, moved.Transform.scale]).toEqual(['closet', undefined, [1, 1, 1]]);
});

test('a ghost shows where it would go, and says when the face is too small', async () => {
  const { bench, pointer, pixelOf, app, editor } = await viewing();
  const ghostAt = (point) => {
    pointer.move(pixelOf('closet', point));
    app.update();
    return pointer.pointing.value.aim.ghost;
  };
  bench.startPlacing();
  expect([...ghostAt([2, 1, -3]).pose.position]).toEqual(near([2, 1, -3]));
  expect([ghostAt([-2, 0.5, -0.5]).overhangs, bench.hint.value]).toEqual([true, expect.stringContaining('larger')]);
  bench.cancel();
  expect([ghostAt([2, 1, -3]), editor.history.undoLabel.value]).toEqual([undefined, undefined]);
});

test('two that are placed in different rooms are linked by going from one to the other, and pass the checks', async () => {
  const session = await viewing(SKEWED.slice(0, 2), physicsPlugin);
  const { bench, editor, world, idOf, entityOf, settle, click, pixelOf, json } = session;
  await placed(session, 'closet', [0, 1, -3]);
  await bench.enterRoom(idOf('hall'));
  await settle();
  await placed(session, 'hall', [0, 1, -20]);
  const linking = bench.startLinking();
  editor.select([idOf('closet')]);
  await bench.enterRoom(idOf('closet'));
  await settle();
  await click(pixelOf('closet', [-2, 1, -3]));
  expect(bench.errand.value).toBe('linking');
  await click(pixelOf('closet', [0, 1, -3]));
  await linking;
  await settle();
  expect([json('aperture 2').PortalLink, whyNoView(world, entityOf('aperture'))]).toEqual([{ to: 'aperture' }, null]);
  expect(findFlaws(world)).toEqual([]);
});

test('an entry is picked by selecting it, or by the middle of a linked aperture, and the selection is left as it was', async () => {
  const { bench, editor, idOf, select, selected, click, pixelOf } = await viewing();
  select('stool');
  const isDoor = (id) => id === idOf('near') || id === idOf('far');
  const answers = [bench.pickEntry('Pick a door.', isDoor)];
  editor.select([idOf('far')]);
  answers.push(bench.pickEntry('Pick a door.', isDoor));
  await click(pixelOf('closet', [0, 1.5, -3]));
  answers.push(bench.pickEntry('Pick a door.', isDoor));
  bench.cancel();
  expect([await Promise.all(answers), selected()]).toEqual([[idOf('far'), idOf('near'), undefined], ['stool']]);
});

test('outlines have the colour of their state, and colliders the shape that physics gives them', async () => {
  const corners = [-1, 1].flatMap((x) => [-1, 1].flatMap((y) => [-1, 1].map((z) => [x, y, z])));
  const hull = { name: 'hull', InRoom: 'closet', Collider: { shape: 'hull', points: [...corners, [0, 0.5, 0]] } };
  const { bench, editor, idOf, entityOf, settle } = await viewing([...SKEWED, hull], physicsPlugin);
  const strokes = () => bench.picture.sketch().rooms.get(entityOf('closet'));
  const colorAfter = async (path, value) => {
    editor.edit('change', (document) => document.with(idOf('near'), path, value));
    await settle();
    return strokes().find(({ figure }) => figure === FIGURES.rectangle).pen.color;
  };
  expect(await colorAfter(['PortalLink', 'viewOnly'], true)).toBe(APERTURE_COLORS.window);
  expect(await colorAfter(['Aperture', 'width'], 1)).toBe(APERTURE_COLORS.broken);
  expect(await colorAfter(['PortalLink'], undefined)).toBe(APERTURE_COLORS.unlinked);
  expect(await colorAfter(['Aperture', 'open'], false)).toBe(APERTURE_COLORS.closed);
  bench.overlays.value = { apertures: false, markers: false, colliders: true };
  editor.select([]);
  await settle();
  // Six slabs and the hull, each of twelve edges.
  expect(strokes().map(({ figure }) => figure.length / 6)).toEqual(Array(7).fill(12));
});
