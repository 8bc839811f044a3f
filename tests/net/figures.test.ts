import {
  Animator,
  ChildOf,
  DrawnTransform,
  FirstPerson,
  Material,
  Mesh,
  Model,
  modelPlugin,
  query,
  Straddling,
  saveWorld,
  Text,
  teleport,
  untilLoaded,
} from 'transom-engine';
import { Figure } from 'transom-engine/net';
import { nodeFiles } from 'transom-engine/node';
import { expect, test } from 'vitest';
import { figurePlugin } from '../../systems/net/client/figures/plugin.ts';
import { Typesetting } from '../../systems/text/typesetter.ts';
import { familyOf } from '../../systems/transform/hierarchy.ts';
import { folderWith } from '../cli/fixture.ts';
import { glb } from '../models/files.ts';
import { avatarOf, corridor, crate, drawnAt, session, walker } from './fixture.ts';

/** Ann's avatar, as Bob's client shows it. */
async function watching(entities, game = []) {
  const stage = await session(entities, { game });
  const ann = await stage.join('ann');
  const bob = await stage.join('bob', { game: [game, figurePlugin] });
  const { world } = bob;
  const avatar = avatarOf(world, 'ann');
  const meshes = () => familyOf(world, avatar).filter((part) => world.has(part, Mesh));
  /** Each mesh's place in the avatar's own axes and metres. */
  const posture = () => {
    const own = world.get(avatar, DrawnTransform).matrix;
    const along = (axis, { matrix }) => [0, 1, 2].reduce((sum, i) => sum + (matrix[12 + i] - own[12 + i]) * own[axis * 4 + i], 0);
    return meshes().map((part) =>
      [0, 1, 2].map((axis) => along(axis, world.get(part, DrawnTransform)) / Math.hypot(...own.slice(0, 3)) ** 2),
    );
  };
  return { ...stage, ann, bob, avatar, meshes, posture };
}

const furthest = (posture, axis, sense) => Math.max(...posture.map((point) => sense * point[axis]));
const ahead = (posture) => furthest(posture, 2, -1);
const apart = (a, b) => Math.max(...a.map((point, part) => Math.hypot(...point.map((lane, axis) => lane - b[part][axis]))));

test.each([
  ['a character', walker('r0', [0, 0, 3])],
  ['a ghost', { InRoom: 'r0', Transform: { position: [0, 0, 3] }, FirstPerson: {} }],
])('the mannequin of %s strides through a portal that doubles it as it does through a doorway, and then stands', async (_, player) => {
  const walks = [];
  for (const scales of [[], [1, 2]]) {
    const { run, ann, bob, avatar, posture } = await watching([...corridor(2, { scales }), player]);
    const [standing, postures] = [posture(), []];
    let wasSliced = false;
    ann.input.press('KeyW');
    run(190, () => {
      postures.push(posture());
      wasSliced ||= bob.world.has(avatar, Straddling);
    });
    expect([drawnAt(bob.world, avatar).room, wasSliced]).toEqual(['r1', true]);
    expect(Math.max(...postures.map(ahead))).toBeGreaterThan(ahead(standing) + 0.2);
    ann.input.release('KeyW');
    run(120);
    expect(apart(posture(), standing)).toBeLessThan(0.001);
    walks.push(postures);
  }
  expect(Math.max(...walks[0].map((posture, frame) => apart(posture, walks[1][frame])))).toBeLessThan(0.02);
});

test('it reaches out to what it holds, as high as it looks, and spreads its arms in a jump', async () => {
  const { run, ann, posture } = await watching([...corridor(1), walker(), crate('box', 'r0', [0, 0.2, -1.4])]);
  const aim = (pitch) => {
    ann.world.set(ann.mirror.avatar, FirstPerson, { pitch });
    run(60);
    return posture();
  };
  const handHeight = (points) => points.find(([, , z]) => -z === ahead(points))[1];
  const standing = aim(-0.78);
  ann.input.press('Space');
  run(35);
  expect(furthest(posture(), 0, 1)).toBeGreaterThan(furthest(standing, 0, 1) + 0.2);
  run(60);
  ann.input.press('KeyE');
  run(5);
  const [low, high] = [aim(-0.4), aim(0.4)];
  expect(ahead(low)).toBeGreaterThan(ahead(standing) + 0.25);
  expect(handHeight(high)).toBeGreaterThan(handHeight(low) + 0.2);
});

