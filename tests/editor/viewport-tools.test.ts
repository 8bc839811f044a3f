import { GlobalTransform, geometry, Mesh, yaw } from 'transom-engine';
import { expect, test } from 'vitest';
import { GUIDE_COLORS } from '../../hosts/editor/viewport/overlays/guides.ts';
import { markersOf } from '../../hosts/editor/viewport/overlays/markers.ts';
import { SKEWED, viewing } from './viewport-fixture.ts';

const near = (lanes) => lanes.map((lane) => expect.closeTo(lane, 3));
const inCloset = (name, position, components = {}) => ({ name, InRoom: 'closet', Transform: { position }, ...components });
const handleOf = (pointer, kind, axis) => pointer.pointing.value.handles.find((one) => one.kind === kind && one.axis === axis);

test('a click selects what is drawn there, through a portal too, and Shift adds and takes away', async () => {
  const { click, pixelOf, selected } = await viewing();
  const [crate, stool] = [pixelOf('hall', [5, 1, 0]), pixelOf('closet', [-2, 0.5, -1])];
  const clicks = [
    [crate, false, ['crate']],
    [stool, true, ['crate', 'stool']],
    [crate, true, ['stool']],
    [pixelOf('closet', [0.5, 1.7, -3]), false, ['hall']],
    [pixelOf('closet', [1.02, 1.7, -3]), false, ['near']],
    [pixelOf('closet', [2, 1.7, -3]), false, ['closet']],
  ];
  for (const [pixel, shift, names] of clicks) {
    await click(pixel, { shift });
    expect(selected()).toEqual(names);
  }
});

test('a group has no marker, and an empty has', async () => {
  const { editor, entityOf } = await viewing([
    { name: 'group', Transform: {} },
    { name: 'empty', ChildOf: 'group', Transform: {} },
  ]);
  expect(markersOf(editor)).toEqual([{ entity: entityOf('empty'), kind: 'other' }]);
});

test('what draws nothing is picked by its marker or its face, unless a wall hides it', async () => {
  const { click, pixelOf, selected, bench, app } = await viewing([
    ...SKEWED,
    inCloset('lamp', [2, 2, 0], { PointLight: {} }),
    inCloset('outside', [-2.5, 2, -5]),
    inCloset('blind', [2, 1, -3], { Aperture: {} }),
    inCloset('ball', [0, 2.4, 0], { Mesh: { shape: 'sphere', radius: 0.4 } }),
  ]);
  const at = async (...point) => click(pixelOf('closet', point)).then(() => selected()[0]);
  const found = [await at(2.03, 2, 0), await at(-2.5, 2, -5), await at(2, 1, -3), await at(0.2, 2.4, 0), await at(0.38, 2.78, 0)];
  expect(found).toEqual(['lamp', 'closet', 'blind', 'ball', 'closet']);
  bench.overlays.value = { ...bench.overlays.value, markers: false };
  app.update();
  expect(await at(2, 2, 0)).toBe('closet');
});

test('a mesh is picked by its triangles, from the front only', async () => {
  const { world, entityOf, app, click, pixelOf, selected, lookFrom } = await viewing();
  world.set(entityOf('stool'), Mesh, { geometry: geometry({ positions: [0, 0, 0, 1, 0, 0, 0, 1, 0] }) });
  app.update();
  const at = async (x, y) => click(pixelOf('closet', [x - 2, y + 0.5, -1])).then(() => selected()[0]);
  expect([await at(0.3, 0.3), await at(0.7, 0.7)]).toEqual(['stool', 'closet']);
  lookFrom('closet', [-2, 1, -2.9], { yaw: Math.PI });
  expect(await at(0.3, 0.3)).toBe('closet');
});

test('a thing beyond a portal follows the pointer in its own room, onto the grid, in one step that can be undone', async () => {
  const { click, drag, pixelOf, json, editor, settle, poseOf } = await viewing();
  await click(pixelOf('hall', [5, 1, 0]));
  await drag(pixelOf('hall', [5, 1, 1.5]), pixelOf('hall', [5, 1.4, 0.9]));
  expect([json('crate').Transform, editor.history.undoLabel.value]).toEqual([{ position: [5, 1, -0.5] }, 'move crate']);
  await drag(pixelOf('hall', [5, 2.5, -0.5]), pixelOf('hall', [5, 2.8213, -0.5]), { control: true });
  expect(json('crate').Transform.position).toEqual([5, 1.321, -0.5]);
  editor.undo();
  editor.undo();
  await settle();
  expect(poseOf('crate').position).toEqual([5, 1, 0]);
});

test('a drag shows at once, and giving it up leaves no trace', async () => {
  const { select, pointer, pixelOf, poseOf, bench, editor, settle } = await viewing();
  select('stool');
  pointer.press(pixelOf('closet', [-1.6, 0.5, -1]));
  pointer.move(pixelOf('closet', [-0.6, 0.5, -1]));
  await settle();
  expect([poseOf('stool').position, bench.hint.value]).toEqual([[-1, 0.5, -1], expect.stringContaining('1 m along X')]);
  expect(bench.cancel()).toBe(true);
  pointer.release([0, 0]);
  expect([poseOf('stool').position, editor.history.undoLabel.value]).toEqual([[-2, 0.5, -1], undefined]);
});

