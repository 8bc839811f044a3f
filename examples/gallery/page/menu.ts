// The pause menu. The gallery goes on being drawn behind it, so a setting shows its effect at once.
import type { Game } from 'transom-engine/worker';
import { Drawn, type PadCommand, PadUsed, Pause, Prefer, PreferencesAre, StartAgain } from '../messages.ts';
import { find } from './dom.ts';

const STORAGE_KEY = 'transom-gallery';

type Field = HTMLInputElement | HTMLSelectElement;

export function addMenu(game: Game, titles: readonly string[]): void {
  const dialog = find<HTMLDialogElement>('dialog');
  function open(): void {
    if (dialog.open) return;
    game.send(Pause, { isPaused: true });
    document.exitPointerLock?.();
    dialog.showModal();
  }

  // A browser keeps to itself the Esc that frees the mouse.
  document.addEventListener('pointerlockchange', () => document.pointerLockElement || open());
  addEventListener('keydown', (event) => {
    if (dialog.open || !['Escape', 'KeyP'].includes(event.code)) return;
    event.preventDefault();
    open();
  });
  find('#pause').addEventListener('click', open);
  game.on(PadUsed, ({ command }) => (dialog.open ? obeyPad(command) : command === 'toggle' && open()));

  dialog.addEventListener('close', () => {
    game.send(Pause, { isPaused: false });
    game.canvas.focus();
  });
  find('#restart').addEventListener('click', () => game.send(StartAgain));
  for (const button of dialog.querySelectorAll('button')) {
    button.addEventListener('click', () => {
      dialog.close();
      // The engine captures the mouse at a click on the canvas.
      if (document.body.dataset.device === 'keyboard') game.canvas.click();
    });
  }
  bindSettings(game, titles);
}

function bindSettings(game: Game, titles: readonly string[]): void {
  find('select').append(...titles.map((title, index) => new Option(`${index + 1} · ${title}`, String(index + 1))));
  find('form').addEventListener('input', ({ target }) => {
    const field = target as Field;
    game.send(Prefer, { values: { [field.name]: field.type === 'checkbox' ? field.checked : Number(field.value) } });
  });
  game.on(PreferencesAre, (values) => {
    for (const [name, value] of Object.entries(values)) show(find<Field>(`[name=${name}]`), value);
    withStorage((storage) => storage.setItem(STORAGE_KEY, JSON.stringify(values)));
  });
  game.on(Drawn, ({ views, depth, drawCalls }) => {
    find('#stats').textContent = `Now drawing: views ${views}, depth ${depth}, draw calls ${drawCalls}`;
  });
  game.send(Prefer, { values: withStorage((storage) => JSON.parse(storage.getItem(STORAGE_KEY) ?? '{}')) ?? {} });
}

function show(field: Field, value: number | boolean): void {
  Object.assign(field, typeof value === 'boolean' ? { checked: value } : { value });
  field.nextElementSibling?.replaceChildren(String(value));
}

/** Storage may be blocked, as it often is in an iframe, or hold nonsense. The settings then last for this visit. */
function withStorage(use: (storage: Storage) => unknown): unknown {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** Lets a gamepad do what Tab, the arrows, Enter and Esc do. */
function obeyPad(command: PadCommand): void {
  const items = [...document.querySelectorAll<HTMLElement>('form :is(select, input, button)')];
  const focused = document.activeElement as HTMLElement;
  const step = command === 'down' || command === 'more' ? 1 : -1;
  if (command === 'toggle') find<HTMLDialogElement>('dialog').close();
  else if (command === 'press') focused.click();
  else if (command === 'up' || command === 'down') items.at((items.indexOf(focused) + step) % items.length)?.focus();
  else if (focused instanceof HTMLSelectElement || focused instanceof HTMLInputElement) nudge(focused, step);
}

function nudge(field: Field, step: number): void {
  if (field instanceof HTMLSelectElement) field.selectedIndex = (field.selectedIndex + step + field.length) % field.length;
  else if (field.type === 'range') field.stepUp(step);
  else field.checked = step > 0;
  field.dispatchEvent(new Event('input', { bubbles: true }));
}
