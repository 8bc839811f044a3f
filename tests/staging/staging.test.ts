import {
  Aperture,
  ChildOf,
  castRay,
  InRoom,
  loadLevel,
  Material,
  Mesh,
  PortalLink,
  PortalOpened,
  physicsPlugin,
  query,
  Room,
  stageEntities,
  stageLevel,
  stageLink,
  Update,
  ViewBudget,
} from 'transom-engine';
import { expect, test, vi } from 'vitest';
import { Rapier } from '../../systems/physics/rapier.ts';
import { painted, RED, wall } from '../assets/fixture.ts';
import { nodesFile } from '../models/files.ts';
import { codeOf, door, game, level, turn, until } from './fixture.ts';

const Meshes = query(Mesh);
const HOME = level({ name: 'home', Room: {} }, door('hatch', 'home'));
const cellar = (name, ...more) => level({ name, Room: {} }, door(`${name} stairs`, name), ...more);
const FILES = {
  'cellar.json': {
    ...cellar('cellar', wall('red.png', 'wall'), { name: 'rock', InRoom: 'cellar', Model: { src: 'rock.glb' }, Collider: {} }),
    resources: { ViewBudget: { maxDepth: 3 } },
  },
  'attic.json': cellar('attic'),
  'torn.json': cellar('torn', wall('red.png'), { Model: { src: 'torn.glb' } }),
  'red.png': RED,
  'rock.glb': nodesFile({ name: 'stone', mesh: 0 }),
  'torn.glb': nodesFile({ name: 'stone', mesh: 0, extras: { InRoom: 'nowhere' } }),
};

async function running(...plugins) {
  const scene = await game(FILES, ...plugins);
  loadLevel(scene.world, HOME);
  scene.run(1);
  const state = () => ({ ...scene.holdings(), save: { ...scene.save(), resources: scene.world.resource(ViewBudget) } });
  return { ...scene, state, before: state() };
}

test('nothing of a staged level shows until it is committed, and then all of it does, with no file left to wait for', async () => {
  const { app, world, find, get, run, state, before, opened } = await running();
  const change = await stageLink(app, find('hatch'), 'cellar.json', { to: 'cellar stairs' });
  run(3);
  expect([state().save, world.query(Meshes).length, world.read(PortalOpened)]).toEqual([before.save, 0, []]);

  const { named } = await change.commit();
  expect(get('hatch', PortalLink).to).toBe(named.get('cellar stairs'));
  expect([world.query(Meshes).length, world.resource(ViewBudget).maxDepth]).toEqual([1, 3]);
  run(3);
  expect(opened.sort()).toEqual(['cellar.json', 'red.png', 'rock.glb']);
  expect(state().files).toBe(2);
});

test('a mesh collider is built while staging, and is the one that the solver uses', async () => {
  const { app, world, find } = await running(physicsPlugin);
  const change = await stageLevel(app, 'cellar.json');
  const built = vi.spyOn(world.resource(Rapier).TriMesh.prototype, 'intoRaw');
  await change.commit();
  const { hit } = castRay(world, { room: find('cellar'), origin: [0, 3, 0], direction: [0, -1, 0] });
  expect(hit.point[1]).toBeCloseTo(0.5);
  expect(built).not.toHaveBeenCalled();
  built.mockRestore();
});

test('a commit from inside a system lands after the frame', async () => {
  const { app, world } = await running();
  const change = await stageLevel(app, 'cellar.json');
  let [committing, seen] = [undefined, undefined];
  app.addSystems(Update, () => {
    committing ??= change.commit();
    seen = world.query(Meshes).length;
  });
  app.update();
  await committing;
  expect([seen, world.query(Meshes).length]).toEqual([0, 1]);
  expect(await codeOf(change.commit())).toBe('change-over');
});

