// The gallery as the page launches it: built a little in each frame, rehearsed, and then handed over.
import { type App, governorPlugin, Input, Page, PreUpdate, SoundMix, Time, Timing, type World } from 'transom-engine';
import { buildGallery, EXHIBITS, galleryPlugin } from '../gallery.ts';
import { Building, Ready } from '../messages.ts';
import { fetchCompanions } from '../visitor/fetch.ts';
import { goTo } from '../visitor/visitor.ts';
import { pageLinkPlugin } from './page-link.ts';
import { applyPreferences, startAgain } from './preferences.ts';

/** The share of the loading that is building, and not rehearsing. */
const BUILDING = 0.7;
const REHEARSAL = { framesInEachExhibit: 3, secondsOfWalking: 2.4, speed: 4 };

export default async function game(app: App): Promise<void> {
  let isReady = false;
  // The governor's clock stands still until then, or it would take the frames of loading for a slow GPU.
  const now = (): number => (isReady ? performance.now() : 0);
  await app.addPlugins(galleryPlugin, pageLinkPlugin, governorPlugin({ targetMs: 1000 / 50, now }));
  const loading = load(app.world);
  function loadSomeMore(world: World): void {
    const { done, value: share } = loading.next();
    if (done) isReady = true;
    else world.resource(Page).send(Building, { share });
  }
  app.addSystems(PreUpdate, loadSomeMore, { runIf: () => !isReady });
}

function* load(world: World): Generator<number> {
  world.configure(SoundMix, { volume: 0 });
  // A slow frame would otherwise be made slower by all the steps that it owes.
  const { step, longestFrame } = world.resource(Timing);
  world.configure(Timing, { longestFrame: step });
  for (const share of buildGallery(world)) yield BUILDING * share;
  world.configure(Timing, { longestFrame });
  yield* rehearse(world);
  applyPreferences(world);
  startAgain(world);
  world.resource(Page).send(Ready, { titles: EXHIBITS.map(({ title }) => title) });
}

/** Whatever runs for the first time runs slowly. So each exhibit is seen, and a portal crossed, behind the loading screen. */
function* rehearse(world: World): Generator<number> {
  for (let number = EXHIBITS.length; number >= 1; number--) {
    goTo(world, number);
    fetchCompanions(world);
    for (let frame = 0; frame < REHEARSAL.framesInEachExhibit; frame++) yield 1 - ((1 - BUILDING) * number) / EXHIBITS.length;
  }
  const end = world.resource(Time).elapsed + REHEARSAL.secondsOfWalking;
  world.configure(Timing, { speed: REHEARSAL.speed });
  world.resource(Input).press('KeyW');
  while (world.resource(Time).elapsed < end) yield 1;
  world.resource(Input).release('KeyW');
  world.configure(Timing, { speed: 1 });
}
