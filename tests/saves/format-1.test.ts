// The files in format-1 are what released games have. They are never edited: a later version that cannot open them is wrong.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import {
  component,
  field,
  getState,
  Holding,
  Joint,
  Material,
  Mesh,
  openLevel,
  PortalLink,
  physicsPlugin,
  Straddling,
  settings,
  state,
  Time,
  Traveler,
} from 'transom-engine';
import { expect, test } from 'vitest';
import { game } from '../staging/fixture.ts';

const Health = component('fixture:Health', { points: field.number(10), healer: field.entity() });
const Score = settings('fixture:Score', { points: field.integer(0) });
const Phase = state('Phase', ['menu', 'playing']);
const pathOf = (name) => fileURLToPath(new URL(`format-1/${name}`, import.meta.url));

async function open(name) {
  const scene = await game({}, physicsPlugin, (app) => app.register(Health, Score).addState(Phase));
  const { warnings } = await openLevel(scene.app, pathOf(name));
  expect(warnings.filter(({ code }) => code !== 'unlinked-aperture')).toEqual([]);
  return scene;
}

/** Paths are whole once they are loaded, and what systems were to remember is taken up. */
function expectWhole(scene, name) {
  const written = JSON.parse(readFileSync(pathOf(name), 'utf8'));
  const saved = JSON.parse(JSON.stringify(scene.save()).replaceAll(pathOf('').replaceAll('\\', '/'), ''));
  const named = (entities) => Object.fromEntries(entities.map((entity) => [entity.id ?? entity.name, entity]));
  expect(named(saved.entities)).toMatchObject(named(written.entities));
  expect(saved).toMatchObject({ ...written, entities: expect.anything() });
}

test('the level opens whole, and plays', async () => {
  const scene = await open('level.json');
  expectWhole(scene, 'level.json');
  scene.run(90);
  expect([scene.where('ball').room, scene.get('ball', Traveler).scale]).toEqual(['small', 0.5]);
});

test('the save opens whole, and goes on', async () => {
  const scene = await open('save.json');
  const { world, find, get, where } = scene;
  expectWhole(scene, 'save.json');
  expect([world.resource(Score).points, getState(world, Phase), world.resource(Time).steps]).toEqual([12, 'playing', 48]);
  expect([get('spare', PortalLink).to, find('shed/lid'), get('shed/jar', Material).color]).toEqual([
    find('shed/door'),
    undefined,
    '#00ff00',
  ]);
  expect(world.get(get('player', Health).healer, Mesh).geometry.indices).toHaveLength(3);
  expect(world.has(find('cube'), Straddling)).toBe(true);
  scene.run(90);
  expect(['player', 'cube', 'ball', 'trailer'].map((name) => where(name).room)).toEqual(Array(4).fill('small'));
  expect([world.target(find('hands'), Holding), world.has(find('hitch'), Joint), scene.warnings]).toEqual([find('cube'), true, []]);
});
