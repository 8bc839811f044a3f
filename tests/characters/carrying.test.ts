import { Aperture, Carrier, FirstPerson, Holding, pickUp, RigidBody, Transform, throwHeld, yaw } from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { ABOUT_FACE, againstTwin, distance, FACING_UP, hall, PLACINGS, QUARTER, scene, within } from './fixture.ts';

/** A carrier at `position`, who has just picked up a cube from in front of its eyes. */
function porterIn(stage, position, heading = 0) {
  const put = stage.put ?? ((pose) => pose);
  const porter = stage.player(put({ position, rotation: yaw(heading) }), Carrier);
  const load = stage.cube(put({ position: [position[0] - 1.4 * Math.sin(heading), 1.6, position[2] - 1.4 * Math.cos(heading)] }));
  expect(pickUp(stage.world, porter)).toBe(load);
  return { ...stage, porter, load, held: () => stage.world.target(porter, Holding) };
}

async function porterOnFloor() {
  const stage = await scene();
  stage.floor();
  return porterIn(stage, [0, 0, 0]);
}

test('Grab lets go and picks up, and Throw throws along the gaze', async () => {
  const { world, input, run, at, velocityOf, load, held } = await porterOnFloor();
  const tap = (key) => {
    input.press(key);
    input.release(key);
    run(1 / 60);
  };
  tap('KeyE');
  expect(held()).toBe(null);
  tap('KeyE');
  expect(held()).toBe(load);
  run(1);
  expect(at(load)).toEqual(within(0.005, [0, 1.6, -1.4]));
  world.set(load, RigidBody, { gravityScale: 0 });
  tap('KeyF');
  expect(held()).toBe(null);
  expect(velocityOf(load)).toEqual(within(1e-4, [0, 0, -8]));
});

test('what is too far, too heavy or fixed is not picked up, and with nothing held nothing is thrown', async () => {
  const { world, player, cube, block } = await scene();
  const porters = [0, 3, 6].map((x) => player({ position: [x, 0, 0] }, Carrier));
  cube({ position: [0, 1.6, -3.2] });
  cube({ position: [3, 1.6, -2], density: 8000 });
  block({ position: [6, 1.6, -2], size: [0.3, 0.3, 0.3] });
  expect(porters.map((porter) => pickUp(world, porter))).toEqual([null, null, null]);
  expect(throwHeld(world, porters[0])).toBe(null);
});

test('looking at its feet, or turning right round at once, does not shove the carrier', async () => {
  const { world, run, at, porter, load, held } = await porterOnFloor();
  world.set(porter, FirstPerson, { pitch: -QUARTER });
  run(1);
  world.set(porter, FirstPerson, { pitch: 0 });
  run(0.5);
  world.set(porter, Transform, { rotation: ABOUT_FACE });
  run(1.2);
  expect(at(porter)).toEqual(within(0.001, [0, 0, 0]));
  expect(held()).toBe(load);
  expect(at(load)).toEqual(within(0.01, [0, 1.6, 1.4]));
});

test('a wall stops what is held, and one that comes between ends the hold', async () => {
  const { block, input, run, at, porter, load, losses } = await porterOnFloor();
  block({ position: [0, 2, -2], size: [8, 4, 0.1] });
  input.press('KeyW');
  run(0.3);
  input.releaseAll();
  run(0.5);
  expect(at(load)[2]).toBeCloseTo(-1.8, 1);
  block({ position: [0, 2, -1.5], size: [8, 4, 0.1] });
  run(0.7);
  expect(losses).toEqual([{ carrier: porter, body: load }]);
});

test.each(['porter', 'load'])('despawning the %s ends the hold', async (which) => {
  const stage = await porterOnFloor();
  stage.run(0.1);
  stage.world.despawn(stage[which]);
  stage.run(1);
  if (which === 'porter') expect(stage.at(stage.load)[1]).toBeCloseTo(0.15, 1);
  else expect(throwHeld(stage.world, stage.porter)).toBe(null);
});

