import { expect, test } from 'vitest';
import { shareWrong } from '../../bench/contest.mjs';
import { transom } from '../../bench/engines/transom.mjs';
import { corridor, corridorTwin } from '../../bench/scenes/corridor.mjs';
import { deviceFor, SETUPS } from './fixture.ts';

async function draw(scene) {
  const engine = await transom(await deviceFor(SETUPS[0]), scene, { size: { width: 160, height: 90 }, samples: 1 });
  engine.frame();
  return engine.read().finally(engine.dispose);
}

test("the benchmark's corridor draws the same picture as its twin, and not as a shorter one", async () => {
  const picture = await draw(corridor(3, { lights: 'sun' }));
  expect(shareWrong(picture, await draw(corridorTwin(3)))).toBeLessThan(0.0005);
  expect(shareWrong(picture, await draw(corridorTwin(2)))).toBeGreaterThan(0.002);
});
