import { TransomError } from '../error.ts';
import { listOf, type System, type SystemOptions, type SystemSet } from './system.ts';

export type Member = System | SystemSet;

/** One call of `addSystems` or `configureSets`. */
export interface Rule {
  readonly members: readonly Member[];
  readonly options: SystemOptions;
  /** It counts as added before all the others. */
  readonly isFirst?: boolean;
}

export interface OrderedSystem {
  readonly system: System;
  /** The rules of its sets, outermost first, and then its own. */
  readonly rules: readonly Rule[];
}

/** A system is one node. A set is two, its start and its end, so that an order holds even through an empty set. */
interface Node {
  readonly member: Member;
  readonly follows: Set<Node>;
}

interface Span {
  readonly start: Node;
  readonly end: Node;
}

/** Sorts a schedule's systems. Where the rules leave a choice, the system that was added first runs first. */
export function orderSystems(scheduleName: string, rules: readonly Rule[]): OrderedSystem[] {
  const waiting = buildGraph(scheduleName, rules);
  const systems = [...waiting].filter((node) => typeof node.member === 'function');
  const inherited = new Map(systems.map((node) => [node, [...new Set(rulesOf(node.member, rules, new Set()))]]));
  const rank = (node: Node): number => (!inherited.has(node) ? 0 : inherited.get(node)?.some((rule) => rule.options.late) ? 2 : 1);
  const candidates = [...waiting].sort((a, b) => rank(a) - rank(b));
  const ordered: OrderedSystem[] = [];
  while (waiting.size > 0) {
    const next = candidates.find((node) => waiting.has(node) && !blockerOf(node, waiting));
    if (!next) throw cycleError(scheduleName, waiting);
    waiting.delete(next);
    if (typeof next.member === 'function') ordered.push({ system: next.member, rules: inherited.get(next) ?? [] });
  }
  return ordered;
}

function buildGraph(scheduleName: string, rules: readonly Rule[]): Set<Node> {
  const spans = new Map<Member, Span>(rules.flatMap((rule) => rule.members).map((member) => [member, createSpan(member)]));
  const spanOf = (member: Member): Span => {
    if (!spans.has(member) && (member as SystemSet)?.kind !== 'set') throw strangerError(scheduleName, member);
    if (!spans.has(member)) spans.set(member, createSpan(member));
    return spans.get(member) as Span;
  };
  for (const { members, options } of rules) {
    for (const [i, member] of members.entries()) {
      const { start, end } = spanOf(member);
      if (options.chain && i > 0) start.follows.add(spanOf(members[i - 1]).end);
      for (const earlier of listOf(options.after)) start.follows.add(spanOf(earlier).end);
      for (const later of listOf(options.before)) spanOf(later).start.follows.add(end);
      for (const set of listOf(options.inSet)) {
        start.follows.add(spanOf(set).start);
        spanOf(set).end.follows.add(end);
      }
    }
  }
  return new Set([...spans.values()].flatMap(({ start, end }) => [start, end]));
}

function createSpan(member: Member): Span {
  const start: Node = { member, follows: new Set() };
  return { start, end: typeof member === 'function' ? start : { member, follows: new Set([start]) } };
}

function rulesOf(member: Member, rules: readonly Rule[], visited: Set<Member>): Rule[] {
  if (visited.has(member)) return [];
  visited.add(member);
  const own = rules.filter((rule) => rule.members.includes(member));
  const sets = own.flatMap((rule) => listOf(rule.options.inSet));
  return [...sets.flatMap((set) => rulesOf(set, rules, visited)), ...own];
}

function blockerOf(node: Node, waiting: ReadonlySet<Node>): Node | undefined {
  return [...node.follows].find((earlier) => waiting.has(earlier));
}

/** Every waiting node waits for another, so following blockers must come round. */
function cycleError(scheduleName: string, waiting: ReadonlySet<Node>): TransomError {
  const path: Node[] = [];
  let [node] = waiting;
  for (; !path.includes(node); node = blockerOf(node, waiting) as Node) path.push(node);
  const loop = [...new Set(path.slice(path.indexOf(node)).map(({ member }) => member))].reverse();
  const names = [...loop, loop[0]].map(nameOf);
  return new TransomError({
    code: 'system-cycle',
    message: `The order of ${scheduleName} goes in a circle: ${names.join(' → ')}.`,
    fix: 'Drop one `before`, `after` or `chain` among them.',
  });
}

function strangerError(scheduleName: string, member: Member): TransomError {
  return new TransomError({
    code: 'unknown-system',
    message: `A system in ${scheduleName} is ordered against ${nameOf(member)}, which is not in that schedule.`,
    fix: 'Add both to one schedule, or order against a set.',
  });
}

export function nameOf(member: Member): string {
  return member?.name || '(unnamed)';
}
