import fc from 'fast-check';
import { expect, test } from 'vitest';
import { standInDevice } from '../../bench/stand-in.mjs';
import { GeometryPages } from '../../systems/render/meshes/geometry-pages.ts';
import { VERTEX_WORDS } from '../../systems/render/meshes/vertex-layout.ts';

function pagesAndBuffers() {
  const live = new Set();
  const createBuffer = ({ size }) => {
    const buffer = { size, destroy: () => expect(live.delete(buffer)).toBe(true) };
    live.add(buffer);
    return buffer;
  };
  return { pages: new GeometryPages({ ...standInDevice(), createBuffer }), live };
}

test('whatever comes and goes, no two geometries overlap, and the last to go leaves no buffer', () => {
  const step = fc.record({ words: fc.integer({ min: 0, max: 70_000 }), leaving: fc.option(fc.nat(), { freq: 2 }) });
  const property = fc.property(fc.array(step, { minLength: 20, maxLength: 40 }), (steps) => {
    const { pages, live } = pagesAndBuffers();
    const lodged = [];
    for (const { words, leaving } of steps) {
      const lodging = pages.lodge('test', new Uint32Array(words), true);
      const { buffer, start, end } = lodging;
      expect(start * VERTEX_WORDS + words).toBeLessThanOrEqual(Math.min(end * VERTEX_WORDS, buffer.size / 4));
      expect(lodged.some((other) => other.buffer === buffer && other.start < end && start < other.end)).toBe(false);
      lodged.push(lodging);
      if (leaving !== null) pages.vacate(lodged.splice(leaving % lodged.length, 1)[0]);
      expect(lodged.every((other) => live.has(other.buffer))).toBe(true);
    }
    for (const lodging of lodged) pages.vacate(lodging);
    expect(live.size).toBe(0);
  });
  fc.assert(property, { numRuns: 50 });
});

test('a mesh that is made anew in every frame, beside one that stays, needs no second buffer', () => {
  const { pages, live } = pagesAndBuffers();
  pages.lodge('still', new Uint32Array(100), true);
  let former = pages.lodge('changing', new Uint32Array(9000), true);
  for (let frame = 0; frame < 500; frame++) {
    const next = pages.lodge('changing', new Uint32Array(9000 + frame), true);
    pages.vacate(former);
    former = next;
  }
  expect(live.size).toBe(1);
});
