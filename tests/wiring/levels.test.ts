import { expect, test } from 'vitest';
import { door, errorsOf, level, warningsOf } from '../levels/fixture.ts';

const SET = [door('a', 'b'), door('b'), { name: 'spot', ArrivalPoint: {} }, { name: 'pad', Trigger: {} }, { name: 'lever', Switch: {} }];
const withWire = (values, ...more) => level(...SET, { name: 'w', Wire: { source: 'pad', target: 'a', ...values } }, ...more);

test.each([
  [{ target: 'spot' }, 'not-an-aperture', 'Wire.target'],
  [{ action: 'send' }, 'not-an-arrival-point', 'Wire.target'],
  [{ action: 'link', to: 'a' }, 'link-to-itself', 'Wire.to'],
  [{ action: 'link', to: 'b', orTo: 'spot' }, 'not-an-aperture', 'Wire.orTo'],
  [{ action: 'link', to: 'wide' }, 'unequal-proportions', 'Wire.to'],
])('a wire with %j is refused', (values, code, field) => {
  expect(errorsOf(withWire(values, { name: 'wide', Aperture: { width: 5 } }))).toEqual([[code, 'w', field]]);
});

test.each([
  [{ target: null }, 'loose-wire', 'Wire.target'],
  [{ source: null }, 'idle-wire', 'Wire.source'],
  [{ source: 'lever', when: 'left' }, 'idle-wire', 'Wire.when'],
  [{ when: 'held', action: 'send', target: 'spot' }, 'idle-wire', 'Wire.when'],
  [{ when: 'held', action: 'open' }, 'idle-wire', 'Wire.action'],
  [{ to: 'b' }, 'ignored-field', 'Wire.to'],
])('a wire with %j is warned of', (values, code, field) => {
  expect([errorsOf(withWire(values)), warningsOf(withWire(values))]).toEqual([[], [[code, 'w', field]]]);
});

test('an aperture is not unlinked if a wire links it, or if it is a gateway', () => {
  const source = withWire({ action: 'link', target: 'c', to: 'd', orTo: 'e' }, ...['c', 'd', 'e', 'f'].map((name) => door(name)), {
    name: 'gate',
    Gateway: { to: 'spot' },
  });
  expect([errorsOf(source), warningsOf(source)]).toEqual([[], [['unlinked-aperture', 'f', 'Aperture']]]);
});

test('a gateway must lead to an arrival point', () => {
  expect(errorsOf(level(...SET, { name: 'gate', Gateway: { to: 'b' } }))).toEqual([['not-an-arrival-point', 'gate', 'Gateway.to']]);
});
