import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Trial, TYPES } from './trial.ts';

const n = fc.noBias(fc.nat(99));
const type = fc.constantFrom(...Object.keys(TYPES));
const types = (maxLength) => fc.array(type, { maxLength });
const items = fc.array(fc.record({ type, n }), { maxLength: 4 });
const action = (name, weight, fields) => ({ weight, arbitrary: fc.record({ do: fc.constant(name), ...fields }) });

const edits = [
  action('spawn', 5, { items }),
  action('add', 4, { who: n, items }),
  action('set', 4, { who: n, type: fc.constantFrom('Health', 'Body', 'Aim'), n }),
  action('remove', 4, { who: n, types: types(3) }),
  action('despawn', 2, { who: n }),
];
const actions = fc.array(fc.oneof(...edits), { maxLength: 8 });
const anyAction = fc.oneof(
  ...edits,
  action('send', 2, { n }),
  action('endFrame', 3, { keepEvents: fc.boolean() }),
  action('system', 5, { name: fc.constantFrom('often', 'often', 'often', 'often', 'sometimes', 'sometimes', 'seldom'), actions }),
  action('loop', 3, { which: n, actions }),
);

const perhaps = (arbitrary) => fc.oneof(fc.constant([]), arbitrary);
const anyQuery = fc.record({ all: perhaps(types(2)), without: perhaps(types(2)), added: perhaps(types(2)), changed: perhaps(types(3)) });
const queries = fc.array(anyQuery, { minLength: 4, maxLength: 8 });
const opening = fc.array(action('spawn', 1, { items }).arbitrary, { maxLength: 10, size: 'max' });
const script = fc.tuple(opening, fc.array(anyAction, { maxLength: 80, size: 'max' })).map((parts) => parts.flat());

const MUST_COME_UP = ['cascade', 'reused id', 'skipped in a loop'];
const REFUSALS = ['dead-entity', 'missing-component', 'required-component', 'relation-cycle', 'too-many-entities'];

test.each([
  ['a few component types', fc.constant(0), 1],
  ['more than 32 component types', fc.integer({ min: 24, max: 66 }), 2],
])('a World with %s cannot be told from a naive one', (_, padding, seed) => {
  const seen = new Set();
  const agrees = fc.property(queries, padding, script, (queries, padding, script) => {
    const trial = new Trial(queries, padding);
    for (const action of script) trial.perform(action);
    for (const outcome of trial.seen) seen.add(outcome);
  });
  fc.assert(agrees, { seed, numRuns: 250 });
  expect([...seen]).toEqual(expect.arrayContaining([...MUST_COME_UP, ...REFUSALS]));
});
