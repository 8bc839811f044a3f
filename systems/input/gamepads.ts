import type { Control, ControlSink } from '../../components/input.ts';
import { PAD_BUTTONS } from './controls.ts';
import { pastDeadZone, readStick } from './stick.ts';

/** As much of a browser's `Gamepad` as is read. */
export interface Pad {
  readonly connected: boolean;
  readonly mapping: string;
  readonly axes: readonly number[];
  readonly buttons: readonly { readonly value: number }[];
}

/** Makes controls of gamepads. They all act as one, and whichever pushes a control furthest decides it. */
export class Gamepads {
  readonly #input: ControlSink;
  #reported = new Map<Control, number>();

  constructor(input: ControlSink) {
    this.#input = input;
  }

  /** Reports what has changed since the last call, so a pad that has gone lets go of all that it held. */
  report(pads: readonly (Pad | null)[]): void {
    if (this.#reported.size === 0 && !pads.some(isReadable)) return;
    const amounts = new Map<Control, number>();
    for (const [control, amount] of pads.flatMap(readPad)) if (amount > (amounts.get(control) ?? 0)) amounts.set(control, amount);
    for (const control of this.#reported.keys()) if (!amounts.has(control)) this.#input.release(control);
    for (const [control, amount] of amounts) if (amount !== this.#reported.get(control)) this.#input.press(control, amount);
    this.#reported = amounts;
  }
}

/** In any mapping but the standard one, an axis may be a pedal that rests at one end. */
function isReadable(pad: Pad | null): pad is Pad {
  return pad?.connected === true && pad.mapping === 'standard';
}

function readPad(pad: Pad | null): [Control, number][] {
  if (!isReadable(pad)) return [];
  const [leftX, leftY, rightX, rightY] = pad.axes;
  const buttons = PAD_BUTTONS.map((control, index): [Control, number] => [control, pastDeadZone(pad.buttons[index]?.value ?? 0)]);
  return [...buttons, ...readStick('LeftStick', leftX, leftY), ...readStick('RightStick', rightX, rightY)];
}
