import { Camera } from '../../../components/camera.ts';
import { Character } from '../../../components/character.ts';
import type { App } from '../../../engine/app/app.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import { field } from '../../../engine/ecs/fields.ts';
import { defaultsOf, type InputOf, invalidValue, requireFields } from '../../../engine/ecs/schema.ts';
import { type Fault, TransomError } from '../../../engine/error.ts';
import { Similarity } from '../../../engine/math/similarity.ts';
import { untilLoaded } from '../../assets/until-loaded.ts';
import { physicsPlugin } from '../../characters/plugin.ts';
import { exitForMatter } from '../../physics/queries/query.ts';
import { type Opening, through } from '../../portals/opening.ts';
import { Openings } from '../../portals/openings.ts';
import { type Flaw, flawOf } from '../flaw.ts';
import { activeCameras, clearStage } from './clear-stage.ts';
import { jumpInMotion, jumpInPixels, type Lens, type Readable } from './jumps.ts';
import type { Build, Door, Launch } from './launch.ts';
import { planBalls, planWalks } from './plan-launches.ts';
import { type Run, run } from './run.ts';
import { jolt, pop, stoppage } from './verdicts.ts';

/** For `tryPortals`. */
export interface TrialOptions {
  /** The fields of the `Character` that walks. */
  readonly character?: InputOf<typeof Character.fields>;
  /** The most that a crossing may jolt a walker, in its own metres a step. 0.02 by default. */
  readonly maxJump?: number;
  /** What the App's renderer draws on, such as an `ImageSurface`. With it, each walk is also judged by its pixels. */
  readonly surface?: Readable;
  /** The share of the picture that may change as the eye crosses. 0.02 by default. */
  readonly maxPixelJump?: number;
}

/** One way through one link, by a character or by a ball. */
export interface Trial {
  readonly entry: Entity;
  readonly exit: Entity;
  readonly by: 'character' | 'ball';
  /** It is skipped if there is nowhere to start from: no ground, no space or too small an opening. Or if a body is in the way. */
  readonly outcome: 'passed' | 'failed' | 'skipped';
  /** For a character that got through: the jolt, and with a surface the share of the picture that changed. */
  readonly jump?: number;
  readonly pixelJump?: number;
  readonly flaw?: Flaw;
}

type Verdict = Pick<Trial, 'jump' | 'pixelJump'> & { readonly fault?: Fault };

interface Rules extends Required<Pick<TrialOptions, 'maxJump' | 'maxPixelJump'>>, Pick<TrialOptions, 'surface'> {
  readonly build: Build;
  readonly lens: Lens;
}

const LIMITS = { maxJump: field.number(0.02, { min: 0 }), maxPixelJump: field.number(0.02, { min: 0, max: 1 }) };

/**
 * Sends a character and a ball through each open link, each way that it leads. It adds `physicsPlugin`.
 * The game runs meanwhile, so give it an App that is not wanted for anything else.
 */
export async function tryPortals(app: App, options: TrialOptions = {}): Promise<Trial[]> {
  const { world } = app;
  const checked = readOptions(options);
  await untilLoaded(await app.addPlugins(physicsPlugin));
  const [camera] = activeCameras(world);
  const rules = { ...checked, lens: camera ? world.get(camera, Camera) : Camera.defaults };
  const restore = clearStage(world);
  const trials: Trial[] = [];
  try {
    for (const entry of [...world.resource(Openings).byEntity.values()].sort((a, b) => a.entity - b.entity)) {
      for (const by of ['character', 'ball'] as const) trials.push(...(await tryDoor(app, entry, by, rules)));
    }
  } finally {
    restore();
  }
  return trials;
}

function readOptions({ character = {}, surface, ...limits }: TrialOptions): Omit<Rules, 'lens'> {
  if (surface && typeof surface.read !== 'function') throw new TransomError(invalidValue('tryPortals.surface', surface, 'an ImageSurface'));
  const build = { ...Character.defaults, ...requireFields(Character.fields, character, 'tryPortals.character') };
  return { ...defaultsOf(LIMITS), ...requireFields(LIMITS, limits, 'tryPortals'), build, surface };
}

/** Something may stand in one lane of a wide door, so it fails only if no launch gets through. */
async function tryDoor(app: App, entry: Opening, by: Trial['by'], rules: Rules): Promise<Trial[]> {
  const { world } = app;
  const door = world.resource(Openings).byEntity.get(entry.entity) === entry && doorAt(entry);
  if (!door) return [];
  const trial = { entry: entry.entity, exit: door.exit.entity, by };
  let verdict: Verdict | undefined;
  for (const launch of (by === 'ball' ? planBalls : planWalks)(world, door, rules.build)) {
    const result = run(app, door, launch, rules.build);
    const fault = result.end === 'stopped' && stoppage(world, door, launch, result);
    if (fault) verdict ??= { fault };
    if (result.end !== 'clear') continue;
    verdict = by === 'ball' ? {} : await judgeWalk(app, door, launch, result, rules);
    break;
  }
  if (!verdict) return [{ ...trial, outcome: 'skipped' }];
  const { fault, ...figures } = verdict;
  return [{ ...trial, ...figures, outcome: fault ? 'failed' : 'passed', ...(fault && { flaw: flawOf(world, entry.entity, fault) }) }];
}

function doorAt(entry: Opening): Door | null {
  const exit = exitForMatter(entry);
  const { room, pose } = entry.simulated;
  const normal = pose.direction([0, 0, 1]);
  return exit && { entry, exit, room: room || null, normal, through: through(entry, exit, 'simulated', new Similarity()) };
}

async function judgeWalk(app: App, door: Door, launch: Launch, result: Run, rules: Rules): Promise<Verdict> {
  const { surface, lens, build, maxJump, maxPixelJump } = rules;
  const jump = jumpInMotion(door, launch, result, build);
  const pixelJump = surface && (await jumpInPixels(app, surface, lens, door, launch, result));
  if (jump > maxJump) return { jump, pixelJump, fault: jolt(app.world, door, launch, jump, maxJump) };
  return { jump, pixelJump, fault: pixelJump && pixelJump > maxPixelJump ? pop(app.world, door, pixelJump, maxPixelJump) : undefined };
}