test('under a parent that is turned and scaled, a thing moves and turns by the axes of the room', async () => {
  const parent = { name: 'shelf', InRoom: 'closet', Transform: { position: [0, 1, 0], rotation: yaw(Math.PI / 2), scale: [2, 2, 2] } };
  const { select, drag, pixelOf, json, bench, app, world, entityOf } = await viewing([
    ...SKEWED,
    parent,
    { name: 'cup', ChildOf: 'shelf' },
  ]);
  select('cup');
  await drag(pixelOf('closet', [0.3, 1, 0]), pixelOf('closet', [1.3, 1, 0]));
  expect(json('cup').Transform).toEqual({ position: [0, 0, 0.5] });
  bench.tool.value = 'turn';
  app.update();
  const { line } = handleOf(bench.pointer, 'about', 2);
  const from = line.find(([x, y]) => x > pixelOf('closet', [1.2, 1, 0])[0] && y < pixelOf('closet', [1, 1.2, 0])[1]);
  const [x, y] = pixelOf('closet', [1, 1, 0]);
  await drag(from, [x + (from[1] - y), y - (from[0] - x)]);
  expect(json('cup').Transform.rotation).toEqual([-Math.SQRT1_2, 0, 0, Math.SQRT1_2].map((lane) => Number(lane.toFixed(6))));
  expect(world.get(entityOf('cup'), GlobalTransform).matrix.slice(4, 7)).toEqual(near([-2, 0, 0]));
});

test('several things go together, a child only with its parent, and scale about their middle', async () => {
  const pair = [inCloset('a', [-0.5, 1, 0]), inCloset('b', [0.5, 1, 0]), { name: 'c', ChildOf: 'b' }];
  const { select, drag, pixelOf, json, bench } = await viewing([...SKEWED, ...pair]);
  select('a', 'c', 'b');
  await drag(pixelOf('closet', [0, 1.3, 0]), pixelOf('closet', [0, 1.8, 0]));
  bench.tool.value = 'scale';
  await drag(pixelOf('closet', [0.3, 1.5, 0]), pixelOf('closet', [0.6, 1.5, 0]));
  const expected = [-1, 1].map((x) => ({ position: [x, 1.5, 0], scale: [2, 2, 2] }));
  expect([json('a').Transform, json('b').Transform, json('c').Transform]).toEqual([...expected, undefined]);
});

test('a box stretches along one axis and never to nothing, and an aperture scales evenly', async () => {
  const { select, drag, pixelOf, json, bench } = await viewing();
  bench.tool.value = 'scale';
  select('stool');
  await drag(pixelOf('closet', [-1.6, 0.5, -1]), pixelOf('closet', [-3, 0.5, -1]));
  select('near');
  await drag(pixelOf('closet', [0.8, 1, -3]), pixelOf('closet', [1.2, 1, -3]));
  expect([json('stool').Transform.scale, json('near').Transform.scale]).toEqual([
    [0.25, 1, 1],
    [1.5, 1.5, 1.5],
  ]);
});

test('new things go on the floor ahead, short of the wall', async () => {
  const { bench, lookFrom, idOf } = await viewing();
  lookFrom('closet', [0, 1.5, 1], { yaw: -Math.PI / 2 });
  expect(bench.spotAhead()).toEqual({ room: idOf('closet'), position: [2.25, 0, 1], normal: [0, 1, 0] });
});

test('a trigger, a wire and an arrival point are drawn, and are picked by their lines, through a portal too', async () => {
  const { bench, entityOf, click, pixelOf, selected, select } = await viewing([
    ...SKEWED,
    { name: 'zone', InRoom: 'closet', Transform: { position: [2, 1, -1] }, Trigger: { size: [1, 1.5, 1] } },
    { name: 'wire', Wire: { source: 'zone', target: 'far' } },
    { name: 'landing', InRoom: 'hall', Transform: { position: [4, 3, 0.5] }, ArrivalPoint: {} },
  ]);
  const colorsIn = (room) =>
    bench.picture
      .sketch()
      .rooms.get(entityOf(room))
      .map(({ pen }) => pen.color);
  expect(colorsIn('closet')).toEqual(expect.arrayContaining([GUIDE_COLORS.trigger, GUIDE_COLORS.wire]));
  expect(colorsIn('hall')).toContain(GUIDE_COLORS.arrival);
  for (const [name, room, point] of [
    ['zone', 'closet', [2, 1.75, -0.5]],
    ['wire', 'closet', [0.5, 1, -2.5]],
    ['landing', 'hall', [4, 3, -0.45]],
  ]) {
    select();
    await click(pixelOf(room, point));
    expect(selected()).toEqual([name]);
  }
});
