// Halls of crates, as plain data. A crate's `drive` works against friction, so that it and its load never fall asleep.
export const CRATE = 0.5;
/** To turn on the spot, to slide along -Z at about a metre a second, and to do nothing. */
const TURN = { force: [0, 0, 0], torque: [0, 450, 0], damping: 0, angularDamping: 40 };
const SLIDE = { force: [0, 0, -1850], torque: [0, 0, 0], damping: 10, angularDamping: 40 };
const REST = { ...TURN, torque: [0, 0, 0] };
export const DOOR = { width: 7, height: 3 };
const SPACING = 1.2;
const IN_A_DOOR = 5;

function stack(x, z, height, drive = TURN) {
  return Array.from({ length: height }, (_, level) => ({ position: [x, (level + 0.5) * CRATE, z], drive }));
}

/**
 * Ten rows of stacks in a hall that is divided at z = 0 by a wall with doorways. One row stands in the doorways, so a tenth of the
 * crates straddle. Each of the two `rooms` has its own floor and walls, and `floor` is the twin's, in one piece.
 */
export function dividedHall(count, height) {
  const doors = Array.from({ length: count / height / 10 / IN_A_DOOR }, (_, i) => i * (DOOR.width + 1));
  const width = doors.length * (DOOR.width + 1) + 1;
  const middle = doors.at(-1) / 2;
  const rows = [-4, -3, -2, -1, 0, 1, 2, 3, 4, 5];
  const places = doors.flatMap((door) => Array.from({ length: IN_A_DOOR }, (_, i) => door + (i - 2) * SPACING));
  const crates = rows.flatMap((row) => places.flatMap((x, i) => stack(x, row * SPACING + (i % 2 ? 0.1 : -0.1), height)));
  const piers = [...doors, doors.at(-1) + DOOR.width + 1].map((door) => door - (DOOR.width + 1) / 2);
  const half = (side) => ({
    floor: { position: [middle, -0.25, 4 * side], size: [width, 0.5, 8] },
    walls: piers.map((x) => ({ position: [x, DOOR.height / 2, 0.05 * side], size: [1, DOOR.height, 0.1] })),
    crates: crates.filter(({ position }) => Math.sign(position[2]) === side),
  });
  return { doors, rooms: [half(1), half(-1)], floor: { position: [middle, -0.25, 0], size: [width, 0.5, 16] } };
}

/**
 * Lanes of four crates that slide along a hall ten crates long, out by the doorways at one end and in by those at the other. So at any
 * time a tenth of them straddle. The twin's floor goes on for a hundred metres.
 */
export function loopedHall(count) {
  const length = 10 * CRATE;
  const doors = Array.from({ length: Math.ceil(count / 4 / IN_A_DOOR) }, (_, i) => i * (DOOR.width + 1));
  const lanes = doors.flatMap((door) => Array.from({ length: IN_A_DOOR }, (_, i) => door + (i - 2) * SPACING));
  const place = (i) => ((i % 4) + (Math.floor(i / 4) + 0.5) / lanes.length) * (length / 4);
  const crates = Array.from({ length: count }, (_, i) => stack(lanes[Math.floor(i / 4)], place(i), 1, SLIDE)).flat();
  const floor = (depth) => ({
    position: [doors.at(-1) / 2, -0.25, length - depth / 2],
    size: [doors.length * (DOOR.width + 1), 0.5, depth],
  });
  return { doors, length, rooms: [{ floor: floor(length), walls: [], crates }], floor: floor(100) };
}

/** A floor with 25 crates on it, one of which stands in the doorway at z = 0. */
export function storeRoom(isDriven) {
  const crates = Array.from({ length: 25 }, (_, i) =>
    stack(((i % 5) - 2) * SPACING, i === 2 ? 0.1 : 1.5 + Math.floor(i / 5) * SPACING, 1, isDriven ? TURN : REST),
  );
  return { floor: { position: [0, -0.25, 4], size: [8, 0.5, 8] }, walls: [], crates: crates.flat() };
}
