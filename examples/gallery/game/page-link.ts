// The game's end of the channel: it obeys the menu and the touch buttons, and tells the page what to show.
import {
  type Action,
  type App,
  action,
  added,
  CarryActions,
  Input,
  Page,
  PostUpdate,
  query,
  Stats,
  Time,
  Timing,
  TransomError,
  WalkActions,
  type World,
} from 'transom-engine';
import { Wields } from '../exhibits/puzzle/gun.ts';
import { EXHIBITS } from '../gallery.ts';
import { Notice } from '../kit/notice.ts';
import {
  Announcement,
  Armed,
  Caption,
  Drawn,
  type PadCommand,
  PadUsed,
  Pause,
  Prefer,
  PreferencesAre,
  StartAgain,
  Touch,
} from '../messages.ts';
import { Entered } from '../visitor/progress.ts';
import { applyPreferences, Preferences, startAgain } from './preferences.ts';

const PAD: readonly (readonly [PadCommand, Action])[] = [
  ['toggle', action('ToggleMenu', ['PadStart'])],
  ['up', action('MenuUp', ['PadUp', 'LeftStickUp'])],
  ['down', action('MenuDown', ['PadDown', 'LeftStickDown'])],
  ['less', action('MenuLess', ['PadLeft', 'LeftStickLeft'])],
  ['more', action('MenuMore', ['PadRight', 'LeftStickRight'])],
  ['press', action('MenuPress', ['PadSouth'])],
];

const NewlyArmed = query(added(Wields));

export function pageLinkPlugin(app: App): void {
  const { world } = app;
  const [page, input] = [world.resource(Page), world.resource(Input)];
  page.on(Pause, ({ isPaused }) => world.configure(Timing, { speed: isPaused ? 0 : 1 }));
  page.on(Prefer, ({ values }) => prefer(world, values));
  page.on(StartAgain, () => startAgain(world));
  page.on(Touch, ({ control, isDown }) => input.press(control, Number(isDown)));
  // The page has buttons for these, so a stray tap need not drop what is carried.
  for (const tapped of [WalkActions.Jump, CarryActions.Grab]) {
    input.bind(
      tapped,
      input.bindings(tapped).filter((control) => !control.startsWith('Tap')),
    );
  }
  app.addSystems(PostUpdate, tellPage);
}

/** The values may have come out of storage, and be anything. Either way, the page is told what now holds. */
function prefer(world: World, values: unknown): void {
  const { start } = world.resource(Preferences);
  try {
    world.configure(Preferences, values as object);
  } catch (error) {
    if (!(error instanceof TransomError)) throw error;
  }
  applyPreferences(world);
  if (world.resource(Preferences).start !== start) startAgain(world);
  world.resource(Page).send(PreferencesAre, world.resource(Preferences));
}

function tellPage(world: World): void {
  const page = world.resource(Page);
  for (const { number } of world.read(Entered))
    page.send(Caption, { text: `${number} of ${EXHIBITS.length} · ${EXHIBITS[number - 1].title}` });
  for (const { text } of world.read(Notice)) page.send(Announcement, { text });
  for (const [command, button] of PAD) if (world.resource(Input).justPressed(button)) page.send(PadUsed, { command });
  if (world.query(NewlyArmed).length > 0) page.send(Armed);
  if (!world.resource(Time).paused) return;
  const { views, depth, drawCalls } = world.resource(Stats);
  page.send(Drawn, { views, depth, drawCalls });
}
