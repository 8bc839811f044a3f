import { Aperture, ChildOf, Heard, Listener, PortalLink, SoundBudget, Transform, Traveler, unlink, yaw } from 'transom-engine';
import { expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { ABOUT_FACE, ASKEW, corridor, cutHall, matrixOf, near, scene } from '../portals/fixture.ts';
import { withSound } from './fixture.ts';

const SILENT = [0, 0, 0, 0];
const inFar = (position) => [...vec3d.transformMat4(position, matrixOf(ASKEW))];
const from = (distance, towards) => near([1 / distance, ...vec3d.normalize(towards)], 6);
const largestJump = (frames) => Math.max(...frames.slice(1).flatMap((frame, i) => frame.map((lane, j) => Math.abs(lane - frames[i][j]))));
const track = (room, sound, mover, stride, frames) =>
  Array.from({ length: frames }, () => room.hear(sound, () => room.advance(mover, stride)));

/** A hall whose far half is turned and three times the size, with a radio at this place of the twin's. */
async function hallWith(position, link = {}, outline = {}) {
  const hall = await withSound(cutHall(ASKEW, link, outline));
  return { ...hall, sound: hall.radio({ room: hall.far, position: inFar(position) }, { near: 3, range: 120 }) };
}

test('a listener who walks through to a radio a metre past the exit hears what it would in the twin', async () => {
  const [hall, twin] = [await hallWith([0.6, 0.2, -1]), await withSound(scene())];
  const start = { position: [-0.3, 0, 2], rotation: yaw(0.1) };
  const heard = track(hall, hall.sound, hall.traveler({ ...start, room: hall.home }, Listener), [0, 0, -0.05], 100);
  const wanted = track(twin, twin.radio({ position: [0.6, 0.2, -1] }), twin.traveler(start, Listener), [0, 0, -0.05], 100);
  expect(hall.crossings).toHaveLength(1);
  expect(heard).toEqual(wanted.map((frame) => near(frame)));
  expect(heard[0]).toEqual(from(Math.hypot(0.9, 0.2, 3), vec3d.transformQuat([0.9, 0.2, -3], yaw(-0.1))));
});

test('a radio that is carried through ahead of its bearer sounds as in the twin', async () => {
  const [hall, twin] = [await withSound(cutHall(ASKEW)), await withSound(scene())];
  const [heard, wanted] = [hall, twin].map((place) => {
    place.camera({ room: place.home, position: [0.5, 0, 4] });
    const bearer = place.traveler({ room: place.home, position: [0, 0, 1.52] });
    return track(place, place.radio({ position: [0, 0, -0.5] }, {}, ChildOf(bearer)), bearer, [0, 0, -0.05], 60);
  });
  expect(hall.crossings).toHaveLength(1);
  expect(heard).toEqual(wanted.map((frame) => near(frame)));
});

test.each(['rectangle', 'ellipse'])('with no straight line, it comes from the rim of a %s', async (shape) => {
  const hall = await hallWith([5, 0, -3], {}, { shape });
  hall.camera({ room: hall.home, position: [4, 0, 4] });
  expect(hall.hear(hall.sound)).toEqual(from(10, [-3, 0, -4]));
});

test('it passes several rooms, straight or bent, as far as the budget allows', async () => {
  const suite = await withSound(scene());
  const rooms = [suite.room(), suite.room(), suite.room(), suite.room()];
  for (let i = 0; i < 3; i++) suite.portal({ room: rooms[i], position: [0, 0, -4] }, { room: rooms[i + 1], rotation: ABOUT_FACE });
  const ear = suite.camera({ room: rooms[0] });
  const sound = suite.radio({ room: rooms[3], position: [0, 0, -4] });
  expect(suite.hear(sound)).toEqual(from(16, [0, 0, -1]));
  suite.moveTo(ear, [-4, 0, 0]);
  suite.moveTo(sound, [-4, 0, -4]);
  expect(suite.hear(sound)).toEqual(from(5 + 8 + 5, [3, 0, -4]));
  for (const budget of [{ maxHops: 2 }, { maxHops: 3, maxWays: 3 }]) {
    suite.world.configure(SoundBudget, budget);
    expect(suite.hear(sound)).toEqual(SILENT);
  }
});

test('apertures that face each other do not use up the budget', async () => {
  const maze = await withSound(scene());
  const [hall, cellar] = [maze.room(), maze.room()];
  for (const x of [-2, 0, 2]) maze.portal({ room: hall, position: [x, 0, -1] }, { room: hall, position: [x, 0, 1], rotation: ABOUT_FACE });
  maze.portal({ room: hall, position: [0, 20, 0], rotation: [Math.SQRT1_2, 0, 0, Math.SQRT1_2] }, { room: cellar });
  maze.camera({ room: hall });
  expect(maze.hear(maze.radio({ room: cellar, position: [0, 0, 5] }))[0]).toBeCloseTo(1 / 25);
});

test('nothing jumps on laps of a looped corridor, though the shortest path changes sides', async () => {
  const loop = await withSound(corridor(8));
  const sound = loop.radio({ position: [2.5, 0, 1] });
  const frames = track(loop, sound, loop.traveler({}, Listener), [0, 0, -0.02], 850);
  expect(loop.crossings).toHaveLength(2);
  expect(frames.filter(([, , , z]) => z > 0.5).length).toBeGreaterThan(100);
  expect(frames.filter(([, , , z]) => z < -0.5).length).toBeGreaterThan(100);
  expect(largestJump(frames)).toBeLessThan(0.1);
  expect(frames[820]).toEqual(near(frames[20], 6));
});

test.each([
  ['off to one side', [6, 0, -0.5]],
  ['behind the exit', [0.5, 0, 2]],
])('nothing jumps as the listener crosses with the radio %s', async (_, position) => {
  const hall = await hallWith(position);
  const frames = track(hall, hall.sound, hall.traveler({ room: hall.home, position: [0.2, 0, 1.5] }, Listener), [0, 0, -0.01], 250);
  expect(hall.crossings).toHaveLength(1);
  expect(largestJump(frames)).toBeLessThan(0.03);
  expect(frames.at(-1)[0]).toBeCloseTo(1 / vec3d.distance(position, [0.2, 0, -1]), 2);
});

test('it is heard where one could see', async () => {
  const hall = await hallWith([0, 0, -2]);
  const { world, entry, exit, sound } = hall;
  hall.camera({ room: hall.home, position: [0, 0, 2] });
  const open = from(4, [0, 0, -1]);
  expect(hall.hear(sound, () => world.set(exit, Aperture, { open: false }))).toEqual(SILENT);
  expect(hall.hear(sound, () => world.set(exit, Aperture, { open: true }))).toEqual(open);
  expect(hall.hear(sound, () => world.set(entry, PortalLink, { viewOnly: true }))).toEqual(open);
  expect(hall.hear(sound, () => world.set(entry, PortalLink, { oneWay: true }))).toEqual(open);
  hall.moveTo(entry, [0, 0, -1]);
  expect(hall.hear(sound)).toEqual(from(5, [0, 0, -1]));

  const behind = hall.radio({ room: hall.home });
  const ear = hall.place({ room: hall.far, position: inFar([0, 0, -1]) }, Listener);
  expect(hall.hear(behind)).toEqual(SILENT);
  world.despawn(ear);
  expect(hall.hear(behind)).toEqual(from(2, [0, 0, -1]));
  expect(hall.hear(sound, () => unlink(world, entry))).toEqual(SILENT);
});

test('loudness follows near, range and scale, music is everywhere, and the loudest get the voices', async () => {
  const field = await withSound(scene());
  const music = field.radio({ room: field.room() }, { spatial: false, volume: 0.4 });
  const close = field.radio({ position: [1, 0, 0] }, { near: 2, volume: 0.9 });
  expect([field.hear(music), field.hear(close)]).toEqual([[0.4, 0, 0, 0], SILENT]);
  field.camera();
  expect(field.hear(close)).toEqual([0.9, 1, 0, 0]);
  expect(field.hear(field.radio({ position: [35, 0, 0] }))[0]).toBeCloseTo(0.5 / 35, 9);
  expect(field.hear(field.radio({ position: [41, 0, 0] }))).toEqual(SILENT);
  expect(field.hear(field.radio({ position: [1, 0, 0] }, {}, Traveler({ scale: 0.1 })))[0]).toBeCloseTo(0.1, 9);
  field.world.configure(SoundBudget, { maxVoices: 2 });
  field.world.set(close, Transform, { position: [6, 0, 0] });
  field.step();
  expect(field.world.resource(Heard).map(({ entity }) => entity)).toEqual([music, close]);
});