test.for([
  ['a missing level', 'missing-file', ({ app }) => stageLevel(app, 'lost.json')],
  ['a faulty level', 'unknown-entity', ({ app }) => stageLevel(app, level({ InRoom: 'nowhere' }, wall('red.png')))],
  ['a fault inside a model', 'unknown-entity', ({ app }) => stageLevel(app, 'torn.json')],
  ['a link to no aperture', 'unknown-entity', ({ app, find }) => stageLink(app, find('hatch'), 'cellar.json', { to: 'cellar stair' })],
  [
    'a link that does not fit',
    'mismatched-link',
    ({ app, find }) => stageLink(app, find('hatch'), level({ name: 'slit', Aperture: {} }), { to: 'slit' }),
  ],
  ['a missing picture', 'missing-file', ({ app }) => stageEntities(app, (world) => world.spawn(painted('lost.png')))],
  ['code that throws', 'TypeError', ({ app }) => stageEntities(app, (world) => world.spawn(Room).oops())],
  [
    'code that throws after a spawnAll',
    'TypeError',
    ({ app }) => stageEntities(app, (world) => world.spawnAll([], () => world.spawn(Room)).oops()),
  ],
  ['a deadline', 'deadline', ({ app, hold }) => hold('rock.glb') && stageLevel(app, 'cellar.json', { deadline: 0.05 })],
  ['a deadline that is no time', 'invalid-value', ({ app }) => stageLevel(app, 'cellar.json', { deadline: -1 })],
])('%s leaves the world as it was', async ([, code, attempt]) => {
  const scene = await running();
  expect(await codeOf(attempt(scene))).toBe(code);
  scene.run(1);
  // A read that a test holds never ends by itself.
  expect({ ...scene.state(), pending: 0 }).toEqual(scene.before);
  expect(scene.warnings).toEqual([]);
});

test('cancelled after any number of turns, it leaves nothing, and what arrives late does not land', async () => {
  const { app, run, state, before } = await running(physicsPlugin);
  for (let turns = 0, isReady = false; !isReady; turns++) {
    const cancelling = new AbortController();
    const staging = stageLevel(app, 'cellar.json', { signal: cancelling.signal });
    staging.then(
      () => (isReady = true),
      () => {},
    );
    for (let i = 0; i < turns; i++) await turn();
    cancelling.abort();
    expect(await codeOf(staging.then((change) => change.commit()))).toBe('AbortError');
    await until(() => state().pending === 0);
    run(1);
    expect(state()).toEqual(before);
  }
});

test('cancelled between any two promises, it leaves no rejection unhandled', async () => {
  const { app } = await running();
  for (let waits = 0; waits < 12; waits++) {
    const cancelling = new AbortController();
    const code = codeOf(stageLevel(app, cellar('attic'), { signal: cancelling.signal }));
    for (let i = 0; i < waits; i++) await undefined;
    cancelling.abort();
    expect(await code).toBe('AbortError');
  }
  await turn();
});

test('of two destinations for one aperture the later wins, though the earlier is ready last', async () => {
  const { app, find, get, hold, files } = await running();
  const letGo = hold('rock.glb');
  const earlier = codeOf(stageLink(app, find('hatch'), 'cellar.json', { to: 'cellar stairs' }));
  await until(() => files().includes('red.png'));
  await (await stageLink(app, find('hatch'), 'attic.json', { to: 'attic stairs' })).commit();
  letGo();
  expect(await earlier).toBe('superseded');
  await turn();
  expect([get('hatch', PortalLink).to, find('cellar'), files()]).toEqual([find('attic stairs'), undefined, []]);
});

test('a change whose world has moved on from under it is refused whole', async () => {
  const { app, world, find, holdings } = await running();
  const linking = await stageLink(app, find('hatch'), 'cellar.json', { to: 'cellar stairs' });
  const hanging = await stageEntities(app, () => [world.spawn(ChildOf(find('hatch'))), world.spawn(Mesh)]);
  world.despawn(find('hatch'));
  expect([await codeOf(linking.commit()), await codeOf(hanging.commit())]).toEqual(['stale-change', 'stale-change']);
  const fleeting = world.spawn(Aperture);
  const begun = codeOf(stageLink(app, fleeting, cellar('attic'), { to: 'attic stairs' }));
  world.despawn(fleeting);
  expect(await begun).toBe('stale-change');
  expect(holdings()).toEqual({ entities: 1, files: 0, pending: 0 });
});

test('a room made in code waits for its pictures, and its link does not touch the live end until it is committed', async () => {
  const { app, world, find, run, files } = await running();
  const change = await stageEntities(app, () => {
    const room = world.spawn(Room);
    world.spawn(InRoom(room), Aperture({ width: 2, height: 2 }), PortalLink({ to: find('hatch') }));
    return world.spawn(InRoom(room), Mesh, painted('red.png'));
  });
  world.markChanged(find('hatch'), Aperture);
  run(1);
  expect([files(), world.read(PortalOpened)]).toEqual([['red.png'], []]);
  expect(world.get(await change.commit(), Material).colorMap.image).toBe('red.png');
  run(1);
  expect(world.read(PortalOpened)).toHaveLength(2);
});

test('disposing of the App gives up what is staged', async () => {
  const { app, hold } = await running();
  hold('red.png');
  const [waiting, ready] = [codeOf(stageLevel(app, 'cellar.json')), await stageLevel(app, 'attic.json')];
  app.dispose();
  expect([await waiting, await codeOf(ready.commit())]).toEqual(['app-disposed', 'app-disposed']);
});
