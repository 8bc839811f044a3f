import { assetOf } from '../../../components/assets.ts';
import { Model } from '../../../components/model.ts';
import { Aperture } from '../../../components/portal.ts';
import { holdsAssets, mapPaths } from '../../../engine/assets/field-paths.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import type { Preparation } from '../../assets/preparation.ts';
import { warnOfUnlinked } from '../check-links.ts';
import { Findings } from '../findings.ts';
import { describeLevelFault, type LevelFault, type LevelReport } from '../level-fault.ts';
import type { FileUse } from '../locate-files.ts';
import { isPlaced, nodesOf } from '../node-of.ts';
import type { Reading } from '../read-level.ts';
import { type Placed, placeModel } from './place-models.ts';
import { Surroundings, type WorldReport } from './surroundings.ts';

/** Places the models of a level that has just been spawned and whose files are loaded. Returns the faults of the whole. */
export async function furnish(preparation: Preparation, entities: readonly Entity[], reading: Reading): Promise<LevelReport> {
  const spawned = entities.filter(Boolean);
  const { reports, nodes } = await placeAll(preparation, spawned);
  if (!reading.isSave && reports.length > 0 && reports.every(({ errors }) => errors.length === 0)) {
    reports.push(findUnlinked(preparation.world, spawned.concat(nodes), reading.origin.file));
  }
  return gather(reports, entities, reading);
}

/** Loads the files that entities name, and places those of their models that are not placed. */
export async function loadAndPlace(preparation: Preparation, entities: readonly Entity[]): Promise<WorldReport> {
  const files: FileUse[] = [];
  await preparation.each(entities, (entity) => listFiles(preparation.world, entity, files));
  const loaded = await loadNamedFiles(preparation, files);
  const { reports } = await placeAll(preparation, entities);
  return {
    errors: [loaded, ...reports].flatMap(({ errors }) => errors),
    warnings: [loaded, ...reports].flatMap(({ warnings }) => warnings),
  };
}

function listFiles(world: World, entity: Entity, files: FileUse[]): void {
  for (const type of world.componentsOf(entity)) {
    if (!Object.values(type.fields).some(holdsAssets)) continue;
    mapPaths(type.fields, world.get(entity, type), '', (path, kind) => files[files.push({ kind, path }) - 1].path);
  }
}

/** Then those that their extras name, and so on. */
async function placeAll(preparation: Preparation, entities: readonly Entity[]): Promise<{ reports: WorldReport[]; nodes: Entity[] }> {
  const { world } = preparation;
  const isDue = (model: Entity): boolean =>
    world.has(model, Model) && !!assetOf(world, world.get(model, Model).src) && !isPlaced(world, model);
  const found = { reports: [] as WorldReport[], nodes: [] as Entity[] };
  for (let models = entities.filter(isDue); models.length > 0; ) {
    const placed: Placed[] = [];
    await preparation.each(models, (model) => isDue(model) && placed.push(placeModel(world, model)));
    const nodes = models.flatMap((model) => nodesOf(world, model));
    const named = placed.flatMap(({ files, path: by }) => files.map((file) => ({ ...file, by })));
    found.reports.push(...placed.map(({ report }) => report), await loadNamedFiles(preparation, named));
    found.nodes = found.nodes.concat(nodes);
    models = nodes.filter(isDue);
  }
  return found;
}

/** A fault of one of the level's own entities is given its place in the level's file. */
export function gather(reports: readonly WorldReport[], entities: readonly Entity[], { origin, report: read }: Reading): LevelReport {
  if (reports.length === 0) return read;
  const indices = new Map<Entity | undefined, number>(entities.flatMap((entity, index) => [[entity, index]]));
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
  return { errors: distinct([...own.errors, ...errors]), warnings: distinct([...read.warnings, ...own.warnings, ...warnings]) };
}

/** `by` is the file that names it, if one does. */
async function loadNamedFiles(preparation: Preparation, wanted: readonly (FileUse & { readonly by?: string })[]): Promise<LevelReport> {
  const files = await preparation.load(wanted);
  const blamed = (i: number): string => wanted[i].by ?? 'level';
  return {
    errors: distinct(files.flatMap(({ error }, i) => (error ? { ...error.fault, file: blamed(i) } : []))),
    warnings: distinct(files.flatMap(({ warnings }, i) => warnings.map((warning) => ({ ...warning, file: blamed(i) })))),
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
