// The life of a change: prepared as dormant entities while frames go on, then committed between two of them, or discarded.
import { Staged } from '../../components/level.ts';
import type { App } from '../../engine/app/app.ts';
import { type Bundle, componentValue } from '../../engine/ecs/component.ts';
import { Dormant } from '../../engine/ecs/dormant.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { query } from '../../engine/ecs/query.ts';
import { resource } from '../../engine/ecs/resource.ts';
import { invalidValue } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';
import { TransomError } from '../../engine/error.ts';
import { Preparation } from '../assets/preparation.ts';
import { unlessAborted, type WaitOptions, whileLoading } from '../assets/until-loaded.ts';
import { ShaderBatch, type SurfaceShader } from '../render/meshes/surface-shaders.ts';
import { prepareEntities } from './prepare.ts';

/** For any staged change. */
export interface StageOptions extends WaitOptions {
  /** Seconds. A change that is not ready by then is given up, with the error `deadline`. */
  readonly deadline?: number;
  /** Those that its materials name and the App does not have yet. They are compiled with it, and come with it. */
  readonly shaders?: readonly SurfaceShader[];
}

/** A change that is ready. It holds what was prepared until it is committed or discarded, or its `signal` aborts. */
export interface StagedChange<Result> {
  /** Applies all of it between two frames or, if the world no longer suits it, rejects and applies none. A system may call it. */
  commit(): Promise<Result>;
  discard(): void;
}

const AllStaged = query(Staged, Dormant);

/** A day, which is well inside what a timer can count. */
const LONGEST_DEADLINE = 86_400;

/** By what each changes: an aperture, a level or the world. One that only adds is its own subject. */
const Underway = resource('StagedChanges', () => ({ bySubject: new Map<unknown, Staging>(), count: 0 }));

export class Staging extends Preparation {
  /** What each of its entities begins with. */
  readonly marks: Bundle;
  readonly #number: number;
  readonly #subject: unknown;
  readonly #ending: AbortController;

  constructor(world: World, subject: unknown) {
    const ending = new AbortController();
    super(world, ending.signal);
    const underway = world.resource(Underway);
    this.#ending = ending;
    this.#subject = subject ?? this;
    this.#number = ++underway.count;
    this.marks = [Dormant, componentValue(Staged, { change: this.#number })];
    underway.bySubject.get(this.#subject)?.end(givenUp('superseded', 'A later change to the same thing has taken its place.'));
    underway.bySubject.set(this.#subject, this);
  }

  get entities(): Entity[] {
    const { change } = this.world.columns(Staged);
    return this.world.query(AllStaged).entities.filter((entity) => change[entity] === this.#number);
  }

  /** Makes its entities part of the running world. */
  wake(): void {
    for (const entity of this.entities) this.world.remove(entity, Staged, Dormant);
  }

  clear(): void {
    for (const entity of this.entities) this.world.despawn(entity);
  }

  /** Stops the work, and takes away whatever has not been woken or handed over. */
  end(reason: unknown): void {
    if (this.signal.aborted) return;
    this.#ending.abort(reason);
    this.world.resource(Underway).bySubject.delete(this.#subject);
    this.clear();
    this.release();
  }
}

/** `prepare` spawns the change's entities and loads their files. It returns what applies the change, which must be whole or throw first. */
export async function stage<Result>(
  app: App,
  subject: unknown,
  options: StageOptions,
  prepare: (staging: Staging) => Promise<() => Result>,
): Promise<StagedChange<Result>> {
  const { world } = app;
  const staging = begin(app, subject, options);
  const late = (): void => staging.end(givenUp('deadline', `It was not ready within ${options.deadline} s.`));
  const timer = options.deadline === undefined ? undefined : setTimeout(late, options.deadline * 1000);
  try {
    return await whileLoading(world, { ...options, signal: staging.signal }, async (signal) => {
      const shaders = new ShaderBatch(world, options.shaders ?? []);
      await unlessAborted(shaders.compile(), signal);
      const apply = await unlessAborted(prepare(staging), signal);
      await unlessAborted(prepareEntities(staging, staging.entities), signal);
      signal.throwIfAborted();
      return offer(staging, apply, shaders);
    });
  } catch (error) {
    staging.end(error);
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

function begin(app: App, subject: unknown, { signal, deadline = 1 }: StageOptions): Staging {
  signal?.throwIfAborted();
  if (!(deadline > 0 && deadline <= LONGEST_DEADLINE)) {
    throw new TransomError(invalidValue('deadline', deadline, `a number of seconds above 0 and up to ${LONGEST_DEADLINE}`));
  }
  app.disposed.throwIfAborted();
  const staging = new Staging(app.world, subject);
  for (const outer of [signal, app.disposed]) outer?.addEventListener('abort', () => staging.end(outer.reason), { signal: staging.signal });
  return staging;
}

function offer<Result>(staging: Staging, apply: () => Result, shaders: ShaderBatch): StagedChange<Result> {
  const count = staging.entities.length;
  return {
    async commit(): Promise<Result> {
      try {
        // Even with nothing to compile this waits, so that the frame of a system that has called ends first.
        await unlessAborted(shaders.compile(), staging.signal);
        staging.signal.throwIfAborted();
        if (staging.entities.length < count) throw givenUp('stale-change', 'Something that it was attached to has been despawned.');
        const result = apply();
        shaders.putToUse();
        staging.handOver();
        return result;
      } finally {
        staging.end(givenUp('change-over', 'It has been committed, or has failed to be.'));
      }
    },
    discard: () => staging.end(givenUp('discarded', 'It has been discarded.')),
  };
}

export function givenUp(code: string, why: string): TransomError {
  return new TransomError({ code, message: `The staged change cannot land. ${why}`, fix: 'Stage it again if it is still wanted.' });
}
