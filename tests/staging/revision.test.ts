import {
  ChildOf,
  Collider,
  Crossed,
  Hidden,
  Material,
  Mesh,
  Name,
  openLevel,
  PortalLink,
  query,
  stageRevision,
  Transform,
  teleport,
  unloadLevel,
  ViewBudget,
} from 'transom-engine';
import { expect, test } from 'vitest';
import { BLUE, RED, wall } from '../assets/fixture.ts';
import { nodesFile } from '../models/files.ts';
import { codeOf, crate, door, floor, game, level } from './fixture.ts';

const FIRST = {
  ...level(
    { name: 'hall', Room: {} },
    { name: 'cellar', Room: {} },
    floor('hall'),
    floor('cellar'),
    door('hatch', 'hall', 'stairs'),
    door('stairs', 'cellar'),
    crate('box', 'hall', [0, 1, 0]),
    wall('red.png', 'wall'),
    { name: 'statue', InRoom: 'hall', Model: { src: 'one.glb' } },
  ),
  resources: { ViewBudget: { maxDepth: 4 } },
};

/** The first version, with some named entities changed, or removed by null, and others added. */
const revised = (changes, ...added) => ({
  ...FIRST,
  entities: [
    ...FIRST.entities.flatMap((entity) => (changes[entity.name] === null ? [] : { ...entity, ...changes[entity.name] })),
    ...added,
  ],
});

async function playing() {
  const art = {
    'red.png': RED,
    'blue.png': BLUE,
    'one.glb': nodesFile({ name: 'head', mesh: 0 }),
    'two.glb': nodesFile({ name: 'head' }, { name: 'hat' }),
  };
  const scene = await game(
    Object.fromEntries(Object.entries({ 'level.json': FIRST, ...art }).map(([name, file]) => [`one/${name}`, file])),
  );
  const first = await openLevel(scene.app, 'one/level.json');
  const revise = async (source, from = first) => (await stageRevision(scene.app, from, source)).commit();
  return { ...scene, first, revise };
}

test('only what differs between the versions is written, so play goes on', async () => {
  const { world, find, get, where, run, revise, files, first } = await playing();
  teleport(world, find('box'), { room: find('cellar'), position: [1, 2, 3] });
  world.configure(ViewBudget, { maxDepth: 9 });
  const next = await revise(
    revised({ box: { Mesh: { size: [2, 2, 2] }, Collider: undefined, Hidden: {} }, wall: wall('blue.png', 'wall') }),
  );
  run(1);
  expect(next.entities).toEqual(first.entities);
  expect([where('box'), get('box', Mesh).size]).toEqual([{ room: 'cellar', position: [1, 2, 3] }, [2, 2, 2]]);
  expect([Collider, Hidden].map((type) => world.has(find('box'), type))).toEqual([false, true]);
  expect([get('wall', Material).colorMap.image, files()]).toEqual(['one/blue.png', ['one/blue.png', 'one/one.glb']]);
  expect(world.resource(ViewBudget).maxDepth).toBe(9);
});

test('a room is swapped for another, and what had wandered into it goes back to where the level has it', async () => {
  const { world, find, get, where, revise, holdings } = await playing();
  const { entities } = holdings();
  teleport(world, find('box'), { room: find('cellar') });
  const text = JSON.stringify(FIRST).replaceAll('cellar', 'attic').replaceAll('stairs', 'ladder');
  await revise(text);
  expect([find('cellar'), get('hatch', PortalLink).to, where('box').room]).toEqual([undefined, find('ladder'), 'hall']);
  expect([world.query(query(Collider)).length, holdings().entities]).toEqual([3, entities]);
});

test('an aperture that is moved across a traveler does not take it', async () => {
  const { world, run, revise, where } = await playing();
  run(1);
  await revise(revised({ hatch: { Transform: { position: [0, 1, 2] } } }));
  run(2);
  expect([world.read(Crossed), where('box').room]).toEqual([[], 'hall']);
});

test('a new file for a model is placed at the commit, and what the game despawned stays gone unless it is edited', async () => {
  const { world, find, revise } = await playing();
  const head = find('statue/head');
  for (const name of ['box', 'wall']) world.despawn(find(name));
  const second = revised({ statue: { Model: { src: 'two.glb' } }, wall: { Hidden: {} } }, { name: 'feather', ChildOf: 'statue/hat' });
  const next = await revise(second);
  expect([find('statue/head'), world.has(head, Mesh)]).toEqual([head, false]);
  expect(world.target(find('feather'), ChildOf)).toBe(find('statue/hat'));
  expect([find('box'), world.has(find('wall'), Material)]).toEqual([undefined, true]);
  await revise({ ...second, nodes: { 'statue/hat': { Transform: { position: [0, 3, 0] } } } }, next);
  expect(world.get(find('statue/hat'), Transform).position).toEqual([0, 3, 0]);
});

test('one that cannot land changes nothing, and the level can still be revised', async () => {
  const { app, world, find, first, revise, save, holdings } = await playing();
  world.add(find('hatch'), ChildOf(find('box')));
  const before = [save(), holdings()];
  const change = { wall: wall('blue.png', 'wall') };
  expect(await codeOf(revise(revised(change, { ChildOf: 'statue/hat' })))).toBe('unknown-node');
  expect(await codeOf(revise(revised({ ...change, box: { InRoom: undefined, ChildOf: 'hatch' } })))).toBe('relation-cycle');
  const overtaken = await stageRevision(app, first, revised(change));
  (await stageRevision(app, first, revised(change))).discard();
  expect(await codeOf(overtaken.commit())).toBe('superseded');
  expect([save(), holdings()]).toEqual(before);
  await revise(revised(change));
  expect(await codeOf(revise(FIRST, { ...first }))).toBe('invalid-value');
});

test('any version of a level stands for its latest, and a revision does not bring back one that is unloaded', async () => {
  const { app, world, find, first, revise } = await playing();
  await revise(revised({}, { name: 'lamp' }));
  await revise(revised({}, { name: 'lamp' }, { name: 'rug' }));
  expect([world.query(query(Name)).length, world.isAlive(find('rug'))]).toEqual([10, true]);
  const late = await stageRevision(app, first, revised({ box: { Hidden: {} } }));
  unloadLevel(world, first);
  expect([await codeOf(late.commit()), world.entityCount]).toEqual(['stale-change', 0]);
});
