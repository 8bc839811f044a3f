// The hut's door is at the origin, facing +Z, and the path leads to it.
import { type Color, ParticleEmitter, roll, Sky, type Vec3, yaw } from 'transom-engine';
import { type Door, door, loneDoor, sconce, wallsOf } from '../../kit/building.ts';
import type { Plot, Work } from '../../kit/exhibit.ts';
import { glow, grass, IVORY, LAMPLIGHT, masonry, matt, planks, plaster, turf } from '../../kit/finishes.ts';
import { WALNUT } from '../../kit/furniture.ts';
import { bush, cloudDeck, LUMP, tree, WILD_PATCH } from '../../kit/plants.ts';
import { type Arch, cylinder, modelled } from '../../kit/shapes.ts';
import { trail } from '../../kit/signs.ts';
import { chance, SIDES, type Site, steps, sunflower } from '../../kit/site.ts';

const LEAVES: Color[] = ['#6a9c38', '#e0a030', '#4c8440', '#d4682c', '#8cac3c'];
const FLAGSTONE = cylinder(0.5, 0.012, 7);
const GABLE = modelled((clay) => {
  const outline = (z: number): Vec3[] => [
    [-1.5, 2.8, z],
    [1.5, 2.8, z],
    [0, 4.3, z],
  ];
  clay.prism(outline(0), outline(-3));
});

export function* buildMeadow(plot: Plot, opening: Arch): Work<{ entrance: Door; hutDoor: Door }> {
  const air = { ambient: '#585044', fog: { color: '#f4d8b0', density: 0.002, skyDistance: 20 } } as const;
  const meadow = plot.room('meadow', air, Sky({ zenith: '#3480e4', horizon: '#ffe8c4', ground: '#a8a85c', lighting: 0.55 }));
  meadow.sun({ bearing: 0.95, elevation: 0.5, color: '#ffe0b0', intensity: 3.7 });
  cloudDeck(meadow, '#fff4e4');
  meadow.box([0, -0.5, 0], [600, 1, 600], turf('#80a834'));
  for (const edge of Object.values(wallsOf(meadow, 60, 60))) edge.fence([0, 20, 0], [60, 40, 1]);
  yield* plant(meadow);

  for (const z of steps(0.8, 12.5, 0.9))
    meadow.at([0.15 * Math.sin(z * 2), 0, z], yaw(z * 5)).form([0, 0, 0], FLAGSTONE, plaster('#d8c4a0'));
  trail(meadow, [0, 11.6], [0, 0.8]);
  plot.start(meadow, [0, 0, 10]);
  plot.placard(meadow.at([-2.1, 0, 6], yaw(0.5)));
  yield;
  return { entrance: loneDoor(meadow.at([0, 0, 13], yaw(Math.PI)), plaster(IVORY)), hutDoor: buildHut(meadow, opening) };
}

function buildHut(site: Site, opening: Arch): Door {
  site.box([0, 1.4, -1.5], [3, 2.8, 3], masonry('#c8a880', 0.28));
  site.form([0, 0, 0], GABLE, plaster(IVORY));
  site.trim([0, 2.8, -1.5], [3.1, 0.16, 3.1], matt(WALNUT));
  for (const side of SIDES) {
    const slope = site.at([0, 4.36, -1.5], roll((-side * Math.PI) / 4));
    for (const row of steps(0, 6))
      slope.at([side * (0.15 + row * 0.38), 0.05, 0], roll(side * 0.12)).trim([0, 0, 0], [0.46, 0.07, 3.8], planks('#c8502f', 0.3));
    slope.trim([side * 1.3, -0.08, 1.8], [2.7, 0.16, 0.08 + side * 0.005], matt(WALNUT));
    bush(site, [side * 1.9, 0.35, 0.2], 0.6, LEAVES[2]);
    bush(site, [side * 2.55, 0.2, -0.1], 0.42, LEAVES[0]);
  }
  site.trim([0.85, 4.1, -2.1], [0.5, 1.6, 0.5], masonry('#b09884', 0.16));
  const plume = { rate: 4, lifetime: [5, 7], prewarm: 7, speed: [0.4, 0.6], size: [0.4, 0.6], sizeOverLife: [0.6, 4] } as const;
  site.put([0.85, 4.9, -2.1], ParticleEmitter({ ...plume, color: '#fff0e0', opacityOverLife: [0, 0.4, 0.15, 0] }));
  sconce(site.at([0, 3.35, 0]), LAMPLIGHT, 0.6);
  for (const side of SIDES) site.trim([side * 1.5, 1.6, -1.5], [0.04, 0.8, 0.7], glow(LAMPLIGHT, 0.9));
  return door(site, masonry('#d8b890', 0.28), opening);
}

function* plant(meadow: Site): Work<void> {
  const isOnPath = ([x, , z]: Vec3, room: number): boolean => Math.abs(x) < room && z > -3 - room && z < 13 + room;
  for (const [index, spot] of sunflower(110, 0, 17).entries()) {
    if (!isOnPath(spot, 2.4)) meadow.at(spot, yaw(index)).form([0, 0, 0], WILD_PATCH, grass());
  }
  yield;
  for (const [index, spot] of sunflower(64, 9, 52).entries()) {
    const shadesHut = spot[0] > 0 && spot[2] > 0 && Math.hypot(...spot) < 28;
    if (!isOnPath(spot, 5) && !shadesHut) tree(meadow.at(spot, yaw(index), 0.9 + 0.7 * chance(index)), LEAVES[index % LEAVES.length]);
  }
  yield;
  for (const [index, spot] of sunflower(22, 150, 280).entries()) {
    meadow.at(spot, yaw(index), [70, 14 + 1.6 * index, 70]).form([0, 0, 0], LUMP, matt('#5c8c68'));
  }
}
