import { type Color, combine, PointLight, pitch, roll, Sky, type Vec3, yaw } from 'transom-engine';
import { column, type Door } from '../../kit/building.ts';
import type { Plot } from '../../kit/exhibit.ts';
import { turntable } from '../../kit/figure.ts';
import { BRASS, gloss, glow, metal, plaster, tiles } from '../../kit/finishes.ts';
import { hoop, modelled } from '../../kit/shapes.ts';
import { chance, steps } from '../../kit/site.ts';
import { terrace } from './terrace.ts';

const PLANETS: Color[] = ['#d8b090', '#48a0f0', '#f06840', '#f0d090'];

const STARS = modelled((clay) => {
  for (const star of steps(1, 700)) {
    const [up, round, size] = [Math.asin(2 * chance(star) - 1), 2 * Math.PI * chance(-star), 0.45 + 0.9 * chance(star + 0.5) ** 4];
    const middle: Vec3 = [300 * Math.cos(up) * Math.sin(round), 300 * Math.sin(up), 300 * Math.cos(up) * Math.cos(round)];
    clay.box(middle, [size, size, size]);
  }
});

/** Planets that go round a lamp, at midnight. */
export function buildOrrery(plot: Plot): Door {
  const room = plot.room('orrery', { ambient: '#343c68' }, Sky({ zenith: '#060a28', horizon: '#34388c', ground: '#10143c' }));
  room.form([0, 0, 0], STARS, glow('#dce4ff', 1.6));
  column(room.at([0, 0, -0.5]), 0.25, 2.3, metal(BRASS));
  const system = room.at([0, 3.1, -0.5], combine(pitch(-0.2), roll(0.12)));
  system.ball([0, 0, 0], 0.5, glow('#ffb850', 4));
  system.put([0, 0, 0], PointLight({ color: '#ffd098', intensity: 50, range: 12 }));
  for (const [index, color] of PLANETS.entries()) {
    const radius = 1.4 + 1.1 * index;
    system.form([0, 0, 0], hoop(radius, 0.01), glow(BRASS, 0.7));
    const planet = turntable(system.at([0, 0, 0], yaw(1 + index * 2.1)), 6 * radius ** 1.5).at([radius, 0, 0], roll(0.4));
    planet.ball([0, 0, 0], 0.18 + 0.09 * index, gloss(color));
    if (index === PLANETS.length - 1) planet.form([0, 0, 0], hoop(0.72, 0.02), glow(color, 0.6));
  }
  return terrace(room, tiles('#5860a0', 0.8, 0.3), plaster('#9ca0d0'));
}
