import {
  Aperture,
  Camera,
  component,
  FirstPerson,
  field,
  query,
  Rim,
  SoundMix,
  settings,
  ViewBudget,
  type World,
  without,
} from 'transom-engine';
import { fetchCompanions, sendAllHome } from '../visitor/fetch.ts';
import { goTo, visitorOf } from '../visitor/visitor.ts';

/** What the menu sets. The field of view is vertical, in degrees, and the speed in metres a second. */
export const Preferences = settings('gallery:Preferences', {
  start: field.integer(1, { min: 1, max: 8 }),
  depth: field.integer(8, { min: 0, max: 32 }),
  views: field.integer(32, { min: 1, max: 128 }),
  fieldOfView: field.number(66, { min: 50, max: 100 }),
  speed: field.number(3.5, { min: 1.5, max: 6 }),
  volume: field.integer(70, { min: 0, max: 100 }),
  outlines: field.boolean(false),
});

/** On an aperture whose rim is not its own. */
const Outlined = component('gallery:Outlined');
const Bare = query(Aperture, without(Rim));
const Outlines = query(Outlined);

export function applyPreferences(world: World): void {
  const { depth, views, fieldOfView, speed, volume, outlines } = world.resource(Preferences);
  world.configure(SoundMix, { volume: volume / 100 });
  world.configure(ViewBudget, { maxDepth: depth, maxViews: views });
  world.set(visitorOf(world), Camera, { fovY: (fieldOfView * Math.PI) / 180 });
  world.set(visitorOf(world), FirstPerson, { speed, runSpeed: 1.8 * speed });
  const outline = Rim({ color: '#30ffc0', width: 0.18, inset: 1, softness: 0.5, glow: 1.5 });
  if (outlines) for (const aperture of world.query(Bare)) world.add(aperture, outline, Outlined);
  else for (const aperture of world.query(Outlines)) world.remove(aperture, Rim, Outlined);
}

export function startAgain(world: World): void {
  const { start } = world.resource(Preferences);
  goTo(world, start);
  sendAllHome(world);
  if (start > 1) fetchCompanions(world);
}
