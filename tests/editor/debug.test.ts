import { App, FixedUpdate, runSchedule, schedule, Transform, Update, ViewBudget, yaw } from 'transom-engine';
import { expect, test } from 'vitest';
import { BOX, layOutMap } from '../../hosts/editor/panels/debug/map-layout.ts';
import { isInWindow, windowAbout, windowOnAll, zoomed } from '../../hosts/editor/panels/debug/map-window.ts';
import { chartRooms } from '../../hosts/editor/panels/debug/room-chart.ts';
import { explain, listSightings } from '../../hosts/editor/panels/debug/sightings.ts';
import { SystemTimes } from '../../hosts/editor/panels/debug/system-times.ts';
import { editing } from './fixture.ts';
import { viewing } from './viewport-fixture.ts';

const room = (name) => ({ name, Room: {} });
const door = (name, InRoom, more = {}) => ({ name, InRoom, Transform: { position: [0, 0, -3] }, Aperture: {}, ...more });

test("a system's time is its own, for each frame, smoothed, and not taken once the timer has stopped", () => {
  let [clock, readings, cost] = [0, 0, 4];
  const [app, Inner] = [new App(), schedule('Inner')];
  app.addSystems(FixedUpdate, function step() {
    clock += cost;
  });
  app.addSystems(Inner, function inner() {
    clock += 1;
  });
  app.addSystems(Update, function outer(world) {
    clock += 5;
    for (let i = 0; i < 3; i++) runSchedule(world, Inner);
  });
  const times = new SystemTimes(app.world, () => {
    readings++;
    return clock;
  });
  for (const seconds of [1 / 60, 0]) app.update(seconds);
  expect(times.read()).toMatchObject([
    { name: 'FixedUpdate', milliseconds: 2, systems: [{ name: 'step', milliseconds: 2, runs: 0.5 }] },
    { name: 'Update', milliseconds: 5, systems: [{ name: 'outer', milliseconds: 5, runs: 1 }] },
    { name: 'Inner', milliseconds: 3, systems: [{ name: 'inner', milliseconds: 3, runs: 3 }] },
  ]);
  cost = 12;
  app.update();
  expect(times.read()[0].milliseconds).toBeCloseTo(2 + 0.3 * (12 - 2));
  times.stop();
  readings = 0;
  app.update();
  expect(readings).toBe(0);
});

test('each aperture of the rooms in sight is explained, the broken first', async () => {
  const { app, world, entityOf } = await editing([
    ...['a', 'b', 'c'].map(room),
    { name: 'eye', InRoom: 'a', Camera: {} },
    door('seen', 'a', { PortalLink: { to: 'far', oneWay: true } }),
    door('far', 'b'),
    door('loose', 'a'),
    door('waiting', 'a', { PortalLink: { to: 'shut' } }),
    door('shut', 'c', { Aperture: { open: false } }),
  ]);
  const said = () => listSightings(world).map(({ name, verdict, text }) => [name, verdict, text]);
  expect(said()).toEqual([
    ['loose', 'broken', 'No link leads from it.'],
    ['far', 'shut', 'It is only the exit of “seen”.'],
    ['waiting', 'shut', 'Its other end, “shut”, is closed.'],
    ['seen', 'drawn', 'It shows “b”.'],
  ]);
  world.configure(ViewBudget, { maxViews: 1 });
  app.update();
  expect(listSightings(world)[1]).toMatchObject({ name: 'seen', verdict: 'refused', fix: 'Raise ViewBudget.maxViews.' });
  world.set(entityOf('seen'), Transform, { rotation: yaw(Math.PI) });
  app.update();
  expect(said().at(-1)).toEqual(['seen', 'unseen', 'The camera is behind it.']);
});

test('the far end of a door that is drawn is not told to turn round', async () => {
  const { world, entityOf } = await viewing();
  expect(explain(world, entityOf('far'))).toEqual({ verdict: 'unseen', text: 'It is the far end of “near”, which is drawn.' });
});

test('the chart has each link once, with what is special about it', async () => {
  const { world, entityOf } = await editing([
    ...['a', 'b', 'c'].map(room),
    door('ab', 'a', { PortalLink: { to: 'ba' }, Aperture: { open: false } }),
    door('ba', 'b', { PortalLink: { to: 'ab' }, Transform: { scale: [4, 4, 4] } }),
    door('gate', 'b', { PortalLink: { to: 'vista', oneWay: true }, Gateway: { to: 'spot' } }),
    door('vista', 'c'),
    { name: 'spot', InRoom: 'a', ArrivalPoint: {} },
    { name: 'lever', InRoom: 'a', Switch: {}, Wire: { action: 'link', target: 'ab', to: 'vista', orTo: 'ba' } },
  ]);
  const [a, b, c] = ['a', 'b', 'c'].map(entityOf);
  expect(chartRooms(world).links).toMatchObject([
    {
      from: a,
      to: b,
      kind: 'door',
      isOneWay: false,
      isClosed: true,
      scale: 4,
      title: 'ab ↔ ba, closed, scales by 4\nlever relinks ab when activated',
    },
    { from: b, to: c, kind: 'window', isOneWay: true, isWired: false },
    { from: b, to: a, kind: 'send', subject: entityOf('gate') },
    { from: a, to: c, kind: 'possible', subject: entityOf('lever') },
  ]);
});

const chartOf = (count, pairs) => ({
  rooms: Array.from({ length: count }, (_, i) => ({ room: i + 1 })),
  links: pairs.map(([from, to]) => ({ from, to })),
});
const upTo = (count) => Array.from({ length: count }, (_, i) => i + 1);

test.each([
  ['a corridor', upTo(999).map((i) => [i, i + 1])],
  ['a hub', upTo(999).map((i) => [1, i + 1])],
  ['a grid', upTo(960).flatMap((i) => [[i, i + 40], ...(i % 40 ? [[i, i + 1]] : [])])],
  ['no links', []],
])('1,000 rooms with %s each have a place of their own, and a window on the map holds few', (_, pairs) => {
  const { rooms, links } = layOutMap(chartOf(1000, pairs));
  expect(new Set(rooms.map(({ x, y }) => `${x} ${y}`)).size).toBe(1000);
  // No link is long enough to pass behind a column of rooms.
  expect(links.filter(({ curve }) => Math.abs(curve[0].x - curve[3].x) > 2 * BOX.width)).toEqual([]);
  const size = { width: 700, height: 190 };
  const inside = (window) => rooms.filter((one) => isInWindow(window, size, one));
  expect(inside(windowOnAll(rooms, size))).toHaveLength(1000);
  expect(inside(windowAbout(rooms[500], rooms, size))).toContain(rooms[500]);
  expect(inside(windowAbout(rooms[500], rooms, size)).length).toBeLessThan(100);
});

test('rooms keep their places when one is added at an end, and links between the same two do not lie on each other', () => {
  const pairs = [
    [1, 2],
    [1, 3],
    [2, 3],
    [2, 1],
  ];
  const [before, after] = [layOutMap(chartOf(3, pairs)), layOutMap(chartOf(4, [...pairs, [2, 4]]))];
  expect(after.rooms.slice(0, 3)).toEqual(before.rooms);
  expect(before.links[0].curve[1].y).not.toBe(before.links[3].curve[1].y);
});

test('zooming keeps what is under the pointer there', () => {
  const { x, y, zoom } = zoomed({ x: 10, y: 20, zoom: 0.5 }, 2, { x: 100, y: -40 });
  expect([x + 100 / zoom, y - 40 / zoom]).toEqual([10 + 100 / 0.5, 20 - 40 / 0.5]);
});
