// What portals and sleeping rooms add to a physics step.
import { deepStrictEqual, ok } from 'node:assert';
import { plainRapier } from '../engines/rapier.mjs';
import { transomPhysics } from '../engines/transom-physics.mjs';
import { ms, row } from '../row.mjs';
import { DOOR, dividedHall, loopedHall, storeRoom } from '../scenes/crates.mjs';
import { cpuTime } from '../timing.mjs';

/** Long enough for what is not driven to fall asleep, and for V8 to optimise the rest. */
const SETTLING_STEPS = 180;
const TIMED_STEPS = 200;

const mean = (numbers) => numbers.reduce((sum, number) => sum + number) / numbers.length;
const doorway = (room, x, z, turn) => ({ room, position: [x, DOOR.height / 2, z], turn });

export async function* straddlers({ isSmall }) {
  const count = isSmall ? 250 : 500;
  for (const [layout, height] of Object.entries({ 'in stacks of five': 5, 'each alone on the floor': 1 })) {
    const hall = dividedHall(count, height);
    const links = hall.doors.map((x) => [doorway(0, x, 0, 0), doorway(1, x, 0, Math.PI)]);
    const all = { awake: count, touching: count };
    const [ours, plain] = await compare(
      [await transomPhysics(hall.rooms, links), { ...all, straddling: count / 10 }],
      [await plainRapier(hall), all],
    );
    yield rowAgainstRapier(`${count} bodies ${layout}, ${count / 10} straddling`, ours, plain, { atMost: 1.6 });
  }
}

/** A body that stays in its doorway keeps its copies and its scenery. These pay to make them, and to be made again beyond. */
export async function* traffic({ isSmall }) {
  const count = isSmall ? 100 : 500;
  const hall = loopedHall(count);
  const links = hall.doors.map((x) => [doorway(0, x, 0, 0), doorway(0, x, hall.length, Math.PI)]);
  const contestant = await transomPhysics(hall.rooms, links);
  const all = { awake: count, touching: count };
  const [ours, plain] = await compare([contestant, { ...all, straddling: count / 10 }], [await plainRapier(hall), all]);
  const crossings = mean(contestant.crossings.slice(SETTLING_STEPS));
  ok(crossings > count / 500, 'The crates must keep moving.');
  yield rowAgainstRapier(`${count} sliding bodies, ${count / 10} straddling and ${crossings.toFixed(1)} crossing`, ours, plain);
}

function rowAgainstRapier(scene, ours, plain, bound) {
  const besides = `our whole frame ${ms(ours.frame)}, Rapier's step with no poses read ${ms(plain.step)}`;
  const from = `${ms(ours.step)} / ${ms(plain.frame)}; ${besides}`;
  return row(`Physics step of ${scene}, against plain Rapier`, ours.step / plain.frame, 'x', bound, from);
}

export async function* sleepers({ isSmall }) {
  const count = isSmall ? 40 : 200;
  const ring = async (length) => {
    const rooms = Array.from({ length }, (_, i) => storeRoom(i < 2));
    const links = rooms.map((_, i) => [doorway(i, 0, 0, 0), doorway((i + 1) % length, 0, 8, Math.PI)]);
    return [await transomPhysics(rooms, links), { awake: 50, touching: 25 * length, straddling: length }];
  };
  const [many, two] = await compare(await ring(count), await ring(2));
  const from = `${ms(many.step)} / ${ms(two.step)}; whole frames ${ms(many.frame)} / ${ms(two.frame)}`;
  yield row(`Physics step of ${count} rooms with 2 awake, against those 2 alone`, many.step / two.step, 'x', { atMost: 1.3 }, from);
}

/** Each entry is a contestant, and the census that it must give before and after it is timed. */
async function compare(...entries) {
  const contestants = entries.map(([contestant]) => contestant);
  const check = () => {
    for (const [contestant, expected] of entries) deepStrictEqual(contestant.census(), expected);
  };
  takeTurns(contestants, SETTLING_STEPS);
  check();
  const frames = takeTurns(contestants, TIMED_STEPS);
  check();
  for (const { dispose } of contestants) dispose();
  // A median would leave out whatever is paid only now and then, such as collecting garbage.
  return contestants.map(({ steps }, i) => ({ step: mean(steps.slice(SETTLING_STEPS)), frame: mean(frames[i]) }));
}

/** The number of steps is fixed, so that every run times the same motions. Gives the CPU time of each contestant's frames. */
function takeTurns(contestants, steps) {
  const frames = contestants.map(() => []);
  for (let step = 0; step < steps; step++) {
    for (const [i, { frame }] of contestants.entries()) {
      const start = cpuTime();
      frame();
      frames[i].push(cpuTime() - start);
    }
  }
  return frames;
}
