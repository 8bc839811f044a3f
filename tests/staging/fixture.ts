import { App, Collider, corePlugins, evenDormant, modelPlugin, Name, query, roomOf, saveWorld, Transform, Warn } from 'transom-engine';
import { nodeFiles } from 'transom-engine/node';
import { expect, onTestFinished } from 'vitest';
import { LoadedAssets, PendingWork } from '../../components/assets.ts';
import { Host } from '../../systems/assets/host.ts';
import { folderWith } from '../cli/fixture.ts';

export { level } from '../cli/fixture.ts';

const Named = query(Name, evenDormant);
export const Colliders = query(Collider);
export const ABOUT_FACE = [0, 1, 0, 0];

/** An App that reads these files. `hold` keeps the reading of one waiting until the function that it returns is called. */
export async function game(files = {}, ...plugins) {
  const folder = folderWith(files);
  const app = await new App({ maxEntities: 2048 }).addPlugins(corePlugins, modelPlugin, nodeFiles({ base: folder.path('.') }), plugins);
  onTestFinished(() => app.dispose());
  const { world } = app;
  const [warnings, opened, gates] = [[], [], new Map()];
  world.insertResource(Warn, (fault) => warnings.push(fault));
  const host = world.resource(Host);
  async function open(path, signal) {
    opened.push(path);
    await gates.get(path);
    return host.open(path, signal);
  }
  world.insertResource(Host, { ...host, open });

  function hold(path) {
    let letGo: () => void;
    gates.set(path, new Promise((resolve) => (letGo = resolve)));
    return letGo;
  }
  const find = (name) => world.query(Named).entities.find((entity) => world.get(entity, Name).value === name);
  return {
    ...folder,
    app,
    world,
    warnings,
    opened,
    hold,
    find,
    get: (name, type) => world.get(find(name), type),
    where: (name) => ({ room: world.get(roomOf(world, find(name)), Name).value, position: world.get(find(name), Transform).position }),
    run(steps) {
      for (let step = 0; step < steps; step++) app.update();
    },
    /** Through text, as a save that is kept would be. */
    save: () => JSON.parse(JSON.stringify(saveWorld(world))),
    files: () => [...world.resource(LoadedAssets).keys()].sort(),
    /** All that a change that came to nothing must leave as it was. */
    holdings: () => ({
      entities: world.entityCount,
      files: world.resource(LoadedAssets).size,
      pending: world.resource(PendingWork).size,
    }),
  };
}

export const codeOf = (promise) =>
  promise.then(
    () => expect.unreachable('It succeeded.'),
    (error) => error.errors?.[0].code ?? error.fault?.code ?? error.name,
  );

export const turn = () => new Promise((resolve) => setTimeout(resolve));

export async function until(isSo) {
  while (!isSo()) await turn();
}

export const floor = (room, z = 0) => ({
  InRoom: room,
  Transform: { position: [0, -0.5, z] },
  Collider: { shape: 'box', size: [10, 1, 10] },
});

/** At the middle of one side of a floor of 10 m, facing in: the far side unless it is `back`. */
export const door = (name, room, to?, back = false) => ({
  name,
  InRoom: room,
  Transform: { position: [0, 1, back ? 5 : -5], ...(back && { rotation: ABOUT_FACE }) },
  Aperture: { width: 2, height: 2 },
  ...(to && { PortalLink: typeof to === 'string' ? { to } : to }),
});

export const crate = (name, room, position, body = {}, size = [0.5, 0.5, 0.5]) => ({
  name,
  InRoom: room,
  Transform: { position },
  Mesh: { size },
  Collider: {},
  RigidBody: body,
  Traveler: {},
});
