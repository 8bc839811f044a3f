import type { Control } from '../../components/input.ts';
import { invalidValue } from '../../engine/ecs/schema.ts';
import { TransomError } from '../../engine/error.ts';
import { quote, suggest } from '../../engine/suggest.ts';

/** In the order of the standard mapping. */
export const PAD_BUTTONS: readonly Control[] = [
  ...['PadSouth', 'PadEast', 'PadWest', 'PadNorth', 'PadLeftBumper', 'PadRightBumper', 'PadLeftTrigger', 'PadRightTrigger'],
  ...['PadSelect', 'PadStart', 'PadLeftStick', 'PadRightStick', 'PadUp', 'PadDown', 'PadLeft', 'PadRight', 'PadHome'],
];

export type Stick = 'LeftStick' | 'RightStick' | 'TouchStick';

/** Every `KeyboardEvent.code` that browsers send, and then the other devices. */
function knownControls(): Control[] {
  const functionKeys = Array.from({ length: 24 }, (_, index) => `F${index + 1}`);
  const digits = '0 1 2 3 4 5 6 7 8 9';
  return [
    ...names('Key', 'A B C D E F G H I J K L M N O P Q R S T U V W X Y Z'),
    ...names('Digit Numpad', digits),
    ...names('Numpad', 'Add Subtract Multiply Divide Decimal Comma Enter Equal ParenLeft ParenRight'),
    ...names('Shift Control Alt Meta Bracket', 'Left Right'),
    ...names('Space Enter Tab Escape Backspace Delete Insert Home End PageUp PageDown CapsLock NumLock ScrollLock PrintScreen Pause'),
    ...names('Backquote Backslash Comma Equal Minus Period Quote Semicolon Slash ContextMenu IntlBackslash IntlRo IntlYen'),
    ...names('Convert NonConvert KanaMode Lang1 Lang2 Lang3 Lang4 Lang5 Fn Help Again Copy Cut Paste Find Open Select Undo'),
    ...names('Eject Power Sleep WakeUp LaunchApp1 LaunchApp2 LaunchMail AudioVolumeUp AudioVolumeDown AudioVolumeMute'),
    ...names('Media', 'PlayPause Select Stop TrackNext TrackPrevious'),
    ...names('Browser', 'Back Favorites Forward Home Refresh Search Stop'),
    ...functionKeys,
    ...names('Arrow LeftStick RightStick TouchStick', 'Up Down Left Right'),
    ...names('MouseLeft MouseMiddle MouseRight MouseX MouseY Wheel TouchX TouchY TapLeft TapRight'),
    ...PAD_BUTTONS,
  ];
}

/** Each stem with each ending. */
function names(stems: string, endings = ''): string[] {
  return stems.split(' ').flatMap((stem) => endings.split(' ').map((ending) => stem + ending));
}

export function requireControls(action: string, controls: readonly Control[]): void {
  const expects = 'a list of controls, such as ["KeyW", "Space", "MouseLeft", "PadSouth"]';
  if (!Array.isArray(controls) || controls.some((control) => typeof control !== 'string')) {
    throw new TransomError(invalidValue(action, controls, expects));
  }
  const known = knownControls();
  const unknown = controls.map((control) => control.replace(/^-/, '')).find((name) => !known.includes(name));
  if (unknown === undefined) return;
  const likely = suggest(/^[a-z]$/i.test(unknown) ? `Key${unknown}` : unknown, known);
  const fix = likely ? `Did you mean "${likely}"?` : `Write ${expects}.`;
  throw new TransomError({ code: 'invalid-value', field: action, message: `There is no control ${quote(unknown)}.`, fix });
}
