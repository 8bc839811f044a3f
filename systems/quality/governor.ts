import { Loading } from '../../components/assets.ts';
import type { App, Plugin } from '../../engine/app/app.ts';
import { PreUpdate } from '../../engine/app/frame.ts';
import { Time } from '../../engine/app/time.ts';
import { invalidValue } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';
import { TransomError } from '../../engine/error.ts';
import { onEachDevice } from '../render/features.ts';
import { Gpu } from '../render/gpu.ts';
import { onRung, RUNGS, SETTINGS } from './rungs.ts';
import { type Quality, qualityOf, setQuality } from './tiers.ts';

/** For `governorPlugin`. */
export interface GovernorOptions {
  /** The frame time to hold. It cannot be less than the display's. 1000 / 60 by default. */
  readonly targetMs?: number;
  /** The clock, in milliseconds. `performance.now` by default. */
  readonly now?: () => number;
}

/** Frames are judged by the median of a spell, so that a hitch or a hidden tab counts for nothing. */
const SPELL = { milliseconds: 500, fewestFrames: 5 };
/** A display's frames jitter about their true length. */
const SLACK = 1.1;
/** A display hides how much time is to spare, so the only way to know is to try. Good spells before a try: each failure doubles them. */
const PATIENCE = { least: 4, most: 128 };

/** Holds a frame time by lowering the quality below what the game has set, and raises it again. Every view is still drawn afresh. */
export function governorPlugin({ targetMs = 1000 / 60, now = () => performance.now() }: GovernorOptions = {}): Plugin {
  if (!(targetMs > 0)) throw new TransomError(invalidValue('targetMs', targetMs, 'a number above 0'));
  return (app: App): Promise<void> => {
    const governor = new Governor(app.world, targetMs);
    app.addSystems(PreUpdate, function governQuality(world: World): void {
      // Such frames are run by a wait for files, as they arrive, and not by the display.
      if (world.resource(Time).delta === 0 && world.resource(Loading).fraction < 1) governor.dropSpell();
      else governor.noteFrame(now());
    });
    return onEachDevice(app, (world) => world.resource(Gpu).singleSampled.prepare());
  };
}

class Governor {
  readonly #world: World;
  readonly #target: number;
  /** When each frame of the spell began. */
  readonly #starts: number[] = [];
  #asked: Quality;
  #given: Quality;
  #rung = 0;
  #goodSpells = 0;
  #patience = PATIENCE.least;
  #isTrying = false;

  constructor(world: World, target: number) {
    this.#world = world;
    this.#target = target;
    this.#asked = this.#given = qualityOf(world);
  }

  noteFrame(time: number): void {
    const starts = this.#starts;
    if (starts.push(time) <= SPELL.fewestFrames || time - starts[0] < SPELL.milliseconds) return;
    const lengths = starts.slice(1).map((start, i) => start - starts[i]);
    starts.length = 0;
    if (lengths.sort((a, b) => a - b)[lengths.length >> 1] > SLACK * this.#target) this.#lower();
    else this.#raiseInTime();
  }

  dropSpell(): void {
    this.#starts.length = 0;
  }

  #lower(): void {
    if (this.#isTrying) this.#patience = Math.min(2 * this.#patience, PATIENCE.most);
    this.#isTrying = false;
    this.#moveTo(Math.min(this.#rung + 1, RUNGS.length - 1));
  }

  #raiseInTime(): void {
    if (++this.#goodSpells < (this.#isTrying ? PATIENCE.least : this.#patience)) return;
    if (this.#isTrying) this.#patience = PATIENCE.least;
    this.#isTrying = this.#rung > 0;
    this.#moveTo(Math.max(this.#rung - 1, 0));
  }

  /** A setting that is not as it was left has been changed by the game, and is what the game now asks for. */
  #moveTo(rung: number): void {
    this.#goodSpells = 0;
    const current = qualityOf(this.#world);
    for (const name of SETTINGS) if (current[name] !== this.#given[name]) this.#asked = { ...this.#asked, [name]: current[name] };
    this.#rung = rung;
    this.#given = onRung(this.#asked, rung);
    if (SETTINGS.some((name) => current[name] !== this.#given[name])) setQuality(this.#world, this.#given);
  }
}
