import type { ControlSink } from '../../components/input.ts';
import { readStick } from './stick.ts';

/** CSS pixels from where a thumb came down to the rim of its stick. */
const STICK_RADIUS = 60;
/** A tap is over within this many seconds, and strays no further than this many CSS pixels. */
const TAP = { seconds: 0.25, pixels: 9 };
/** What a dragged pixel counts for, beside a mouse's. A thumb has half a small screen to move in. */
const DRAG_GAIN = 2;

/** Where a finger is, in CSS pixels from the top left of the picture, and when, in seconds. */
export interface Contact {
  readonly id: number;
  readonly x: number;
  readonly y: number;
  readonly time: number;
}

interface Finger {
  readonly side: 'Left' | 'Right';
  readonly first: Contact;
  last: Contact;
  hasStrayed: boolean;
}

/** Makes controls of touches. A finger keeps the job of the half that it came down in, wherever it goes. */
export class Fingers {
  readonly #input: ControlSink;
  readonly #down = new Map<number, Finger>();
  #onStick: Finger | undefined;

  constructor(input: ControlSink) {
    this.#input = input;
  }

  land(contact: Contact, pictureWidth: number): void {
    const finger: Finger = { side: contact.x < pictureWidth / 2 ? 'Left' : 'Right', first: contact, last: contact, hasStrayed: false };
    this.#down.set(contact.id, finger);
    if (finger.side === 'Left') this.#onStick ??= finger;
  }

  slide(contact: Contact): void {
    const finger = this.#down.get(contact.id);
    if (!finger) return;
    const { first, last } = finger;
    const [right, down] = [contact.x - first.x, contact.y - first.y];
    finger.last = contact;
    finger.hasStrayed ||= Math.hypot(right, down) > TAP.pixels;
    if (finger === this.#onStick) this.#pushStick(right, down);
    if (finger.side === 'Left') return;
    this.#input.move('TouchX', (contact.x - last.x) * DRAG_GAIN);
    this.#input.move('TouchY', (contact.y - last.y) * DRAG_GAIN);
  }

  lift(contact: Contact): void {
    const finger = this.#down.get(contact.id);
    this.cancel(contact);
    if (!finger || finger.hasStrayed || contact.time - finger.first.time > TAP.seconds) return;
    this.#input.press(`Tap${finger.side}`);
    this.#input.release(`Tap${finger.side}`);
  }

  /** Ends a touch that the system has taken over, which is no tap. */
  cancel({ id }: Contact): void {
    this.#down.delete(id);
    if (this.#onStick?.first.id !== id) return;
    this.#onStick = undefined;
    this.#pushStick(0, 0);
  }

  #pushStick(right: number, down: number): void {
    for (const [control, amount] of readStick('TouchStick', right / STICK_RADIUS, down / STICK_RADIUS)) this.#input.press(control, amount);
  }
}
