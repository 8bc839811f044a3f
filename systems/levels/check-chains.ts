import type { ComponentType } from '../../engine/ecs/component.ts';
import type { EntityField } from '../../engine/ecs/fields.ts';
import type { Draft } from './draft.ts';
import type { Finding, Findings } from './findings.ts';
import { LEVEL_LIMITS } from './limits.ts';

/** Checks that every acyclic reference, such as `ChildOf`, comes to an end, and soon enough. */
export function checkChains(drafts: readonly Draft[], types: readonly ComponentType[], findings: Findings): void {
  for (const type of types) {
    for (const [key, field] of Object.entries(type.fields)) {
      const path = type.kind === 'relation' ? type.name : `${type.name}.${key}`;
      if ((field as EntityField).acyclic) checkChain(drafts, (draft) => draft.target(type, key), path, findings);
    }
  }
}

/** Climbs from each draft only as far as one that has been seen, so the whole takes one step a draft. */
function checkChain(drafts: readonly Draft[], next: (draft: Draft) => Draft | undefined, path: string, findings: Findings): void {
  // How many ancestors each has: Infinity while it is being climbed, and for good in or under a cycle.
  const ancestors = new Map<Draft, number>();
  for (const start of drafts) {
    if (!next(start)) continue;
    const climbed: Draft[] = [];
    let top: Draft | undefined = start;
    for (; top && !ancestors.has(top); top = next(top)) {
      ancestors.set(top, Infinity);
      climbed.push(top);
    }
    if (top && climbed.includes(top)) findings.error(cycle(climbed.slice(climbed.indexOf(top)), path));
    let count = top ? (ancestors.get(top) as number) : -1;
    for (const draft of climbed.reverse()) {
      ancestors.set(draft, ++count);
      if (count === LEVEL_LIMITS.ancestors + 1) findings.error(tooLong(draft, path));
    }
  }
}

function cycle(members: readonly Draft[], path: string): Finding {
  const named = members.slice(0, LEVEL_LIMITS.ancestors).map(({ label }) => label);
  if (members.length > named.length) named.push(`${members.length - named.length} more`);
  const message = `${path} goes round in a cycle: ${[...named, named[0]].join(' → ')}.`;
  return members[0].finding('relation-cycle', path, message, `Remove the ${path} of one of them.`);
}

function tooLong(draft: Draft, path: string): Finding {
  const message = `The chain of ${path} above it is longer than the ${LEVEL_LIMITS.ancestors} that a level allows.`;
  return draft.finding('chain-too-long', path, message, 'Attach it nearer the top.');
}
