import { Name } from '../../../components/name.ts';
import { RigidBody } from '../../../components/physics.ts';
import { Crossed, Traveler } from '../../../components/portal.ts';
import { App } from '../../../engine/app/app.ts';
import { Render } from '../../../engine/app/frame.ts';
import { Timing } from '../../../engine/app/time.ts';
import { Warn } from '../../../engine/app/warnings.ts';
import { Dormant } from '../../../engine/ecs/dormant.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import { evenDormant, query } from '../../../engine/ecs/query.ts';
import { World } from '../../../engine/ecs/world.ts';
import { soundSystems } from '../../../systems/audio/plugin.ts';
import { physicsPlugin } from '../../../systems/characters/plugin.ts';
import { readLevel as readSource } from '../../../systems/levels/read-level.ts';
import { modelPlugin } from '../../../systems/models/plugin.ts';
import { netLevelTypes } from '../../../systems/net/level-types.ts';
import { readPose } from '../../../systems/physics/poses.ts';
import { stateHash } from '../../../systems/physics/state-hash.ts';
import { roomOf } from '../../../systems/transform/hierarchy.ts';
import { wiringPlugin } from '../../../systems/wiring/plugin.ts';
import { corePlugins } from '../../core-plugins.ts';
import { nodeFiles } from '../../node/node-files.ts';
import { OutputFile } from '../../node/output-file.ts';
import { writeSave } from '../../node/write-save.ts';
import { enterLevel } from '../enter-level.ts';
import { loadGame } from '../load-game.ts';
import { type LevelFile, readLevel } from '../read-level.ts';
import { printResult, reportFaults } from '../report.ts';
import { expectShortRun } from '../short-run.ts';

const Named = query(Name, evenDormant);

interface SimulateOptions {
  readonly game?: string;
  readonly seconds: number;
  readonly save?: string;
}

export async function simulate(file: string, options: SimulateOptions): Promise<void> {
  const level = await readLevel(file);
  // Found unwritable before the run, and not after. Only a save may be written over by its own sequel.
  if (options.save) new OutputFile(options.save, [...(isSave(level) ? [] : [file]), ...(options.game ? [options.game] : [])], '--save');
  expectShortRun();
  const app = new App();
  const { world } = app;
  const crossings = new Map<Entity, number>();
  world.insertResource(Warn, (fault) => reportFaults('warning', [{ ...fault, file }]));
  await app.addPlugins(
    corePlugins,
    netLevelTypes,
    modelPlugin,
    soundSystems,
    nodeFiles({ base: level.folder, pictures: false }),
    physicsPlugin,
    wiringPlugin,
    await loadGame(options.game),
  );
  app.addSystems(Render, function countCrossings(): void {
    for (const { traveler } of world.read(Crossed)) crossings.set(traveler, (crossings.get(traveler) ?? 0) + 1);
    for (const gone of world.removed(Traveler)) if (!world.has(gone, Dormant)) crossings.delete(gone);
  });
  await enterLevel(app, level);

  for (let step = Math.round(options.seconds / world.resource(Timing).step); step > 0; step--) app.update();
  const movers = [...world.query(Named)]
    .filter((entity) => world.has(entity, Traveler) || world.has(entity, RigidBody))
    .sort((a, b) => a - b);
  const entities = movers.map((entity) => [world.get(entity, Name).value, describe(world, entity, crossings.get(entity) ?? 0)]);
  if (options.save) writeSave(world, options.save);
  printResult(JSON.stringify({ entities: Object.fromEntries(entities), hash: stateHash(world) }, null, 2));
  app.dispose();
}

function isSave({ source }: LevelFile): boolean {
  return readSource(new World({ maxEntities: 1 }), source).isSave;
}

function describe(world: World, entity: Entity, crossings: number): object {
  const room = roomOf(world, entity);
  const { position, rotation } = readPose(world, entity);
  return {
    room: room && world.has(room, Name) ? world.get(room, Name).value : null,
    position: [...position],
    rotation: [...rotation],
    scale: (world.has(entity, Traveler) ? world.get(entity, Traveler) : Traveler.defaults).scale,
    velocity: (world.has(entity, RigidBody) ? world.get(entity, RigidBody) : RigidBody.defaults).velocity,
    crossings,
  };
}