describe.each(PLACINGS)('with the far room %s, the cube goes as in the twin', (_, placing) => {
  test.each([
    ['forwards', [0, 0, 2], 0, ['KeyW', 1.2], [0, 1.6, -3]],
    ['backwards', [0, 0, 0.6], Math.PI, ['KeyS', 1.2], [0, 1.6, -1.6]],
    ['sideways', [0.6, 0, 1], QUARTER, ['KeyD', 0.7], [-0.8, 1.6, -1.1]],
    ['along the rim', [0.8, 0, 1.35], 0, ['KeyA', 0.5], [-0.7, 1.6, -0.05]],
  ])('carried %s', async (_, start, heading, [key, seconds], goal) => {
    const { apart, end, losses } = await againstTwin(placing, (stage) => {
      const { input, run, where, load } = porterIn(stage, start, heading);
      input.press(key);
      const path = run(seconds, () => where(load));
      input.releaseAll();
      return [...path, ...run(0.3, () => where(load))];
    });
    expect(losses).toEqual([]);
    expect(apart).toBeLessThan(0.02);
    expect(distance(end, goal)).toBeLessThan(0.02);
  });

  test('thrown from a hand that is through the portal', async () => {
    const { apart, end } = await againstTwin(placing, (stage) => {
      const { world, run, where, porter, load } = porterIn(stage, [0, 0, 1]);
      run(0.2);
      throwHeld(world, porter);
      return run(0.5, () => where(load));
    });
    expect(end[2]).toBeCloseTo(-4.4, 2);
    expect(apart).toBeLessThan(0.005);
  });
});

test('a cube that is held beyond a portal is dropped when that closes, or when the carrier walks behind the wall', async () => {
  for (const lose of [({ world, ends }) => world.set(ends[0], Aperture, { open: false }), ({ input }) => input.press('KeyD')]) {
    const stage = porterIn(await hall(PLACINGS[0][1]), [0, 0, 0.5]);
    stage.run(0.1);
    lose(stage);
    stage.run(2);
    expect(stage.losses).toEqual([{ carrier: stage.porter, body: stage.load }]);
    expect(stage.roomOf(stage.load)).toBe(stage.away);
  }
});

test('a cube stays in hand through a fall into the floor and a fling from the wall', async () => {
  const stage = await scene();
  const { chamber, portal, run, at, roomOf, losses } = stage;
  const [shaft, range] = [chamber([8, 14, 8]), chamber([8, 12, 40])];
  portal({ room: shaft, rotation: FACING_UP }, { room: range, position: [0, 4, -20] }, {}, { width: 4, height: 4 });
  const put = ({ position: [x, y, z], ...pose }) => ({ ...pose, room: shaft, position: [x, y + 5, z] });
  const { porter, load } = porterIn({ ...stage, put }, [0, 0, 0]);
  run(3.5);
  expect([roomOf(porter), roomOf(load), losses]).toEqual([range, range, []]);
  expect(at(load).map((lane, i) => lane - at(porter)[i])).toEqual(within(0.01, [0, 1.6, 1.4]));
});

test('a cube is grabbed through two hops, and comes back through both', async () => {
  const { world, chamber, portal, player, cube, run, at, roomOf, losses } = await scene();
  const [first, between, last] = [chamber(), chamber([8, 5, 0.6]), chamber()];
  portal({ room: first, position: [0, 1.2, -4] }, { room: between, position: [0, 1.2, 0.3], rotation: ABOUT_FACE });
  portal({ room: between, position: [0, 1.2, -0.3] }, { room: last, position: [-4, 1.2, 0], rotation: yaw(QUARTER) });
  const porter = player({ room: first, position: [0, 0, -2.2] }, Carrier);
  const load = cube({ room: last, position: [-3.5, 1.6, 0] });
  expect(pickUp(world, porter)).toBe(load);
  run(1);
  expect([roomOf(load), losses]).toEqual([first, []]);
  expect(at(load)).toEqual(within(0.01, [0, 1.6, -3.6]));
});

test('at a tenth the size it reaches a tenth as far, and lifts a thousandth as much', async () => {
  const { world, player, cube, put, input, run, roomOf, away } = await hall({ scale: 0.1 });
  const porter = player(put({ position: [0, 0, 0.5] }), Carrier);
  input.press('KeyW');
  run(0.5);
  input.releaseAll();
  run(0.2);
  expect(roomOf(porter)).toBe(away);
  const lifts = (z, density) => {
    const load = cube(put({ position: [0, 1.6, z], density }));
    const isLifted = pickUp(world, porter) === load;
    world.despawn(load);
    return isLifted;
  };
  expect([lifts(-4.1, 7000), lifts(-4.2, 7000), lifts(-4.1, 8000)]).toEqual([true, false, false]);
});
