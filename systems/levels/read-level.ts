import { Interior } from '../../components/room.ts';
import type { World } from '../../engine/ecs/world.ts';
import { SLABS_IN_AN_INTERIOR } from '../shapes/build-interiors.ts';
import { checkChains } from './check-chains.ts';
import { checkComponents } from './check-components.ts';
import { checkLinks } from './check-links.ts';
import { checkPlacement } from './check-placement.ts';
import type { Draft } from './draft.ts';
import { Findings } from './findings.ts';
import { levelComponents } from './format.ts';
import type { LevelReport } from './level-fault.ts';
import { type LevelSource, parseSource } from './parse-source.ts';
import { readEntities } from './read-entities.ts';
import { type Header, readHeader } from './read-header.ts';
import { Unreadable } from './unreadable.ts';

export interface LevelOptions {
  /** What faults call the level: "level" by default. Nothing is read from it. */
  readonly file?: string;
}

/** A level that has been read and checked. If the report has no errors, nothing can stop it from being spawned. */
export interface Reading {
  readonly drafts: readonly Draft[];
  readonly settings: Header['settings'];
  readonly report: LevelReport;
}

export function readLevel(world: World, source: LevelSource, { file = 'level' }: LevelOptions = {}): Reading {
  const findings = new Findings();
  try {
    const { json, text } = parseSource(source, findings);
    const { entities, settings } = readHeader(json, findings);
    const types = levelComponents(world);
    const drafts = readEntities(entities, types, findings);
    checkChains(drafts, types, findings);
    checkPlacement(drafts, findings);
    checkLinks(drafts, findings);
    checkComponents(drafts, findings);
    checkVacancies(world, drafts, findings);
    return { drafts, settings, report: findings.report({ file, text, nameOf: (index) => drafts[index]?.name }) };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    findings.error(error.finding);
    return { drafts: [], settings: new Map(), report: findings.report({ file, nameOf: () => undefined }) };
  }
}

function checkVacancies(world: World, drafts: readonly Draft[], findings: Findings): void {
  const needed = drafts.length + SLABS_IN_AN_INTERIOR * drafts.filter((draft) => draft.has(Interior)).length;
  const { vacancies } = world;
  if (needed <= vacancies) return;
  const message = `The level makes up to ${needed} entities, counting the slabs of Interiors, and the world has room for ${vacancies}.`;
  findings.error({ code: 'world-full', message, fix: 'Raise `maxEntities` in the options of the App, or split the level.' });
}
