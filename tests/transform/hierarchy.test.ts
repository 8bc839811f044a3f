import fc from 'fast-check';
import {
  ChildOf,
  changed,
  DrawnTransform,
  FixedUpdate,
  GlobalTransform,
  Hidden,
  InEveryRoom,
  InRoom,
  Interior,
  PostUpdate,
  query,
  Render,
  Room,
  roomOf,
  Transform,
  TransformSystems,
  teleport,
  turn,
  Update,
  yaw,
} from 'transom-engine';
import { expect, test } from 'vitest';
import { mat4d } from 'wgpu-matrix';
import { Bounds } from '../../components/mesh.ts';
import { StepMotion } from '../../components/transform.ts';
import { codeOf } from '../ecs/refusal.ts';
import { near, transformApp } from './fixture.ts';

test("a child is scaled, turned and moved by its parent, and is in its parent's room", async () => {
  const { app, world, simulatedAt } = await transformApp();
  const [hall, cellar] = [world.spawn(Room), world.spawn(Room)];
  const child = world.spawn(Transform({ position: [1, 0, 0] }), InRoom(cellar));
  const parent = world.spawn(InRoom(hall), Transform({ position: [0, 5, 0], rotation: yaw(Math.PI / 2), scale: [2, 2, 2] }));
  world.add(child, ChildOf(parent));
  app.update();
  expect(simulatedAt(child)).toEqual(near([0, 5, -2]));
  expect([world.get(child, GlobalTransform).room, roomOf(world, child), roomOf(world, hall)]).toEqual([hall, hall, hall]);
});

test('a room takes its contents with it, and an entity cannot be its own ancestor', async () => {
  const { world } = await transformApp();
  const hall = world.spawn(Room);
  const parent = world.spawn(InRoom(hall));
  const child = world.spawn(ChildOf(parent));
  expect(codeOf(() => world.add(parent, ChildOf(child)))).toBe('relation-cycle');
  world.despawn(hall);
  expect(world.entityCount).toBe(0);
});

test('a PostUpdate system writes before propagation, unless it asks to read after it', async () => {
  const { app, world, simulatedAt } = await transformApp();
  const entity = world.spawn(Transform);
  const seen = [];
  app.addSystems(PostUpdate, () => seen.push(simulatedAt(entity)), { after: TransformSystems.Propagate });
  app.addSystems(PostUpdate, () => world.set(entity, Transform, { position: [1, 2, 3] }));
  app.update();
  expect(seen).toEqual([[1, 2, 3]]);
});

test('a still world marks nothing changed, and a move marks only its own family', async () => {
  const { app, world } = await transformApp();
  const hall = world.spawn(Room, Interior);
  const parent = world.spawn(InRoom(hall));
  const child = world.spawn(ChildOf(parent));
  const Touched = query(changed(Transform, GlobalTransform, DrawnTransform, StepMotion, Bounds));
  let touched = [];
  app.addSystems(Render, () => {
    touched = [...world.query(Touched)];
  });
  for (const seconds of [1 / 60, 1 / 144, 1 / 20]) app.update(seconds);
  expect(touched).toEqual([]);
  world.set(parent, Transform, { position: [1, 0, 0] });
  app.update();
  expect(touched.toSorted()).toEqual([parent, child]);
  app.update();
  expect(touched).toEqual([]);
});

const n = fc.nat(99);
const triple = (values) => fc.tuple(values, values, values);
const pose = fc.record({
  position: triple(fc.integer({ min: -5, max: 5 })),
  rotation: fc.tuple(n, n).map(([a, b]) => turn([1, a - 50, b - 50], a)),
  scale: triple(fc.constantFrom(1, 0.5, 1.5, -1)),
});
const toggle = (type) => (world, entity) => (world.has(entity, type) ? world.remove(entity, type) : world.add(entity, type));
const EDITS = {
  spawnChild: (world, entity, _, pose) => world.spawn(ChildOf(entity), Transform(pose)),
  spawnInRoom: (world, entity, _, pose) => world.spawn(InRoom(entity), Transform(pose)),
  spawnBare: (world) => world.spawn(),
  move: (world, entity, _, pose) => world.add(entity, Transform(pose)),
  teleport: (world, entity, room, pose) => teleport(world, entity, { ...pose, room }),
  adopt: (world, entity, parent) => world.add(entity, ChildOf(parent)),
  orphan: (world, entity) => world.remove(entity, ChildOf),
  leaveRoom: (world, entity) => world.remove(entity, InRoom),
  unplace: (world, entity) => world.remove(entity, Transform, ChildOf, InRoom, Hidden, InEveryRoom),
  despawn: (world, entity) => world.despawn(entity),
  toggleRoom: toggle(Room),
  toggleHidden: toggle(Hidden),
  toggleInEveryRoom: toggle(InEveryRoom),
};
const edits = fc.array(fc.record({ name: fc.constantFrom(...Object.keys(EDITS)), who: n, other: n, pose }), { maxLength: 4 });
const frames = fc.array(fc.record({ inStep: edits, inUpdate: edits, steps: fc.constantFrom(0, 0.4, 1, 3) }), {
  maxLength: 20,
  size: 'max',
});

function apply(world, edits) {
  for (const { name, who, other, pose } of edits.splice(0)) {
    const all = world.entityCount > 0 ? world.query(query()).entities : [world.spawn(Room)];
    const code = codeOf(() => EDITS[name](world, all[who % all.length], all[other % all.length], pose));
    expect([undefined, 'relation-cycle', 'missing-component']).toContain(code);
  }
}

function recompute(world, entity) {
  const line = [entity];
  while (world.has(line[0], ChildOf)) line.unshift(world.target(line[0], ChildOf));
  const matrix = mat4d.identity();
  for (const link of line.filter((link) => world.has(link, Transform))) {
    const { position, rotation, scale } = world.get(link, Transform);
    mat4d.scale(mat4d.multiply(mat4d.translate(matrix, position), mat4d.fromQuat(rotation)), scale, matrix);
  }
  const inherits = (type) => line.some((link) => world.has(link, type));
  const room = world.has(line[0], Room) ? line[0] : world.target(line[0], InRoom);
  return { matrix: near(matrix), room, hidden: inherits(Hidden), inEveryRoom: inherits(InEveryRoom) };
}

test('after any edits, matrices, rooms and visibility are what a walk from the root gives', async () => {
  const agrees = fc.asyncProperty(frames, async (frames) => {
    const { app, world } = await transformApp();
    const [inStep, inUpdate] = [[], []];
    app.addSystems(FixedUpdate, () => apply(world, inStep)).addSystems(Update, () => apply(world, inUpdate));
    for (const frame of frames) {
      inStep.push(...frame.inStep);
      inUpdate.push(...frame.inUpdate);
      app.update(frame.steps / 60);
      for (const entity of world.query(query(Transform))) {
        const { matrix, room, hidden, inEveryRoom } = recompute(world, entity);
        expect(world.get(entity, GlobalTransform)).toMatchObject({ matrix, room });
        expect(world.get(entity, DrawnTransform)).toMatchObject({ room, hidden, inEveryRoom });
      }
    }
    // The drawn pose catches up once a whole step has passed with no edit.
    inStep.length = 0;
    app.update();
    for (const entity of world.query(query(Transform))) {
      expect(world.get(entity, DrawnTransform).matrix).toEqual(world.get(entity, GlobalTransform).matrix);
    }
  });
  await fc.assert(agrees, { seed: 1, numRuns: 200 });
});
