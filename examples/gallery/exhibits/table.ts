// A door that lets you out on the table, a tenth as tall. A link's scale is the ratio of its ends' widths, and that is all it takes.
import { type Color, combine, link, pitch, roll, Sky, SpotLight, yaw } from 'transom-engine';
import { dado, door, loneDoor, sconce, shell, wallsOf } from '../kit/building.ts';
import type { Doors, Exhibit, Plot, Work } from '../kit/exhibit.ts';
import { figure } from '../kit/figure.ts';
import { BRASS, chequer, gloss, glow, IVORY, LAMPLIGHT, matt, metal, planks, plaster, stripes, tiles } from '../kit/finishes.ts';
import { bookcase, table as furnitureTable, painting, rug, WALNUT } from '../kit/furniture.ts';
import { cylinder, hoop, lathe, type Shape } from '../kit/shapes.ts';
import { nameplate, trail } from '../kit/signs.ts';
import { QUARTER, SIDES, type Site, steps } from '../kit/site.ts';

const SCALE = 0.1;
const TOP = 0.85;
const SQUARE = 1.6;
const [RED, FRAME]: Color[] = ['#c02c34', '#f4b23e'];

const chessman = (...above: number[]): Shape =>
  lathe([0, 0, 0.55, 0, 0.56, 0.16, 0.46, 0.24, 0.48, 0.32, 0.33, 0.46, 0.24, 0.7, ...above], 32);
const PAWN = chessman(0.17, 1.05, 0.33, 1.12, 0.15, 1.2, 0.27, 1.3, 0.31, 1.45, 0.27, 1.6, 0.16, 1.71, 0, 1.75);
const ROOK = chessman(0.27, 1.45, 0.42, 1.6, 0.44, 2.05, 0.3, 2.05, 0.3, 1.85, 0, 1.85);
const BISHOP = chessman(0.15, 1.45, 0.36, 1.53, 0.16, 1.62, 0.28, 1.8, 0.3, 1.98, 0.22, 2.2, 0.06, 2.42, 0.1, 2.5, 0.07, 2.57, 0, 2.6);
const QUEEN = chessman(0.16, 1.85, 0.4, 1.95, 0.19, 2.06, 0.23, 2.4, 0.41, 2.75, 0.25, 2.75, 0.08, 2.9, 0.12, 3, 0.08, 3.08, 0, 3.1);
const CUP = lathe([0, 0, 1.3, 0.02, 1.6, 0.2, 0.5, 0.14, 0.85, 0.5, 1, 0.9, 1.05, 1.4, 0.98, 1.4, 0.9, 0.9, 0, 0.3], 32);
const SHADE = lathe([0.5, 0, 0.42, 0.16, 0.25, 0.28, 0.06, 0.33, 0, 0.33], 32);

export const table: Exhibit = {
  title: 'The table',
  text: 'The way on is the small door at the end of the chessboard. You are too tall for it, so take the large one first.',
  *build(plot: Plot): Work<Doors> {
    const study = plot.room(
      'study',
      { ambient: '#4c4048' },
      Sky({ zenith: '#ffe0c0', horizon: '#b08878', ground: '#604030', lighting: 0.3 }),
    );
    const finishes = { floor: planks('#8c5834'), walls: stripes('#34587c', 0.2), ceiling: tiles('#d8c8b0', 1.25) };
    const { north, south, east, west } = shell(study, [10, 4.6, 11], finishes);
    for (const side of [north, south]) dado(side, 10, 1.1, planks(WALNUT), 2.6);
    for (const side of [east, west]) for (const x of [-3.3, 0, 3.3]) bookcase(side.at([x, 0, 0]));
    for (const side of SIDES) {
      for (const end of [north, south]) sconce(end.at([side * 1.9, 2.5, 0]), LAMPLIGHT, 5);
      painting(north.at([side * 3.4, 2.5, 0]), ['#f0c8a0', RED, '#a85848', '#583040']);
    }
    yield;
    rug(study, 5, 6, '#8c2434');
    furnitureTable(study, 2, TOP, 3);
    hangLamp(study);
    figure(study.at([-1.3, 0, -0.5], yaw(-QUARTER - 0.3)), IVORY, 'Ponder');
    trail(study, [0, 4.4], [0, 3.4], [2, 1.8], [2, -1.8], [0, -3.4], [0, -5.5]);
    plot.start(study, [0, 0, 4.4]);
    plot.placard(study.at([-2.1, 0, 0.9], yaw(0.65)));

    // Everything on the table is built in the metres of someone who is standing on it.
    yield;
    const top = study.at([0, TOP, 0], undefined, SCALE);
    layTable(top);
    yield;
    const ends = wallsOf(top, 0, 22);
    trail(top.at([0, 0.03, 0]), [0, 10], [0, -11]);
    nameplate(north.at([0, 3.65, 0]), 'Drink me', 1.6);
    link(plot.world, door(north, plaster(FRAME)).aperture, loneDoor(ends.south, plaster(FRAME)).aperture);
    return { entrance: door(south, plaster(IVORY)), exit: loneDoor(ends.north, plaster(IVORY)) };
  },
};

