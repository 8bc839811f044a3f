// Lists the controls of whichever device was used last.
import type { Game } from 'transom-engine/worker';
import { Armed, PadUsed, Touch } from '../messages.ts';
import { find } from './dom.ts';

type Device = 'keyboard' | 'gamepad' | 'touch';

/** One that has a `control` is a button on a touch screen, which presses that. */
interface Hint {
  readonly does: string;
  readonly keyboard: string;
  readonly gamepad: string;
  readonly control?: string;
}

const HINTS: readonly Hint[] = [
  { does: 'Look', keyboard: 'Click, then mouse', gamepad: 'Right stick' },
  { does: 'Walk', keyboard: 'W A S D', gamepad: 'Left stick' },
  { does: 'Run', keyboard: 'Shift', gamepad: 'L3' },
  { does: 'Fetch toys', keyboard: 'R', gamepad: 'Y', control: 'KeyR' },
  { does: 'Throw', keyboard: 'F', gamepad: 'B', control: 'KeyF' },
  { does: 'Pick up', keyboard: 'E', gamepad: 'X', control: 'KeyE' },
  { does: 'Jump', keyboard: 'Space', gamepad: 'A', control: 'Space' },
  { does: 'Menu', keyboard: 'Esc', gamepad: 'Start' },
];

const GUN_HINTS: readonly Hint[] = [
  { does: 'Blue portal', keyboard: 'Left click', gamepad: 'LT', control: 'MouseLeft' },
  { does: 'Orange portal', keyboard: 'Right click', gamepad: 'RT', control: 'MouseRight' },
];

export function showControls(game: Game): void {
  let hints = HINTS;

  function list(): void {
    const device = document.body.dataset.device === 'gamepad' ? 'gamepad' : 'keyboard';
    find('#controls').replaceChildren(...hints.map((hint) => element('li', element('kbd', hint[device]), hint.does)));
    find('#buttons').replaceChildren(...hints.flatMap(({ does, control }) => (control ? touchButton(game, does, control) : [])));
  }

  function use(device: Device): void {
    if (document.body.dataset.device === device) return;
    document.body.dataset.device = device;
    list();
  }

  use(matchMedia('(pointer: coarse)').matches ? 'touch' : 'keyboard');
  addEventListener('keydown', () => use('keyboard'));
  addEventListener('pointerdown', ({ pointerType }) => use(pointerType === 'touch' ? 'touch' : 'keyboard'));
  game.on(PadUsed, () => use('gamepad'));
  game.on(Armed, () => {
    hints = [...GUN_HINTS, ...HINTS];
    list();
  });
}

function touchButton(game: Game, label: string, control: string): HTMLElement {
  const button = element('button', label);
  button.addEventListener('pointerdown', () => game.send(Touch, { control, isDown: true }));
  button.addEventListener('pointerleave', () => game.send(Touch, { control, isDown: false }));
  return button;
}

function element(tag: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}
