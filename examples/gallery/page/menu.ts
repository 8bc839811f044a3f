// The pause menu. The gallery goes on being drawn behind it, so a setting shows its effect at once.
import { type App, action, Input, Stats, Timing, TransomError, Update, type World } from 'transom-engine';
import { EXHIBITS } from '../gallery.ts';
import { applyPreferences, Preferences, startAgain } from '../visitor/preferences.ts';
import { find } from './dom.ts';

const MenuActions = {
  Toggle: action('ToggleMenu', ['Escape', 'KeyP', 'PadStart']),
  Up: action('MenuUp', ['PadUp', 'LeftStickUp']),
  Down: action('MenuDown', ['PadDown', 'LeftStickDown']),
  Less: action('MenuLess', ['PadLeft', 'LeftStickLeft']),
  More: action('MenuMore', ['PadRight', 'LeftStickRight']),
  Press: action('MenuPress', ['PadSouth']),
} as const;

const STORAGE_KEY = 'transom-gallery';

type Field = HTMLInputElement | HTMLSelectElement;

export function menuPlugin(app: App): void {
  const { world } = app;
  const [dialog, canvas] = [find<HTMLDialogElement>('dialog'), find('canvas')];
  find('select').append(...EXHIBITS.map(({ title }, index) => new Option(`${index + 1} · ${title}`, String(index + 1))));
  recall(world);
  applyPreferences(world);
  if (world.resource(Preferences).start > 1) startAgain(world);
  fillForm(world);

  function open(): void {
    if (dialog.open) return;
    world.configure(Timing, { speed: 0 });
    document.exitPointerLock?.();
    dialog.showModal();
  }

  function obeyPad(): void {
    if (world.resource(Input).justPressed(MenuActions.Toggle)) dialog.open ? dialog.close() : open();
    else if (dialog.open) workMenu(world);
  }

  // A browser keeps to itself the Esc that frees the mouse.
  document.addEventListener('pointerlockchange', () => document.pointerLockElement || open());
  find('#pause').addEventListener('click', open);
  dialog.addEventListener('input', ({ target }) => change(world, target as Field));
  dialog.addEventListener('close', () => {
    world.configure(Timing, { speed: 1 });
    canvas.focus();
  });
  find('#restart').addEventListener('click', () => startAgain(world));
  for (const button of dialog.querySelectorAll('button')) {
    button.addEventListener('click', () => {
      dialog.close();
      // The engine captures the mouse at a click on the canvas.
      if (document.body.dataset.device === 'keyboard') canvas.click();
    });
  }
  app.addSystems(Update, obeyPad);
}

function fillForm(world: World): void {
  for (const [name, value] of Object.entries(world.resource(Preferences))) {
    const field = find<Field>(`[name=${name}]`);
    Object.assign(field, typeof value === 'boolean' ? { checked: value } : { value });
    if (field.nextElementSibling) field.nextElementSibling.textContent = String(value);
  }
}

function change(world: World, field: Field): void {
  world.configure(Preferences, { [field.name]: field.type === 'checkbox' ? field.checked : Number(field.value) });
  applyPreferences(world);
  if (field.name === 'start') startAgain(world);
  fillForm(world);
  withStorage((storage) => storage.setItem(STORAGE_KEY, JSON.stringify(world.resource(Preferences))));
}

function recall(world: World): void {
  withStorage((storage) => world.configure(Preferences, JSON.parse(storage.getItem(STORAGE_KEY) ?? '{}')));
}

/** Storage may be blocked, as it often is in an iframe, or hold nonsense. The settings then last for this visit. */
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch (error) {
    if (!(error instanceof DOMException || error instanceof SyntaxError || error instanceof TransomError)) throw error;
  }
}

/** Shows what the last frame drew, and lets a gamepad do what Tab, the arrows and Enter do. */
function workMenu(world: World): void {
  const { views, depth, drawCalls } = world.resource(Stats);
  find('#stats').textContent = `Now drawing: views ${views}, depth ${depth}, draw calls ${drawCalls}`;

  const input = world.resource(Input);
  const items = [...find<HTMLFormElement>('form').querySelectorAll<HTMLElement>('select, input, button')];
  const focused = document.activeElement as HTMLElement;
  const down = Number(input.justPressed(MenuActions.Down)) - Number(input.justPressed(MenuActions.Up));
  const more = Number(input.justPressed(MenuActions.More)) - Number(input.justPressed(MenuActions.Less));
  if (down) items.at((items.indexOf(focused) + down) % items.length)?.focus();
  if (input.justPressed(MenuActions.Press)) focused.click();
  if (more && (focused instanceof HTMLSelectElement || focused instanceof HTMLInputElement)) nudge(world, focused, more);
}

function nudge(world: World, field: Field, steps: number): void {
  if (field instanceof HTMLSelectElement) field.selectedIndex = (field.selectedIndex + steps + field.length) % field.length;
  else if (field.type === 'range') field.stepUp(steps);
  else field.checked = steps > 0;
  change(world, field);
}
