import { query, Traveler } from 'transom-engine';
import { Wields } from '../../examples/gallery/exhibits/puzzle/gun.ts';
import { Unlocked } from '../../examples/gallery/exhibits/puzzle/locks.ts';
import { Panel } from '../../examples/gallery/exhibits/puzzle/panels.ts';
import type { Player } from './player.ts';

const [OpenGates, Panels] = [query(Unlocked), query(Panel)];

/** Every room on the way, in order. The study is entered at full size, and again at a tenth of it. */
export const ROUTE = [
  'court',
  'tunnel',
  'court',
  'meadow',
  'hall',
  'lap I',
  'lap II',
  'lap III',
  'lap IV',
  'stair',
  'salon',
  'study',
  'study x0.1',
  'desert',
  'dark room',
  'chamber',
];

/** Where the player is, as in `ROUTE`. */
export function whereabouts(player: Player): string {
  const scale = Number(player.world.get(player.body, Traveler).scale.toFixed(6));
  return scale === 1 ? player.room : `${player.room} x${scale}`;
}

export function* carryToTheChamber(player: Player, toy: string) {
  yield* player.pickUp(toy);
  yield* player.walkTo([0, 0, 5.5]);
  yield* player.lookAt([0, 0, 0], 0);
  player.hands.press('ShiftLeft');
  yield* player.followArrows(() => player.room === 'chamber' || !player.held);
  player.hands.release('ShiftLeft');
  yield* player.until(`keep hold of the ${toy}`, 0, () => player.held !== null);
}

/** The player arrives with the crate in hand. */
export function* solvePuzzle(player: Player) {
  const { world } = player;
  const openGates = () => world.query(OpenGates).length;
  yield* player.walkTo([-0.9, 0, 6]);
  yield* player.until('take the gun', 0.1, () => world.has(player.body, Wields));

  yield* player.walkTo([-4, 0, 4]);
  yield* player.walkTo([-4, 0, 1]);
  yield* shoot(player, [-4.5, 1.2, -13.9], 'MouseRight');
  yield* shoot(player, [-7.9, 1.2, 1], 'MouseLeft');
  yield* player.lookAt([-7.9, 0, 1], 0);
  yield* player.walkThrough();
  yield* player.walkTo([-2.6, 0, -11.2]);
  yield* player.lookAt([0, 0, -11.2], -0.4);
  yield* player.tap('KeyE');
  yield* player.until('open the cage', 2, () => openGates() === 1);

  yield* player.walkTo([-4.5, 0, -12]);
  yield* player.lookAt([-4.5, 0, -13.9], 0);
  yield* player.walkThrough();
  yield* player.walkTo([1, 0, 1.5]);
  yield* shoot(player, [7.9, 1.4, 1.5], 'MouseLeft');
  yield* shoot(
    player,
    world.query(Panels).entities.find((panel) => Math.abs(player.placeOf(panel)[2] + 6.5) < 0.5),
    'MouseRight',
  );

  yield* player.walkTo([-2, 0, 3.5]);
  yield* player.walkTo([-3.4, 0, 7.5]);
  yield* player.pickUp('plank');
  player.hands.press('KeyS');
  yield* player.wait(0.7);
  player.hands.release('KeyS');
  const tilt = -0.4;
  yield* player.walkTo([-2, 0, 4.5], tilt);
  yield* player.walkTo([2, 0, 1.5], tilt);
  yield* player.walkTo([5.85, 0, 1.5], tilt);
  yield* player.lookAt([7.9, 0, 1.5], tilt);
  yield* player.tap('KeyE');
  yield* player.until('close the circuit', 5, () => openGates() === 2);
}

export function* leave(player: Player) {
  yield* player.walkTo([5, 0, 7.5]);
  yield* player.lookAt([8, 0, 7.5], 0);
  yield* player.walkThrough();
}

function* shoot(player: Player, target, button: string) {
  yield* player.lookAt(target);
  yield* player.tap(button);
}
