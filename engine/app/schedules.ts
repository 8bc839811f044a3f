import { resource } from '../ecs/resource.ts';
import { invalidValue } from '../ecs/schema.ts';
import type { World } from '../ecs/world.ts';
import { TransomError } from '../error.ts';
import { nameOf, orderSystems, type Rule } from './order.ts';
import { type Condition, listOf, type Schedule, type System, type SystemSet } from './system.ts';

/** A run condition, with its answer for the current run of the schedule. */
interface Gate {
  readonly condition: Condition;
  run: number;
  open: boolean;
}

interface Step {
  readonly system: System;
  readonly rules: readonly Rule[];
  readonly gates: readonly Gate[];
}

/** Runs a system in its schedule's stead, so as to measure it. */
export type SystemRunner = (system: System, schedule: string) => void;

/** The systems of one schedule in one world. */
class SystemList {
  runner?: SystemRunner;
  readonly #name: string;
  readonly #rules: Rule[] = [];
  readonly #gates = new Map<Rule, Gate[]>();
  #steps: readonly Step[] | undefined;
  #runs = 0;

  constructor(name: string) {
    this.#name = name;
  }

  add(rule: Rule): void {
    const taken = new Set(this.#rules.flatMap(({ members }) => members));
    for (const member of rule.members) {
      if (typeof member === 'function' && taken.has(member)) {
        const message = `${nameOf(member)} is already in ${this.#name}.`;
        throw new TransomError({ code: 'duplicate-system', message, fix: 'Add each system, and the plugin that adds it, once.' });
      }
      taken.add(member);
    }
    if (rule.isFirst) this.#rules.unshift(rule);
    else this.#rules.push(rule);
    // Wrapped, so that a condition used in two places remembers separately what each has seen.
    const gates = listOf(rule.options.runIf).map((ask) => ({ condition: (world: World) => ask(world), run: 0, open: false }));
    this.#gates.set(rule, gates);
    this.#steps = undefined;
  }

  run(world: World, only?: SystemSet): void {
    this.#steps ??= this.#order();
    const run = ++this.#runs;
    for (const step of this.#steps) {
      if ((only && !isIn(step, only)) || !allOpen(world, step.gates, run)) continue;
      if (this.runner) this.runner(step.system, this.#name);
      else world.run(step.system);
    }
  }

  /** The set must have been configured. */
  systemsIn(set: SystemSet): System[] {
    return this.#order().flatMap((step) => (isIn(step, set) ? step.system : []));
  }

  #order(): Step[] {
    return orderSystems(this.#name, this.#rules).map(({ system, rules }) => ({
      system,
      rules,
      gates: rules.flatMap((rule) => this.#gates.get(rule) ?? []),
    }));
  }
}

function isIn({ rules }: Step, set: SystemSet): boolean {
  return rules.some(({ members }) => members.includes(set));
}

function allOpen(world: World, gates: readonly Gate[], run: number): boolean {
  for (const gate of gates) {
    if (gate.run !== run) gate.open = world.run(gate.condition);
    gate.run = run;
    if (!gate.open) return false;
  }
  return true;
}

const Schedules = resource('Schedules', () => new Map<Schedule, SystemList>());

export function addRule(world: World, schedule: Schedule, rule: Rule): void {
  if (schedule?.kind !== 'schedule') throw new TransomError(invalidValue('schedule', schedule, 'a schedule first, such as Update'));
  const schedules = world.resource(Schedules);
  const list = schedules.get(schedule) ?? new SystemList(schedule.name);
  list.add(rule);
  schedules.set(schedule, list);
}

/** Runs a schedule now. A system may call this, even for the schedule that it is in. */
export function runSchedule(world: World, schedule: Schedule): void {
  world.resource(Schedules).get(schedule)?.run(world);
}

/** Has the systems of every schedule that has any yet go through `runner`, until the result is called or another takes its place. */
export function interceptSystems(world: World, runner: SystemRunner): () => void {
  const lists = [...world.resource(Schedules).values()];
  for (const list of lists) list.runner = runner;
  return () => {
    for (const list of lists) if (list.runner === runner) list.runner = undefined;
  };
}

/** Runs only one set of a schedule. The set must have been configured. */
export function runSet(world: World, schedule: Schedule, set: SystemSet): void {
  world.resource(Schedules).get(schedule)?.run(world, set);
}

export function hasSystems(world: World, schedule: Schedule): boolean {
  return world.resource(Schedules).has(schedule);
}

export function systemsIn(world: World, schedule: Schedule, set: SystemSet): System[] {
  return world.resource(Schedules).get(schedule)?.systemsIn(set) ?? [];
}
