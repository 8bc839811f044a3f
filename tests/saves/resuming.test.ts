// A run that is saved and resumed must end where the unbroken one does.
import {
  Aperture,
  Holding,
  Joint,
  link,
  loadLevel,
  physicsPlugin,
  pickUp,
  restoreWorld,
  roll,
  Steering,
  Straddling,
  Transform,
  Traveler,
} from 'transom-engine';
import { expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { crate, door, floor, game, level } from '../staging/fixture.ts';

const rooms = (link = {}) => [
  { name: 'near', Room: {} },
  { name: 'far', Room: {} },
  floor('near'),
  floor('far'),
  door('in', 'near', { to: 'out', ...link }),
  door('out', 'far', undefined, true),
];

const ball = (velocity) => ({
  ...crate('ball', 'near', [0.2, 0.25, -3], { velocity }),
  Mesh: { shape: 'sphere', radius: 0.25 },
});

async function started(source) {
  const scene = await game({}, physicsPlugin);
  loadLevel(scene.world, source);
  return scene;
}

/** Saves now, and runs on three ways: unbroken, loaded into a new App, and restored into the App that has meanwhile run on. */
async function expectToResume(scene, names, steps, then = () => {}) {
  const save = scene.save();
  const finish = (runner) => {
    then(runner);
    runner.run(steps);
    expect(runner.warnings).toEqual([]);
    return names.map(runner.where);
  };
  const unbroken = finish(scene);
  const loaded = await started(save);
  await restoreWorld(scene.app, save);
  for (const ends of [finish(loaded), finish(scene)]) {
    expect(ends.map(({ room }) => room)).toEqual(unbroken.map(({ room }) => room));
    for (const [i, { position }] of ends.entries()) expect(vec3d.distance(position, unbroken[i].position), names[i]).toBeLessThan(0.001);
  }
  return { unbroken, loaded };
}

function runUntil(scene, isSo) {
  for (let step = 0; !isSo(); step++) {
    expect(step).toBeLessThan(600);
    scene.run(1);
  }
}

const straddles = (scene, name) => scene.world.has(scene.find(name), Straddling);

test.for([
  ['going in', {}, 'near'],
  ['coming out', {}, 'far'],
  ['coming out of a one-way link', { oneWay: true }, 'far'],
])('a rolling ball that is saved %s', async ([, options, room]) => {
  const scene = await started(level(...rooms(options), ball([0, 0, -2])));
  runUntil(scene, () => straddles(scene, 'ball') && scene.where('ball').room === room);
  const { unbroken } = await expectToResume(scene, ['ball'], 120);
  expect(unbroken[0].room).toBe('far');
});

test.for([
  ['while it settles', 10],
  ['asleep', 240],
])('a stack that rests in the doorway, saved %s', async ([, steps]) => {
  const names = ['low', 'middle', 'top'];
  const scene = await started(
    level(...rooms(), ...names.map((name, i) => crate(name, 'near', [0.03 * i, 0.25 + 0.5 * i, -4.95 + 0.04 * i]))),
  );
  scene.run(steps);
  expect(names.every((name) => straddles(scene, name))).toBe(true);
  await expectToResume(scene, names, 240);
});

test('a plank that only its two ends hold up, one in each room', async () => {
  const block = (room, z) => ({ InRoom: room, Transform: { position: [0, 0.25, z] }, Collider: { shape: 'box', size: [1, 0.5, 0.4] } });
  const scene = await started(
    level(...rooms(), block('near', -4), block('far', 4), crate('plank', 'near', [0, 0.55, -4.99], {}, [0.5, 0.1, 2.4])),
  );
  scene.run(120);
  await expectToResume(scene, ['plank'], 240);
});

test('a plank whose tail is still back through a one-way link is drawn there after loading', async () => {
  const plank = { name: 'plank', InRoom: 'near', Transform: { position: [0, 1, -4.5] }, Mesh: { size: [0.2, 0.2, 2] }, Traveler: {} };
  const scene = await started(level(...rooms({ oneWay: true }), plank));
  scene.run(1);
  scene.world.set(scene.find('plank'), Transform, { position: [0, 1, -5.3] });
  scene.run(2);
  const loaded = await started(scene.save());
  loaded.app.update(0);
  expect(loaded.get('plank', Straddling).portals).toEqual([{ aperture: loaded.find('out'), beyond: loaded.find('in') }]);
});

test('two hinged boxes, bent, with the portal between them', async () => {
  const weightless = rooms().map((entity) => (entity.Room ? { ...entity, Room: { gravity: [0, 0, 0] } } : entity));
  const hinge = { name: 'hinge', Joint: { type: 'hinge', a: 'head', b: 'tail', anchor: [0, 0, 0.35], limits: [-0.5, 0.5] } };
  const head = crate('head', 'near', [0, 1, -4], { velocity: [0, 0, -1], angularVelocity: [0, 0.4, 0] });
  const scene = await started(level(...weightless, head, crate('tail', 'near', [0, 1, -3.3], { velocity: [0, 0, -1] }), hinge));
  const unstarted = scene.save();
  runUntil(scene, () => scene.where('head').room === 'far');
  expect(scene.where('tail').room).toBe('near');
  const halfway = scene.save();
  const { loaded } = await expectToResume(scene, ['head', 'tail'], 120);
  expect(loaded.world.has(loaded.find('hinge'), Joint)).toBe(true);

  // The way through the portal is as each save has it, even in a save that is made before the next step.
  const hingeIn = ({ entities }) => entities.find(({ name }) => name === 'hinge');
  for (const save of [halfway, unstarted]) {
    await restoreWorld(scene.app, save);
    expect(hingeIn(scene.save())).toEqual(hingeIn(save));
    scene.run(1);
    expect(scene.world.has(scene.find('hinge'), Joint)).toBe(true);
  }
});

test('shrunk, on a wall, holding a cube halfway through a relinked portal', async () => {
  // All of the small room is a tenth the size and lies on its side, so the player carries a gravity that is not the room's.
  const onWall = { name: 'wall', InRoom: 'small', Transform: { rotation: roll(Math.PI / 2), scale: [0.1, 0.1, 0.1] } };
  const onIt = ({ InRoom, ...entity }) => ({ ...entity, ChildOf: 'wall' });
  const player = { name: 'player', InRoom: 'near', Transform: { position: [0, 0, -2] }, Character: {}, Carrier: {} };
  const scene = await started(
    level(
      ...rooms(),
      { name: 'small', Room: {} },
      onWall,
      ...[floor('small'), door('arrival', 'small', undefined, true), door('onward', 'small')].map(onIt),
      { name: 'beyond', Room: {} },
      { ...onWall, name: 'other wall', InRoom: 'beyond' },
      ...[floor('beyond'), door('end', 'beyond', undefined, true)].map((entity) => ({ ...onIt(entity), ChildOf: 'other wall' })),
      { ...player, Carrier: undefined },
      { name: 'hands', ChildOf: 'player', Transform: { position: [0, 1, 0] }, Carrier: {} },
      crate('cube', 'near', [0, 1, -3.4], {}, [0.4, 0.4, 0.4]),
    ),
  );
  const { world, find } = scene;
  link(world, find('in'), find('arrival'), { gravity: 'carry' });
  link(world, find('onward'), find('end'), { gravity: 'carry' });
  expect(pickUp(world, find('hands'))).toBe(find('cube'));
  world.set(find('player'), Steering, { velocity: [0, 0, -2] });
  runUntil(scene, () => scene.where('cube').room === 'beyond');
  expect(straddles(scene, 'cube')).toBe(true);
  expect(scene.where('player').room).toBe('small');

  const { loaded, unbroken } = await expectToResume(scene, ['player', 'cube'], 90);
  expect(unbroken[0].room).toBe('beyond');
  expect(loaded.world.target(loaded.find('hands'), Holding)).toBe(loaded.find('cube'));
  expect(loaded.get('player', Traveler)).toMatchObject({
    scale: expect.closeTo(0.1),
    gravity: [0.981, 0, 0].map((lane) => expect.closeTo(lane)),
  });
});

test('restoring puts back a body whose portal has since been shut, and it crosses nothing on the way', async () => {
  const scene = await started(level(...rooms(), ball([0, 0, -2])));
  scene.run(5);
  const [save, before] = [scene.save(), scene.where('ball')];
  runUntil(scene, () => straddles(scene, 'ball') && scene.where('ball').room === 'far');
  scene.world.set(scene.find('in'), Aperture, { open: false });
  await restoreWorld(scene.app, save);
  scene.app.update(0);
  expect(scene.where('ball')).toEqual(before);
  expect(scene.save().entities).toEqual(save.entities);
});
