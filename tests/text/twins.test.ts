import { ChildOf, combine, InRoom, pitch, Straddling, Text, Transform, Traveler, yaw } from 'transom-engine';
import { expect, test } from 'vitest';
import { MAGENTA, PLAIN, SETUPS } from '../render/fixture.ts';
import { count, differences, expectAlike, magentaIn } from '../render/pictures.ts';
import { MOVES, twins } from '../render/scenes.ts';
import { addText } from './fixture.ts';

const WHITE = '#ffffff';
const sign = (pose, values) => [Transform(pose), Text({ text: 'HIM', size: 0.9, weight: 900, ...values })];

async function lettered(setup, options) {
  const pair = await twins(setup, options);
  await addText(pair.cut);
  await addText(pair.twin);
  return pair;
}

test.each([
  ['turned', SETUPS[0], { fog: { density: 0.1 } }],
  ['shrunk', PLAIN, { isLit: true }],
])('text is the same in a half that is %s, and none shows from behind the exit', async (name, setup, options) => {
  const { cut, twin, pictures } = await lettered(setup, { move: MOVES[name], isBacked: false, ...options });
  const [bare] = await pictures();
  for (const { putFar } of [cut, twin]) {
    putFar(sign({ position: [0, 1.4, -0.8], rotation: yaw(0.4) }, { outlineWidth: 0.08, unlit: !options.isLit }));
  }
  cut.putFar(sign({ position: [0, 1, 0.3] }, { color: MAGENTA }), sign({ position: [0, 0.5, 0] }, { color: MAGENTA }));
  cut.putNear(sign({ position: [0, 1, -0.3] }, { color: MAGENTA }));
  const [image, wanted] = await pictures();
  expectAlike(image, wanted);
  expect(magentaIn(image)).toBe(0);
  expect(differences(image, bare)).toBeGreaterThan(100);
});

test('text on a straddler is in one piece', async () => {
  const { cut, twin, pictures } = await lettered(PLAIN, { move: MOVES.enlarged });
  const banners = [cut, twin].map(({ world, near }) => {
    const bearer = world.spawn(InRoom(near), Traveler, Transform({ position: [-0.3, 1.1, 1.5] }));
    world.spawn(ChildOf(bearer), sign({ rotation: yaw(Math.PI / 2) }));
    return bearer;
  });
  for (const z of [1.5, 0.5, 0.05]) {
    for (const [i, { world }] of [cut, twin].entries()) world.set(banners[i], Transform, { position: [-0.3, 1.1, z] });
    const [image, wanted] = await pictures({ position: [0.7, 1.3, 1.2], rotation: combine(yaw(0.9), pitch(-0.1)) }, 1 / 60);
    expectAlike(image, wanted, `at ${z}`);
    expect(count(image, WHITE)).toBeGreaterThan(40);
    expect(cut.world.has(banners[0], Straddling)).toBe(z < 1);
  }
});
