// The gallery as a game, with no page: eight exhibits joined door to door, and a visitor. It runs in Node as well as in a browser.

import {
  type App,
  animationPlugin,
  audioPlugin,
  FixedUpdate,
  link,
  PortalSystems,
  particlePlugin,
  physicsPlugin,
  rimPlugin,
  textPlugin,
  Update,
  type World,
} from 'transom-engine';
import { box } from './exhibits/box.ts';
import { hut } from './exhibits/hut/hut.ts';
import { pillar } from './exhibits/pillar/pillar.ts';
import { puzzle } from './exhibits/puzzle/puzzle.ts';
import { stair } from './exhibits/stair.ts';
import { sun } from './exhibits/sun.ts';
import { table } from './exhibits/table.ts';
import { wall } from './exhibits/wall.ts';
import { cuePerformers } from './kit/attention.ts';
import { DOOR, frameOf } from './kit/building.ts';
import { type Doors, type Exhibit, Plot } from './kit/exhibit.ts';
import { finishPlugin } from './kit/finishes.ts';
import { chimeAtTriumphs } from './kit/notice.ts';
import { nameplate } from './kit/signs.ts';
import { knockAtCollisions } from './kit/toys.ts';
import { fetchOnRequest, rescueTheFallen } from './visitor/fetch.ts';
import { announceArrivals, celebrateTheEnd } from './visitor/progress.ts';
import { animateVisitor, goTo, spawnVisitor } from './visitor/visitor.ts';

export const EXHIBITS: readonly Exhibit[] = [box, hut, pillar, stair, wall, table, sun, puzzle];

export async function galleryPlugin(app: App): Promise<void> {
  await app.addPlugins(finishPlugin(), textPlugin, rimPlugin, particlePlugin, animationPlugin, audioPlugin, physicsPlugin);
  await app.addPlugins(EXHIBITS.flatMap(({ plugin }) => plugin ?? []));
  app.addSystems(FixedUpdate, fetchOnRequest);
  app.addSystems(FixedUpdate, rescueTheFallen, { after: PortalSystems.Crossing });
  app.addSystems(Update, [animateVisitor, cuePerformers, announceArrivals, celebrateTheEnd, chimeAtTriumphs, knockAtCollisions]);
}

/** Stops after each piece of work with the share that is done, for a loading bar. */
export function* buildGallery(world: World): Generator<number> {
  const wings: Doors[] = [];
  for (const [index, exhibit] of EXHIBITS.entries()) {
    const work = exhibit.build(new Plot(world, exhibit, index + 1));
    let piece = work.next();
    for (; !piece.done; piece = work.next()) yield index / EXHIBITS.length;
    wings.push(piece.value);
    yield wings.length / EXHIBITS.length;
  }
  for (const [index, { exit }] of wings.entries()) {
    const next = (index + 1) % EXHIBITS.length;
    const gravity = EXHIBITS[index].carriesGravity || EXHIBITS[next].carriesGravity ? 'carry' : 'room';
    // The last door leads back to the first court, and only that way, so that nobody starts at the end.
    link(world, exit.aperture, wings[next].entrance.aperture, { gravity, oneWay: next === 0 });
    nameplate(exit.site.at([0, frameOf(DOOR)[1] + 0.36, 0]), next === 0 ? 'The way out' : `${next + 1} · ${EXHIBITS[next].title}`);
  }
  spawnVisitor(world);
  goTo(world, 1);
}
