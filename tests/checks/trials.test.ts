import { Camera, combine, Name, pitch, RigidBody, roll, roomOf, Timing, Transform, tryPortals, yaw } from 'transom-engine';
import { expect, test } from 'vitest';
import { ABOUT_FACE, appWith, box, twoRooms } from './fixture.ts';

const solid = (name, room, position, size) => box(name, position, size, '#c04040', { InRoom: room, Collider: {} });
const IN_FLOOR = { position: [0, 0, 0], rotation: pitch(-Math.PI / 2) };

/** The outcome or the fault of each trial: the character's and the ball's from "in", and then theirs from "out". */
async function outcomesOf(entities, options) {
  const trials = await tryPortals((await appWith(entities)).app, options);
  return trials.map(({ outcome, flaw }) => flaw?.code ?? outcome).join(' ');
}

const GATE = solid('gate', 'den', [0, 1.5, 2.75], [3, 3, 0.1]);
const ALL = 'passed passed passed passed';
const stair = (room, z, y) => [0, 1, 2, 3, 4, 5].map((i) => solid(`${room}${i}`, room, [0, y + 0.15 * i - 0.5, z - 0.3 * i], [2, 1, 0.3]));

test.each([
  ['a link to a tenth of the size', twoRooms({ scale: 0.1 }), ALL],
  ['a one-way link to three times the size', twoRooms({ scale: 3, link: { oneWay: true } }), 'passed passed'],
  ['ellipses', twoRooms({ outline: { shape: 'ellipse' } }), ALL],
  ['a wall and a floor', twoRooms({ far: IN_FLOOR }), ALL],
  ['two floors', twoRooms({ near: IN_FLOOR, far: IN_FLOOR }), ALL],
  ['a wall and a ceiling', twoRooms({ far: { position: [0, 4, 0], rotation: pitch(Math.PI / 2) } }), 'passed passed skipped passed'],
  [
    'a door onto a wall',
    twoRooms({ link: { gravity: 'carry' }, far: { position: [1.9, 2, 3], rotation: combine(roll(Math.PI / 2), ABOUT_FACE) } }),
    ALL,
  ],
  [
    'a room that is upside down',
    twoRooms({ farRoom: { gravity: [0, 20, 0] }, far: { position: [0, 2.9, 3], rotation: pitch(Math.PI) } }),
    ALL,
  ],
  ['hatches', twoRooms({ outline: { width: 0.4, height: 0.4 } }), 'skipped passed skipped passed'],
  ['a wide door with a post in it', [...twoRooms({ outline: { width: 4 } }), solid('post', 'den', [0, 2, 2.6], [0.3, 4, 0.3])], ALL],
  [
    'a gate that the game is to open',
    [...twoRooms({ link: { oneWay: true } }), { ...GATE, RigidBody: { type: 'kinematic' } }],
    'skipped skipped',
  ],
  ['a window', twoRooms({ link: { viewOnly: true } }), ''],
  [
    'a door halfway up a stair',
    [...twoRooms({ near: { position: [0, 1.85, -3] } }), ...stair('hall', -1.35, 0), ...stair('den', 2.85, 0.15)],
    ALL,
  ],
])('%s', async (_, entities, wanted) => {
  expect(await outcomesOf(entities)).toBe(wanted);
});

test('a door between level floors gives no jolt, and the player who stands in it is put back', async () => {
  const player = { name: 'player', InRoom: 'hall', Transform: { position: [0, 0, -2.6] }, Character: {}, FirstPerson: {} };
  const { app, world, named } = await appWith([...twoRooms(), player]);
  world.configure(Timing, { speed: 0 });
  app.update();
  const count = world.entityCount;
  const trials = await tryPortals(app);
  expect(trials.map(({ entry, by, outcome }) => `${world.get(entry, Name).value} ${by} ${outcome}`)).toEqual([
    'in character passed',
    'in ball passed',
    'out character passed',
    'out ball passed',
  ]);
  expect(Math.max(trials[0].jump, trials[2].jump)).toBeLessThan(1e-4);
  const one = named.get('player');
  expect([roomOf(world, one), world.get(one, Transform).position]).toEqual([named.get('hall'), [0, 0, -2.6]]);
  expect([world.get(one, Camera).active, world.get(one, RigidBody).gravityScale, world.resource(Timing).speed]).toEqual([true, 1, 0]);
  expect(world.entityCount).toBe(count);
});

test('an exit sunk into its floor jolts a walker and stops a ball', async () => {
  const sunk = twoRooms({ far: { position: [0, 0.85, 3] }, link: { oneWay: true } });
  expect(await outcomesOf(sunk)).toBe('motion-jump impassable-portal');
  expect(await outcomesOf(sunk, { maxJump: 0.25 })).toBe('passed impassable-portal');
  expect(await outcomesOf(sunk, { character: { stepHeight: 0.1 } })).toBe('impassable-portal impassable-portal');
});

test('a beam across the exit stops a walker, and is named', async () => {
  const { app } = await appWith([...twoRooms(), solid('beam', 'den', [0, 1.5, 2.8], [3, 0.2, 0.2])]);
  const [walk, ball] = await tryPortals(app);
  expect(walk.flaw).toMatchObject({ code: 'impassable-portal', entity: 'in', message: expect.stringMatching(/"out".*"beam"/) });
  expect(ball.outcome).toBe('passed');
});

test('an exit that faces into its wall stops both', async () => {
  expect(await outcomesOf(twoRooms({ far: { rotation: yaw(0) } }))).toMatch(/^impassable-portal impassable-portal/);
});

test('bad options are refused by name', async () => {
  const { app } = await appWith([]);
  await expect(tryPortals(app, { maxJump: -1 })).rejects.toThrow(/maxJump/);
  await expect(tryPortals(app, { character: { hieght: 2 } })).rejects.toThrow(/height/);
  await expect(tryPortals(app, { surface: {} })).rejects.toThrow(/surface/);
});
