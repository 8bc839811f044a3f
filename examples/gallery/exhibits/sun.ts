// A room with no light of its own. The sun of a desert comes in by a door and two windows, and brings the visitor's shadow with it.
import { Aperture, link, ParticleEmitter, pitch, Sky, yaw } from 'transom-engine';
import { column, type Door, door, loneDoor, shell, wallsOf } from '../kit/building.ts';
import type { Doors, Exhibit, Plot, Work } from '../kit/exhibit.ts';
import { BRASS, gloss, glow, IVORY, masonry, metal, plaster, sand, tiles } from '../kit/finishes.ts';
import { urn } from '../kit/furniture.ts';
import { cloudDeck } from '../kit/plants.ts';
import { hoop, lathe } from '../kit/shapes.ts';
import { trail } from '../kit/signs.ts';
import { chance, QUARTER, SIDES, type Site, sunflower } from '../kit/site.ts';

const OPENING = { width: 2.2, height: 4.2 };
const WINDOW = { shape: 'ellipse', width: 1.3, height: 1.3 } as const;
const DEPTH = 7;
const DUNE = lathe([1, 0, 0.8, 0.08, 0.55, 0.4, 0.3, 0.82, 0.15, 0.96, 0, 1], 20);

export const sun: Exhibit = {
  title: 'Borrowed light',
  text: 'The room in this stone has no lamp. All that you see in there is lit by the sun behind you.\nYour shadow will go in first.',
  *build(plot: Plot): Work<Doors> {
    const { entrance, face } = buildDesert(plot);
    yield;
    const { exit, inside } = buildDarkRoom(plot);
    link(plot.world, door(face, plaster('#484468'), OPENING).aperture, door(inside, plaster('#484468'), OPENING).aperture);
    for (const side of SIDES) {
      const [outer, inner] = [face.at([side * 2.7, 3.2, 0]), inside.at([-side * 2.7, 3.2, 0])].map((site) => {
        site.at([0, 0, 0], pitch(QUARTER)).form([0, 0, 0], hoop(WINDOW.width / 2 + 0.04, 0.05), metal(BRASS));
        return site.put([0, 0, 0], Aperture(WINDOW));
      });
      link(plot.world, outer, inner, { viewOnly: true });
    }
    return { entrance, exit };
  },
};

function buildDesert(plot: Plot): { entrance: Door; face: Site } {
  const air = { ambient: '#484058', fog: { color: '#f8b888', density: 0.002, skyDistance: 20 } } as const;
  const desert = plot.room('desert', air, Sky({ zenith: '#384c9c', horizon: '#ffb888', ground: '#d89058', lighting: 0.5 }));
  desert.sun({ bearing: 0, elevation: 0.16, color: '#ffc488', intensity: 8 }).ball([0, 0, 700], 18, glow('#ffd8a0', 14));
  cloudDeck(desert, '#ffb8a0');
  desert.box([0, -0.5, 0], [900, 1, 900], sand('#eeb474'));
  for (const edge of Object.values(wallsOf(desert, 50, 50))) edge.fence([0, 20, 0], [50, 40, 1]);
  for (const [index, spot] of sunflower(40, 85, 300).entries()) {
    const height = spot[2] > 0 ? 5 : 7 + 14 * chance(index);
    desert.at(spot, yaw(index), [60, height, 38]).form([0, 0, 0], DUNE, plaster('#c08450'));
  }
  for (const side of SIDES)
    for (const z of [3, 8, 13]) column(desert.at([side * 7.5, 0, z]), 0.4, 2 + 4 * chance(z + side), plaster('#b89070'));

  desert.box([0, 3.4, -0.3], [8, 6.8, 0.6], masonry('#3c3858', 0.85));
  trail(desert, [-4.6, 12], [-3.6, 10.6], [0, 7], [0, 0]);
  plot.start(desert, [-3.6, 0, 10.6], yaw(-0.35));
  plot.placard(desert.at([-4.7, 0, 6.2], yaw(0.5)));
  return { entrance: loneDoor(desert.at([-5.6, 0, 13.4], yaw(Math.PI - 0.6)), plaster('#b89070')), face: desert };
}

function buildDarkRoom(plot: Plot): { exit: Door; inside: Site } {
  // The engine does not bounce light, so this much ambient stands in for what the sunlit floor would give back.
  const room = plot.room('dark room', { ambient: '#2c201c' });
  const stone = masonry('#b8a898', 0.6);
  const { south, east } = shell(room, [11, 6, DEPTH], { floor: tiles('#f0e4d4', 1.1), walls: stone, ceiling: stone });
  for (const side of SIDES) {
    room.box([side * 2.7, 0.9, -2], [0.7, 1.8, 0.7], plaster(IVORY));
    urn(room.at([side * 2.7, 1.8, -2], undefined, 0.7), gloss('#38a0a8'));
  }
  const drift = { rate: 30, lifetime: [5, 8], prewarm: 8, speed: [0.02, 0.06], spread: Math.PI, size: [0.008, 0.018] } as const;
  const motes = ParticleEmitter({
    ...drift,
    shape: 'box',
    shapeSize: [2, 3, 6],
    color: '#ffc488',
    blend: 'additive',
    opacityOverLife: [0, 1, 0],
  });
  room.put([0, 1.6, 0], motes);
  trail(room, [0, 2.6], [0, 1], [1.4, 0], [5.5, 0]);
  return { exit: door(east, plaster(IVORY)), inside: south };
}
