import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expectRefusal, folderWith, level } from './fixture.ts';

const near = (values) => values.map((value) => expect.closeTo(value, 3));
const ball = { Mesh: { shape: 'sphere', radius: 0.1 }, Collider: {} };

/** A ball that drifts through a door into a room of twice the scale, and things that do not move at all. */
const drift = (speed) =>
  level(
    { name: 'near', Room: { gravity: [0, 0, 0] } },
    { name: 'far', Room: { gravity: [0, 0, 0] } },
    { name: 'in', InRoom: 'near', Transform: { position: [0, 0, -1] }, Aperture: {}, PortalLink: { to: 'out' } },
    { name: 'out', InRoom: 'far', Transform: { position: [10, 0, 0], rotation: [0, 1, 0, 0] }, Aperture: { width: 2, height: 4 } },
    { name: 'ball', InRoom: 'near', ...ball, RigidBody: { velocity: [0, 0, -speed] }, Traveler: {} },
    { name: 'ghost', Transform: { position: [5, 0, 0] }, Traveler: {} },
    { name: 'post', InRoom: 'near', Transform: { position: [5, 0, 0] }, ...ball },
    { InRoom: 'near', Transform: { position: [-5, 0, 0] }, ...ball, RigidBody: {} },
  );

function simulate(files, ...args) {
  const { status, stdout, stderr } = folderWith(files).run('simulate', 'level.json', ...args);
  expect(status, stderr).toBe(0);
  return { ...JSON.parse(stdout), stderr };
}

test('prints where each named traveler and body ends up', () => {
  const rotation = near([0, 0, 0, 1]);
  const { entities } = simulate({ 'level.json': drift(2) }, '--seconds', '1');
  entities.ball.rotation = entities.ball.rotation.map(Math.abs);
  expect(entities).toEqual({
    ball: { room: 'far', position: near([10, 0, -2]), rotation, scale: 2, velocity: near([0, 0, -4]), crossings: 1 },
    ghost: { room: null, position: [5, 0, 0], rotation, scale: 1, velocity: [0, 0, 0], crossings: 0 },
  });
});

test.each([0, 0.5])('runs 60 steps for each of %d seconds', (seconds) => {
  const { entities } = simulate({ 'level.json': level({ name: 'stone', ...ball, RigidBody: {} }) }, '--seconds', `${seconds}`);
  expect(entities.stone.velocity).toEqual(near([0, -9.81 * seconds, 0]));
});

test('gives a tumbling heap the same hash on every run, and another when one box starts a millimetre away', () => {
  const heap = (nudge) =>
    level(
      { name: 'pit', Room: {}, Interior: { size: [3, 9, 3] } },
      ...[1, 2, 3, 4, 5].map((place) => ({
        InRoom: 'pit',
        Transform: { position: [place === 5 ? nudge : 0, place * 1.5, 0], rotation: [place, 1, 2, 9] },
        Collider: { shape: 'box', size: [0.7, 0.7, 0.7] },
        RigidBody: {},
      })),
    );
  const [first, second, nudged] = [0, 0, 0.001].map((nudge) => simulate({ 'level.json': heap(nudge) }, '--seconds', '2').hash);
  expect(first).toMatch(/^[0-9a-f]{16}$/);
  expect(second).toBe(first);
  expect(nudged).not.toBe(first);
});

test("runs a game's systems once a step, and keeps its logs off standard output", () => {
  const game = `
    import { FixedUpdate, query, RigidBody, Traveler } from 'transom-engine';
    export default (app) => app.addSystems(FixedUpdate, (world) => {
      console.log('step');
      for (const body of world.query(query(RigidBody, Traveler))) world.set(body, RigidBody, { velocity: [0, 6, 0] });
    });`;
  const { entities, stderr } = simulate({ 'level.json': drift(2), 'game.js': game }, '--seconds', '0.5', '--game', 'game.js');
  expect(entities.ball).toMatchObject({ room: 'near', position: near([0, 3, 0]) });
  expect(stderr).toBe('step\n'.repeat(30));
});

test('a faulty level, a missing one and a system that throws are each refused', () => {
  const { run } = folderWith({
    'bad.json': level({ name: 'crate', RigidBody: { type: 'dinamic' } }),
    'good.json': level(),
    'game.js': `import { FixedUpdate } from 'transom-engine';
      export default (app) => app.addSystems(FixedUpdate, () => { throw new Error('no hinges'); });`,
  });
  expectRefusal(run('simulate', 'bad.json', '--seconds', '1'), 1, 'bad.json', 'crate', 'type');
  expectRefusal(run('simulate', 'gone.json', '--seconds', '1'), 1, 'gone.json');
  expect(run('simulate', 'good.json', '--seconds', '1', '--game', 'game.js')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('no hinges'),
  });
});

test('--save writes a level that goes on where the run ended, and never over the level that it was made from', () => {
  const { run, path } = folderWith({ 'level.json': drift(1) });
  const ballAfter = (...args) => JSON.parse(run('simulate', ...args).stdout).entities.ball;
  ballAfter('level.json', '--seconds', '1', '--save', 'save.json');
  expect(ballAfter('save.json', '--seconds', '1', '--save', 'save.json')).toMatchObject({
    room: 'far',
    position: near([10, 0, -2]),
    scale: 2,
  });
  expect(JSON.parse(readFileSync(path('save.json'), 'utf8')).resources.Time.steps).toBe(120);
  expectRefusal(run('simulate', 'level.json', '--seconds', '1', '--save', 'level.json'), 1, 'this call reads it');
});
