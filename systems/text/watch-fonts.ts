import { PendingWork } from '../../components/assets.ts';
import { Text } from '../../components/text.ts';
import type { App } from '../../engine/app/app.ts';
import type { System } from '../../engine/app/system.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { changed, query } from '../../engine/ecs/query.ts';
import type { World } from '../../engine/ecs/world.ts';
import { setAgain } from './build-text.ts';
import { cssFont } from './font.ts';
import { Typesetting } from './typesetter.ts';

const Texts = query(Text);
const Rewritten = query(Text, changed(Text));

/** Those of the page or the worker. Node has none. */
export function webFonts(): FontFaceSet | undefined {
  const scope: { readonly document?: Document; readonly fonts?: FontFaceSet } = globalThis;
  return scope.document?.fonts ?? scope.fonts;
}

/** A system that fetches the web fonts that text needs, and has the text set again when one of its own arrives. */
export function fontWatcher(app: App, fonts: FontFaceSet): System {
  const seen = new WeakSet<FontFace>([...fonts].filter(isLoaded));
  let count = fonts.size;
  let hasNews = false;
  const notice = (): void => {
    hasNews = true;
  };
  fonts.addEventListener('loadingdone', notice);
  app.onDispose(() => fonts.removeEventListener('loadingdone', notice));

  return function watchFonts(world: World): void {
    // No event tells of a face that was loaded first and added after.
    if (hasNews || fonts.size !== count) {
      hasNews = false;
      count = fonts.size;
      const fresh = [...fonts].filter((face) => face.status !== 'error' && !seen.has(face));
      const arrived = fresh.filter(isLoaded);
      for (const face of arrived) seen.add(face);
      if (arrived.length > 0) world.resource(Typesetting).forgetFonts();
      for (const entity of usersOf(world, arrived)) setAgain(world, entity);
      for (const entity of usersOf(world, fresh)) fetchFonts(world, entity);
    }
    for (const entity of world.query(Rewritten)) fetchFonts(world, entity);
  };

  /** Counts as loading, so that a level waits for its fonts. If one fails, the browser says why, and the next family serves. */
  function fetchFonts(world: World, entity: Entity): void {
    const values = world.get(entity, Text);
    const font = cssFont(values);
    if (fonts.check(font, values.text)) return;
    const pending = world.resource(PendingWork);
    const work = fonts.load(font, values.text).then(notice, notice);
    pending.add(work);
    work.then(() => pending.delete(work));
  }
}

function isLoaded({ status }: FontFace): boolean {
  return status === 'loaded';
}

function usersOf(world: World, faces: readonly FontFace[]): Entity[] {
  const families = faces.map(({ family }) => family.replaceAll('"', '').toLowerCase());
  const { font } = world.columns(Text);
  return [...world.query(Texts)].filter((entity) => families.some((family) => font[entity].toLowerCase().includes(family)));
}
