// Draws the README's pictures into the folder that it is given. With no GPU, each takes some minutes.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Aperture, ChildOf, type Entity, Hidden, InRoom, query, teleport, type World } from 'transom-engine';
import { PANEL_DEPTH, Panel } from '../../examples/gallery/exhibits/puzzle/panels.ts';
import { contactSheet, openStudio, type Shot } from './studio.ts';

const FRONT_PAGE: Shot = { exhibit: 1, room: 'court', position: [0.55, 0, 7.3], turn: 0.05, tilt: 0.1 };

const EXHIBITS: Shot[] = [
  { exhibit: 1, room: 'court', position: [-2.7, 0, -6.2], turn: -2.66, tilt: 0.05 },
  { exhibit: 2, room: 'meadow', position: [0.3, 0, 4.4], turn: 0.05, tilt: 0.1 },
  { exhibit: 3, room: 'lap II', position: [0.02, 0, -3.7], turn: Math.PI, tilt: 0.06 },
  { exhibit: 4, room: 'stair', position: [-4.8, 5.28, 4.2], turn: -1.68, tilt: 0.22, seconds: 0.1 },
  { exhibit: 5, room: 'salon', position: [-4, 3.4, 6.6], turn: -0.2, tilt: 0.02 },
  { exhibit: 6, room: 'study', position: [0.03, 0.853, 0.85], turn: 0.3, tilt: 0.25, scale: 0.1 },
  { exhibit: 7, room: 'dark room', position: [0.1, 0, 2.3], turn: 0.02, tilt: 0.03 },
  { exhibit: 8, room: 'chamber', position: [3.8, 0, 3.2], turn: -0.62, tilt: -0.05, seconds: 3, stage: bridgeThePortals },
];

function bridgeThePortals(world: World, find: (name: string) => Entity): void {
  const panels = world.query(query(Panel)).entities.filter((panel) => world.get(panel, Panel).snaps);
  for (const [index, portal] of [find('blue'), find('orange')].entries()) {
    world.remove(portal, InRoom, Hidden);
    world.add(portal, ChildOf(panels[index]));
    world.set(portal, Aperture, { open: true });
    teleport(world, portal, { position: [0, 0, PANEL_DEPTH / 2] });
  }
  teleport(world, find('plank'), { position: [7.5, 0.36, 1.5] });
}

const [folder] = process.argv.slice(2);
const { app, shoot } = await openStudio(1920, 1080);
writeFileSync(join(folder, 'gallery.webp'), await contactSheet([await shoot(FRONT_PAGE)], 1, 1600).encode('webp', 82));
const pictures = [];
for (const shot of EXHIBITS) pictures.push(await shoot(shot));
writeFileSync(join(folder, 'exhibits.webp'), await contactSheet(pictures, 2, 800, 8).encode('webp', 80));
app.dispose();
