import { App, corePlugins, Mesh, Model, modelPlugin, nodeOf, openLevel, physicsPlugin, preload, query, Warn } from 'transom-engine';
import { nodeFiles } from 'transom-engine/node';
import { expect, onTestFinished } from 'vitest';
import { posedPoints } from '../../systems/animation/posed-points.ts';
import { folderWith } from '../cli/fixture.ts';

const Meshes = query(Mesh);

/** An App that reads these files. */
export async function appWith(files, ...plugins) {
  const folder = folderWith(files);
  const app = await new App({ maxEntities: 1024 }).addPlugins(corePlugins, modelPlugin, nodeFiles({ base: folder.path('.') }), plugins);
  onTestFinished(() => app.dispose());
  const { world } = app;
  const warned = [];
  world.insertResource(Warn, (fault) => warned.push(fault));
  const pointsOf = (entity) => [...posedPoints(world, entity, world.get(entity, Mesh).geometry)];
  return { ...folder, app, world, warned, pointsOf, meshes: () => world.query(Meshes).entities };
}

/** Opens the first of the files as a level. `node` finds a node of its first entity, or one by its whole path. */
export async function open(files, ...plugins) {
  const scene = await appWith(files, ...plugins);
  const level = await openLevel(scene.app, Object.keys(files)[0]);
  const model = level.entities.find((entity) => scene.world.has(entity, Model));
  const node = (name, owner?) => nodeOf(scene.world, level.named.get(owner) ?? model, name);
  return { ...scene, ...level, model, node, get: (name, type) => scene.world.get(node(name), type) };
}

export const openModel = (contents, others = {}) => open({ 'model.glb': contents, ...others });
export const openSolid = (files) => open(files, physicsPlugin);

/** The geometry of a file's first mesh. */
export async function geometryOf(contents) {
  const { world, meshes } = await openModel(contents);
  return world.get(meshes()[0], Mesh).geometry;
}

/** The fault with which a file is refused. */
export async function refusalOf(contents, others = {}) {
  const { world } = await appWith({ 'model.glb': contents, ...others });
  const refuse = () => expect.unreachable('The file was read.');
  return preload(world, 'model', 'model.glb').then(refuse, ({ fault }) => fault);
}

/** The errors with which a level is refused. It must leave nothing behind. */
export async function errorsOf(files) {
  const { app, world } = await appWith(files);
  const { vacancies } = world;
  const error = await openLevel(app, Object.keys(files)[0]).then(
    () => expect.unreachable('The level was opened.'),
    (cause) => cause,
  );
  app.update(0);
  expect(world.vacancies).toBe(vacancies);
  return error.errors ?? error;
}

export const near = (numbers, digits = 5) => [...numbers].map((number) => expect.closeTo(number, digits));
export const codes = (faults) => faults.map(({ code }) => code);
