import { Interior } from '../../components/room.ts';
import type { World } from '../../engine/ecs/world.ts';
import { SLABS_IN_AN_INTERIOR } from '../shapes/build-interiors.ts';
import { checkChains } from './check-chains.ts';
import { checkComponents } from './check-components.ts';
import { checkLinks, warnOfUnlinked } from './check-links.ts';
import { checkPlacement } from './check-placement.ts';
import { checkWiring } from './check-wiring.ts';
import type { Draft } from './draft.ts';
import { EmbeddedAssets } from './embedded-assets.ts';
import { Findings, type Origin } from './findings.ts';
import { levelComponents } from './format.ts';
import type { LevelReport } from './level-fault.ts';
import { type FileUse, locateFiles } from './locate-files.ts';
import { Names } from './names.ts';
import { type LevelSource, parseSource } from './parse-source.ts';
import { ComponentReader, listEntities } from './read-entities.ts';
import { type Header, readHeader } from './read-header.ts';
import { type NodeEntry, readNodes } from './read-nodes.ts';
import { Unreadable } from './unreadable.ts';

/** Where a level that is given itself came from. */
export interface LevelOptions {
  /** The level's path or URL: "level" by default. Faults name it, and the paths in the level are relative to it. It is not read. */
  readonly file?: string;
  /** What the paths are relative to, if that is not `file`. */
  readonly from?: string;
  /** @internal Makes warnings of the faults between entities, as they are in a save. */
  readonly isLenient?: boolean;
}

/** A level that has been read and checked. If the report has no errors, nothing can stop it from being spawned. */
export interface Reading {
  readonly options: LevelOptions;
  readonly isSave: boolean;
  readonly drafts: readonly Draft[];
  readonly nodes: readonly NodeEntry[];
  /** The embedded assets that no known component holds. */
  readonly spareAssets: readonly (readonly [string, unknown])[];
  readonly settings: Header['settings'];
  readonly files: readonly FileUse[];
  readonly report: LevelReport;
  /** For reporting what is found later, once its models are placed. */
  readonly origin: Origin;
}

export function readLevel(world: World, source: LevelSource, options: LevelOptions = {}): Reading {
  const { file = 'level', from = file, isLenient } = options;
  const findings = new Findings();
  try {
    const { json, text } = parseSource(source, findings);
    const { isSave, entities, settings, ...tables } = readHeader(world, json, findings);
    const types = levelComponents(world);
    const [names, assets] = [new Names(), new EmbeddedAssets(tables.assets)];
    const drafts = listEntities(entities, names, findings);
    const reader = new ComponentReader(types, names, findings, assets);
    for (const draft of drafts) reader.read(draft);
    const nodes = readNodes(tables.nodes, reader, names, findings);
    const files = locateFiles(world, [...drafts, ...nodes], from, findings);
    checkChains(drafts, types, findings);
    checkTogether(drafts, isSave || isLenient ? findings.lenient : findings);
    // A model may bring links of its own.
    if (!isSave && !drafts.some((draft) => draft.isModel)) warnOfUnlinked(drafts, findings);
    checkVacancies(world, drafts, findings);
    const origin: Origin = { file, text, nameOf: (index) => drafts[index]?.name ?? drafts[index]?.id };
    return {
      options: { file, from },
      isSave,
      drafts,
      nodes,
      spareAssets: assets.unused,
      settings,
      files,
      origin,
      report: findings.report(origin),
    };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    findings.error(error.finding);
    const origin: Origin = { file, nameOf: () => undefined };
    return {
      options: { file, from },
      isSave: false,
      drafts: [],
      nodes: [],
      spareAssets: [],
      settings: new Map(),
      files: [],
      origin,
      report: findings.report(origin),
    };
  }
}

/** What must hold between fields and between entities. `referrers` are outside the drafts, and refer to them. */
export function checkTogether(drafts: readonly Draft[], findings: Findings, referrers: readonly Draft[] = []): void {
  const all = drafts.concat(referrers);
  checkPlacement(all, findings);
  checkLinks(all, findings);
  checkWiring(drafts, findings);
  checkComponents(drafts, findings);
}

/** `others` is the number of entities that come with the drafts. */
export function checkVacancies(world: World, drafts: readonly Draft[], findings: Findings, others = 0): void {
  const needed = drafts.length + others + SLABS_IN_AN_INTERIOR * drafts.filter((draft) => draft.has(Interior)).length;
  const { vacancies } = world;
  if (needed <= vacancies) return;
  const message = `The level makes up to ${needed} entities, counting the slabs of Interiors, and the world has room for ${vacancies}.`;
  findings.error({ code: 'world-full', message, fix: 'Raise `maxEntities` in the options of the App, or split the level.' });
}
