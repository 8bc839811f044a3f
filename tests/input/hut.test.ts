import { App, corePlugins, Footing, Input, loadLevel, Name, roomOf, Transform, teleport, yaw } from 'transom-engine';
import { expect, onTestFinished, test } from 'vitest';
import hut from '../../examples/hut/game.ts';
import level from '../../examples/hut/level.json' with { type: 'json' };

const [NORTH, WEST, SOUTH, EAST] = [0, 1, 2, 3].map((quarters) => yaw((quarters * Math.PI) / 2));

async function startAt(room, position, rotation) {
  const app = await new App({ maxEntities: 8192 }).addPlugins(corePlugins, hut);
  onTestFinished(() => app.dispose());
  const { world } = app;
  const { named } = loadLevel(world, level);
  const player = named.get('player');
  teleport(world, player, { room: named.get(room), position, rotation });
  /** Gives where the player was after each step. */
  return function hold(key, steps) {
    world.resource(Input).press(key);
    const path = Array.from({ length: steps }, () => {
      app.update();
      const room = world.get(roomOf(world, player), Name).value;
      return { room, position: world.get(player, Transform).position, isGrounded: world.get(player, Footing).isGrounded };
    });
    world.resource(Input).release(key);
    return path;
  };
}

/** A second's walk from rest. Reaching 3 m/s at 40 m/s² costs about a tenth of a metre. */
const WALKED = 2.9;

test.each([
  ['into the hut', 'meadow', [0, 0, 2], NORTH, 'hall', [0, 16 - WALKED]],
  ['out of the hut', 'hall', [0, 0, 12], SOUTH, 'meadow', [0, WALKED - 2]],
  ['into the corridor', 'hall', [0, 0, -12], NORTH, 'corridor', [0, 3.6 - WALKED]],
  ['out of the corridor', 'corridor', [0, 0, -0.4], SOUTH, 'hall', [0, WALKED - 16]],
  ['round the corridor westward', 'corridor', [-8, 0, 0], WEST, 'corridor', [12 - WALKED, 0]],
  ['round the corridor eastward', 'corridor', [8, 0, 0], EAST, 'corridor', [WALKED - 12, 0]],
])("the demo's player walks %s, with no stumble", async (_, from, start, heading, to, [x, z]) => {
  const path = (await startAt(from, start, heading))('KeyW', 60);
  expect(path.at(-1)).toMatchObject({ room: to, position: [expect.closeTo(x, 1), expect.closeTo(0, 2), expect.closeTo(z, 1)] });
  expect(path.filter(({ position, isGrounded }) => !isGrounded || Math.abs(position[1]) > 0.04)).toEqual([]);
});

test("the demo's player is stopped by the back of the hut, and jumps", async () => {
  const hold = await startAt('meadow', [0, 0, -4], SOUTH);
  expect(hold('KeyW', 40).at(-1)).toMatchObject({ room: 'meadow', position: [0, -0.03, -3.3].map((value) => expect.closeTo(value, 1)) });
  expect(Math.max(...hold('Space', 40).map(({ position }) => position[1]))).toBeGreaterThan(0.8);
});
