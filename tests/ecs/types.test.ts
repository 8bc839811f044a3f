import { expect, test } from 'vitest';
import { tsc } from './tsc.ts';

test('each misuse in types/misuse.ts is a compile error, and the right use beside it is not', () => {
  expect(tsc('tests/ecs/types')).toEqual({ status: 0, output: '' });
});
