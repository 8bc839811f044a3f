// Lists the controls of whichever device was used last.
import {
  type Action,
  type App,
  action,
  added,
  anyMatch,
  CarryActions,
  Input,
  query,
  Update,
  WalkActions,
  type World,
} from 'transom-engine';
import { GunActions, Wields } from '../exhibits/puzzle/gun.ts';
import { Fetch } from '../visitor/fetch.ts';
import { find } from './dom.ts';

type Device = 'keyboard' | 'gamepad' | 'touch';

/** One that has an `action` is a button on a touch screen. */
interface Hint {
  readonly does: string;
  readonly keyboard: string;
  readonly gamepad: string;
  readonly action?: Action;
}

const HINTS: readonly Hint[] = [
  { does: 'Look', keyboard: 'Click, then mouse', gamepad: 'Right stick' },
  { does: 'Walk', keyboard: 'W A S D', gamepad: 'Left stick' },
  { does: 'Run', keyboard: 'Shift', gamepad: 'L3' },
  { does: 'Jump', keyboard: 'Space', gamepad: 'A', action: WalkActions.Jump },
  { does: 'Pick up', keyboard: 'E', gamepad: 'X', action: CarryActions.Grab },
  { does: 'Throw', keyboard: 'F', gamepad: 'B', action: CarryActions.Throw },
  { does: 'Call toys', keyboard: 'R', gamepad: 'Y', action: Fetch },
  { does: 'Menu', keyboard: 'Esc', gamepad: 'Start' },
];

const GUN_HINTS: readonly Hint[] = [
  { does: 'Blue', keyboard: 'Left click', gamepad: 'LT', action: GunActions.Blue },
  { does: 'Orange', keyboard: 'Right click', gamepad: 'RT', action: GunActions.Orange },
];

const UsePad = action('UsePad', ['LeftStickUp', 'LeftStickDown', 'RightStickLeft', 'RightStickRight', 'PadSouth', 'PadStart']);
const Armed = query(Wields);
const NewlyArmed = query(added(Wields));

export function controlsPlugin(app: App): void {
  const { world } = app;
  function use(device: Device): void {
    if (document.body.dataset.device === device) return;
    document.body.dataset.device = device;
    listControls(world);
  }
  function noticeGamepad(): void {
    if (world.resource(Input).justPressed(UsePad)) use('gamepad');
  }
  use(matchMedia('(pointer: coarse)').matches ? 'touch' : 'keyboard');
  addEventListener('keydown', () => use('keyboard'));
  addEventListener('pointerdown', ({ pointerType }) => use(pointerType === 'touch' ? 'touch' : 'keyboard'));
  app.addSystems(Update, noticeGamepad).addSystems(Update, listControls, { runIf: anyMatch(NewlyArmed) });
}

function listControls(world: World): void {
  const hints = world.query(Armed).length > 0 ? [...GUN_HINTS, ...HINTS] : HINTS;
  const device = document.body.dataset.device === 'gamepad' ? 'gamepad' : 'keyboard';
  find('#controls').replaceChildren(...hints.map((hint) => element('li', element('kbd', hint[device]), hint.does)));
  find('#buttons').replaceChildren(...hints.flatMap(({ does, action }) => (action ? touchButton(world, does, action) : [])));
}

/** Stands in for the first control that the action is bound to. */
function touchButton(world: World, label: string, action: Action): HTMLElement {
  const input = world.resource(Input);
  const [control] = input.bindings(action);
  const button = element('button', label);
  button.addEventListener('pointerdown', () => input.press(control));
  button.addEventListener('pointerleave', () => input.release(control));
  button.addEventListener('pointerup', () => input.release(control));
  return button;
}

function element(tag: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}