function hangLamp(study: Site): void {
  study.trim([0.3, 3.8, 0.2], [0.02, 1.6, 0.02], metal(BRASS));
  study.form([0.3, 2.7, 0.2], SHADE, gloss('#2c7858'));
  study.form([0.3, 2.7, 0.2], lathe([0, 0, 0.5, 0]), glow(LAMPLIGHT, 2));
  const beam = { color: '#ffe4c0', intensity: 15, range: 6, innerAngle: 0.6, outerAngle: 1, shadows: true, crossesPortals: false } as const;
  study.at([0.3, 2.65, 0.2], pitch(-QUARTER)).put([0, 0, 0], SpotLight(beam));
}

function layTable(top: Site): void {
  // A small visitor who fell off would have no way back up. These are too high to jump, even from a crate on the books.
  for (const side of SIDES) top.fence([0, 2.5, side * 14.9], [20, 5, 0.2]);
  for (const side of SIDES) top.fence([side * 9.9, 2.5, 0], [0.2, 5, 30]);
  top.trim([0, 0, 0], [8 * SQUARE + 1, 0.03, 8 * SQUARE + 1], gloss(WALNUT));
  top.trim([0, 0, 0], [8 * SQUARE, 0.06, 8 * SQUARE], chequer('#f0dcb4', SQUARE));
  for (const side of SIDES) {
    for (const [file, piece] of [ROOK, BISHOP, BISHOP, QUEEN, QUEEN, BISHOP, BISHOP, ROOK].entries()) {
      const advance = (file * 5 + side + 1) % 3 === 0 ? 1 : 0;
      for (const [rank, shape] of [
        [3.5, piece],
        [2.5 - advance, PAWN],
      ] as const) {
        const square = top.at([side * rank * SQUARE, 0.03, (file - 3.5) * SQUARE]);
        square.form([0, 0, 0], shape, gloss(side < 0 ? IVORY : RED));
        square.fence([0, 0.9, 0], [0.8, 1.8, 0.8]);
      }
    }
  }

  top.form([5.5, 0, -10.5], CUP, gloss('#d8ecf4'));
  top.form([5.5, 1.1, -10.5], cylinder(0.93, 0.02), gloss('#6c3818'));
  top.at([6.7, 0.85, -10.5], pitch(QUARTER)).form([0, 0, 0], hoop(0.34, 0.06), metal(BRASS));
  top.fence([5.5, 0.7, -10.5], [2, 1.4, 2]);
  for (const book of steps(0, 2)) {
    const site = top.at([-6, 0.3 + book * 0.6, -10.8], yaw(book * 0.35));
    site.box([0, 0, 0], [3, 0.46, 4.2], matt(IVORY));
    for (const side of SIDES) site.trim([0, side * 0.26, 0], [3.2, 0.07, 4.4], matt((['#2c6a5a', RED, '#35508c'] as const)[book]));
  }
  const pencil = top.at([4, 0.09, 9], combine(yaw(-0.5), roll(-QUARTER)));
  pencil.form([0, 0, 0], lathe([0, 0, 0.09, 0, 0.09, 2.6, 0, 3], 6), gloss(FRAME));
}
