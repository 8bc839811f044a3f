// A three-metre box that holds a tunnel of thirty-six. The tunnel is a room of its own, linked to the box's front and back.
import { type Color, link, pitch, Sky, Text, yaw } from 'transom-engine';
import { arcade, type Door, door, shell, slab, wall, wallsOf } from '../kit/building.ts';
import type { Doors, Exhibit, Plot, Work } from '../kit/exhibit.ts';
import { figure } from '../kit/figure.ts';
import { gloss, glow, IVORY, plaster, tiles, water } from '../kit/finishes.ts';
import { urn } from '../kit/furniture.ts';
import { bush, cloudDeck, cypress, topiary } from '../kit/plants.ts';
import { archBand, archway } from '../kit/shapes.ts';
import { lettering, SERIF, trail } from '../kit/signs.ts';
import { chance, QUARTER, SIDES, type Site, steps } from '../kit/site.ts';
import { ball, Companion, crate } from '../kit/toys.ts';

const BOX = 3;
const TUNNEL = 36;
const OPENING = { width: 1.8, height: 2.55 };

const [ROSE, OCHRE, CLAY, BLUE, PAVING]: Color[] = ['#ee7f86', '#f4b23e', '#d8623c', '#2547d0', '#f0d8ac'];
const RIBS: Color[] = ['#38c8ff', '#4890ff', '#7868ff', '#b058ff', '#f050d0', '#ff5888', '#ff7050', '#ff9c38', '#ffd060'];

export const box: Exhibit = {
  title: 'The long box',
  text: 'This box is three metres long. Walk round it, and then walk through.\nBring the ball or the crate: they can go wherever you do.',
  *build(plot: Plot): Work<Doors> {
    const court = plot.room(
      'court',
      { ambient: '#6c5854' },
      Sky({ zenith: '#2468d8', horizon: '#c4e0f8', ground: '#f0c8a8', lighting: 0.6 }),
    );
    court.sun({ bearing: -0.85, elevation: 0.68, color: '#fff0d8', intensity: 3.1 });
    cloudDeck(court, '#ffffff');
    plot.start(court, [0.6, 0, 7.6], yaw(0.05));
    plot.placard(court.at([-2.7, 0, 3], yaw(0.45)));
    yield;
    figure(court.at([2.35, 0, 1.7], yaw(2.8)), IVORY, 'Wave');
    yield;
    trail(court, [0, 4.4], [0, 1.5]);
    trail(court, [0, -2.4], [0, -12]);

    yield;
    court.box([0, BOX / 2, 0], [BOX - 0.44, BOX, BOX - 0.44], plaster(BLUE));
    for (const side of SIDES) court.box([side * 1.39, BOX / 2, 0], [0.22, BOX, BOX - 0.44], plaster(BLUE));
    const [front, back] = [0, Math.PI].map((turn) => mouth(court.at([0, 0, 0], yaw(turn)).at([0, 0, BOX / 2 - 0.22])));
    yield;
    const [near, far] = buildTunnel(plot);
    link(plot.world, front.aperture, near.aperture);
    link(plot.world, back.aperture, far.aperture);
    yield;
    plot.world.add(ball(court, [-1.2, 0.3, 3.4]), Companion({ right: -0.9 }));
    plot.world.add(crate(court, [3.3, 0.25, 3]), Companion({ right: 0.9 }));
    return buildCourt(court);
  },
};

/** One face of the box: a door, with its frame filled out to a square. */
function mouth(site: Site): Door {
  site.form([0, 0, 0], archway({ width: OPENING.width + 0.02, height: OPENING.height + 0.01 }, [BOX, BOX, 0.225]), plaster(BLUE));
  return door(site, plaster(BLUE), OPENING);
}

function buildTunnel(plot: Plot): Door[] {
  const tunnel = plot.room('tunnel', { ambient: '#44446c' });
  const finishes = { floor: tiles('#565a88', 1, 0.25), walls: plaster('#8c90c0'), ceiling: plaster('#8c90c0') };
  const { north, south } = shell(tunnel, [4.4, 4.4, TUNNEL], finishes);
  const arch = { width: 3.4, height: 3.8 };
  const [rib, neon] = [archway(arch, [4.4, 4.4, 0.3]), archBand({ width: 3.34, height: 3.77 }, 0.04, 0.12)];
  for (const metres of steps(2, TUNNEL - 2, 2)) {
    const z = TUNNEL / 2 - metres;
    const color = RIBS[Math.floor(metres / 4)];
    tunnel.form([0, 0, z - 0.15], rib, finishes.walls);
    tunnel.form([0, 0, z - 0.06], neon, glow(color, 4));
    if (metres % 4 === 2) tunnel.lamp([0, 2.3, z + 1], color, 13, 7);
    if (metres % 6 === 0) lettering(tunnel.at([1, 0.01, z], pitch(-QUARTER)), [0, 0, 0], `${metres} m`, 0.36);
  }
  for (const side of SIDES) tunnel.fence([side * 1.95, 2.2, 0], [0.5, 4.4, TUNNEL]);
  trail(tunnel, [0, TUNNEL / 2 - 1], [0, -TUNNEL / 2]);
  return [south, north].map((end) => door(end, plaster(BLUE), OPENING));
}

function buildCourt(court: Site): Doors {
  const { north, south, east, west } = wallsOf(court, 24, 24);
  slab(court, 32, 24, tiles(PAVING, 1.5));
  for (const side of [north, south, east, west.at([0, 0, -3.5])]) side.fence([0, 20, -0.7], [34, 40, 0.6]);

  wall(north, 32, 9.4, plaster(ROSE));
  north.put([0, 7.8, 0], Text({ text: 'T R A N S O M', size: 1.3, font: SERIF, color: '#fff6ea' }));
  north.box([-9.4, 6, 0.55], [3.4, 12, 2.1], plaster(CLAY));
  for (const side of SIDES) topiary(north.at([side * 2.4, 0, 0.8]), BLUE);
  for (const step of steps(0, 13)) north.box([5 + step * 0.5, (step + 1) * 0.15, 0.7], [0.5, (step + 1) * 0.3, 1.4], plaster(IVORY));
  wall(south, 32, 4.6, plaster(ROSE));

  arcade(west, 6, { width: 2.9, height: 4.1 }, [4, 5.2, 0.6], plaster(IVORY));
  west.trim([0, 5.3, -1.9], [24, 0.2, 4.2], plaster(CLAY));
  wall(west.at([0, 0, -3.5]), 24, 5.2, plaster(BLUE));
  for (const x of [-4, 4]) urn(west.at([x, 0, 0.7], undefined, 1.3), gloss(CLAY));

  wall(east, 24, 5.6, plaster(OCHRE));
  east.box([0, 0.12, 3], [15, 0.24, 6], plaster(IVORY));
  east.trim([0, 0.13, 2.85], [14.4, 0.24, 5.7], water('#30b4c8'));
  for (const x of steps(-10, 10, 4)) cypress(east.at([x, 0, -2.5]), 11 + 1.5 * Math.sin(x));
  for (const tuft of steps(0, 44)) {
    const [x, droop] = [-9 + 7 * chance(tuft), 2.4 * chance(-tuft) ** 2];
    bush(east, [x, 5.7 - droop, 0], 0.55 - 0.14 * droop, tuft % 4 ? '#e8409c' : '#488038');
  }

  // The last exhibit lets its visitors out here, and does not take them back.
  return { entrance: door(south, plaster(IVORY)), exit: door(north, plaster(IVORY)) };
}