test("a level's own look takes the mannequin's place, unless its Figure asks for both", async () => {
  const { run, world, bob, meshes } = await watching([...corridor(1), { name: 'player', ...walker() }, { ChildOf: 'player', Mesh: {} }]);
  expect(meshes()).toHaveLength(1);
  world.add(avatarOf(world, 'ann'), Figure({ mannequin: true, color: '#123456' }));
  run(20);
  expect(meshes().map((part) => bob.world.get(part, Material).color)).toContain('#123456');
  world.remove(avatarOf(world, 'ann'), Figure);
  run(20);
  expect(meshes()).toHaveLength(1);
});

test("another's name faces the viewer, and grows no larger on the screen from close by", async () => {
  const { world, run, bob } = await watching([...corridor(1), walker('r0', [0, 0, 3])]);
  bob.world.insertResource(Typesetting, {});
  for (const [distance, size] of [
    [6, 1],
    [2, 0.5],
  ]) {
    teleport(world, avatarOf(world, 'ann'), { position: [0.8, 0, 3 - distance], rotation: [0, 0.6, 0, 0.8] });
    run(20);
    const tags = bob.world.query(query(Text)).entities;
    expect(tags.map((tag) => bob.world.get(tag, Text).text)).toEqual(['ann']);
    expect(bob.world.get(tags[0], DrawnTransform).matrix.slice(8, 11)).toEqual([0, 0, size].map((lane) => expect.closeTo(lane, 1)));
  }
});

test("a figure goes with its player, and a client's own save holds nothing of the shared world", async () => {
  const { run, shared, ann, bob, meshes } = await watching([...corridor(1), walker()]);
  const count = () => bob.world.query(query(Mesh, ChildOf)).length;
  const left = count() - meshes().length;
  expect(saveWorld(bob.world).entities).toEqual([]);
  await shared.leave(ann.seat);
  run(20);
  expect(count()).toBe(left);
});

test("a player's model plays the clip for its gait, at its pace", async () => {
  const file = glb(({ mesh, cube, data }) => {
    mesh(cube());
    const samplers = [{ input: data('SCALAR', [0, 1]), output: data('VEC3', [0, 0, 0, 0, 1, 0]) }];
    const channels = [{ sampler: 0, target: { node: 0, path: 'translation' } }];
    return { animations: ['Survey', 'Rig|WalkBack', 'Rig|Walk', 'Rig|Run'].map((name) => ({ name, samplers, channels })) };
  });
  const game = [modelPlugin, nodeFiles({ base: folderWith({ 'fox.glb': file }).path('.') })];
  const player = { name: 'player', ...walker(), 'net:Figure': { idle: 'Survey' } };
  const { run, ann, bob, avatar, meshes, warnings } = await watching(
    [...corridor(3), player, { ChildOf: 'player', Model: { src: 'fox.glb' } }],
    game,
  );
  await untilLoaded(bob.app);
  // A client that has just joined plays updates a little fast, until it has no more in hand than it needs.
  run(300);
  const model = familyOf(bob.world, avatar).find((part) => bob.world.has(part, Model));
  const playing = (...keys) => {
    for (const key of keys) ann.input.press(key);
    run(45);
    for (const key of keys) ann.input.release(key);
    const { clip, speed } = bob.world.get(model, Animator);
    return [clip, speed];
  };
  expect(meshes()).toHaveLength(1);
  expect(playing()).toEqual(['Survey', 1]);
  expect(playing('KeyS')).toEqual(['Rig|Walk', expect.closeTo(-1, 1)]);
  expect(playing('KeyW', 'ShiftLeft')).toEqual(['Rig|Run', expect.closeTo(1, 1)]);
  expect(warnings).toEqual([]);
});
