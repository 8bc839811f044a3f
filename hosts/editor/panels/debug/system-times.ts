import { nameOf } from '../../../../engine/app/order.ts';
import { interceptSystems } from '../../../../engine/app/schedules.ts';
import type { System } from '../../../../engine/app/system.ts';
import { Time } from '../../../../engine/app/time.ts';
import type { World } from '../../../../engine/ecs/world.ts';

/** The weight of the latest reading. A browser's clock ticks more slowly than most systems run, so only a mean says anything. */
const SMOOTHING = 0.3;

export interface SystemTime {
  readonly name: string;
  /** Of the CPU in a frame, less those of any schedule that it runs. */
  readonly milliseconds: number;
  /** The most that those have come to. */
  readonly peak: number;
  /** In a frame. */
  readonly runs: number;
}

export interface ScheduleTime {
  readonly name: string;
  readonly milliseconds: number;
  /** In the order in which they run. */
  readonly systems: readonly SystemTime[];
}

interface Tally {
  spent: number;
  runs: number;
  mean?: SystemTime;
}

/** Times each system, from when it is made until it is stopped. */
export class SystemTimes {
  readonly stop: () => void;
  readonly #world: World;
  readonly #now: () => number;
  readonly #schedules = new Map<string, Map<System, Tally>>();
  #frames: number;
  /** The time that systems have taken inside the one that is running. */
  #nested = 0;

  constructor(world: World, now = (): number => performance.now()) {
    this.#world = world;
    this.#now = now;
    this.#frames = world.resource(Time).frames;
    this.stop = interceptSystems(world, (system, schedule) => this.#time(system, schedule));
  }

  /** Takes in the frames since it was last called, which must be between two. A schedule that has stopped running is left out. */
  read(): ScheduleTime[] {
    const frames = this.#world.resource(Time).frames - this.#frames;
    this.#frames += frames;
    return [...this.#schedules].flatMap(([name, tallies]) => {
      if (frames > 0) for (const [system, tally] of tallies) smooth(tally, nameOf(system), frames);
      const systems = [...tallies.values()].flatMap(({ mean }) => (mean && mean.runs >= 0.005 ? mean : []));
      return systems.length > 0 ? { name, systems, milliseconds: systems.reduce((sum, one) => sum + one.milliseconds, 0) } : [];
    });
  }

  #time(system: System, schedule: string): void {
    const tallies = this.#schedules.get(schedule) ?? new Map<System, Tally>();
    const tally = tallies.get(system) ?? { spent: 0, runs: 0 };
    this.#schedules.set(schedule, tallies.set(system, tally));
    const outer = this.#nested;
    this.#nested = 0;
    const start = this.#now();
    this.#world.run(system);
    const spent = this.#now() - start;
    tally.spent += spent - this.#nested;
    tally.runs++;
    this.#nested = outer + spent;
  }
}

function smooth(tally: Tally, name: string, frames: number): void {
  const blend = (latest: number, former = latest): number => former + (latest - former) * SMOOTHING;
  const milliseconds = blend(tally.spent / frames, tally.mean?.milliseconds);
  const peak = Math.max(milliseconds, tally.mean?.peak ?? 0);
  tally.mean = { name, milliseconds, peak, runs: blend(tally.runs / frames, tally.mean?.runs) };
  tally.spent = tally.runs = 0;
}
