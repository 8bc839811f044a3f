import { assetOf } from '../../../components/assets.ts';
import { Model } from '../../../components/model.ts';
import { Aperture } from '../../../components/portal.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { Library } from '../../assets/library.ts';
import { trackAssets } from '../../assets/track-assets.ts';
import { unlessAborted } from '../../assets/until-loaded.ts';
import { warnOfUnlinked } from '../check-links.ts';
import { Findings, type Origin } from '../findings.ts';
import { describeLevelFault, type LevelFault, type LevelReport } from '../level-fault.ts';
import type { LoadedLevel } from '../load-level.ts';
import { nodesOf } from '../node-of.ts';
import { type Placed, placeModel } from './place-models.ts';
import { Surroundings, type WorldReport } from './surroundings.ts';

/**
 * Places the models of a level that has just been spawned and whose files are loaded, and then any that their extras name.
 * It runs no frame. Returns the faults of the whole.
 */
export async function furnish(world: World, level: LoadedLevel, origin: Origin, signal: AbortSignal): Promise<LevelReport> {
  const reports: WorldReport[] = [];
  const hasArrived = (entity: Entity): boolean => world.has(entity, Model) && assetOf(world, world.get(entity, Model).src) !== undefined;
  let entities: readonly Entity[] = level.entities;
  for (let models = entities.filter(hasArrived); models.length > 0; ) {
    const placed = models.map((model) => placeModel(world, model));
    const nodes = models.flatMap((model) => nodesOf(world, model));
    reports.push(...placed.map(({ report }) => report), await loadNamedFiles(world, placed, signal));
    entities = entities.concat(nodes);
    models = nodes.filter(hasArrived);
  }
  if (reports.length > 0 && reports.every(({ errors }) => errors.length === 0)) reports.push(findUnlinked(world, entities, origin.file));
  return gather(reports, level, origin);
}

/** A fault of one of the level's own entities is given its place in the level's file. */
export function gather(reports: readonly WorldReport[], level: LoadedLevel, origin: Origin): LevelReport {
  if (reports.length === 0) return { errors: [], warnings: level.warnings };
  const indices = new Map<Entity | undefined, number>(level.entities.map((entity, index) => [entity, index]));
  const findings = new Findings();
  const keepOthers = (faults: WorldReport['errors'], note: 'error' | 'warn'): LevelFault[] =>
    faults.flatMap(({ subject, ...fault }) => {
      if (!indices.has(subject)) return fault;
      findings[note]({ ...fault, index: indices.get(subject) });
      return [];
    });
  const errors = reports.flatMap((report) => keepOthers(report.errors, 'error'));
  const warnings = reports.flatMap((report) => keepOthers(report.warnings, 'warn'));
  const own = findings.report(origin);
  return { errors: distinct([...own.errors, ...errors]), warnings: distinct([...level.warnings, ...own.warnings, ...warnings]) };
}

async function loadNamedFiles(world: World, placed: readonly Placed[], signal: AbortSignal): Promise<LevelReport> {
  const library = world.resource(Library);
  const wanted = placed.flatMap(({ files, path: by }) => files.map(({ kind, path }) => ({ by, use: library.use(kind, path) })));
  for (const { use } of wanted) use.file.isReported = true;
  // From here on the nodes hold them.
  world.run(trackAssets);
  for (const { use } of wanted) library.release(use);
  await unlessAborted(Promise.all(wanted.map(({ use }) => use.file.settled)), signal);
  return {
    errors: wanted.flatMap(({ by, use }) => (use.file.error ? { ...use.file.error.fault, file: by } : [])),
    warnings: wanted.flatMap(({ by, use }) => use.file.warnings.map((warning) => ({ ...warning, file: by }))),
  };
}

function findUnlinked(world: World, entities: readonly Entity[], file: string): WorldReport {
  const [surroundings, findings] = [new Surroundings(world), new Findings()];
  const apertures = entities.filter((entity) => world.has(entity, Aperture)).map((entity) => surroundings.draftOf(entity));
  warnOfUnlinked(apertures, findings);
  return surroundings.report(findings, file);
}

/** Each copy of a file has the same faults. */
function distinct(faults: readonly LevelFault[]): LevelFault[] {
  return [...new Map(faults.map((fault) => [describeLevelFault(fault), fault])).values()];
}
