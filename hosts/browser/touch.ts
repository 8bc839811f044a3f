import type { ControlSink } from '../../components/input.ts';
import { Fingers } from '../../systems/input/fingers.ts';

const GESTURES = [
  ['touchstart', 'land'],
  ['touchmove', 'slide'],
  ['touchend', 'lift'],
  ['touchcancel', 'cancel'],
] as const;

/** A touch that begins on the canvas is the game's alone: it does not scroll or zoom the page, or pass for a click. */
export function listenToTouch(input: ControlSink, canvas: HTMLCanvasElement, signal: AbortSignal): void {
  const fingers = new Fingers(input);
  for (const [type, gesture] of GESTURES) {
    const report = (event: TouchEvent): void => {
      if (event.cancelable) event.preventDefault();
      const { left, top, width } = canvas.getBoundingClientRect();
      for (const { identifier, clientX, clientY, target } of Array.from(event.changedTouches)) {
        if (target === canvas)
          fingers[gesture]({ id: identifier, x: clientX - left, y: clientY - top, time: event.timeStamp / 1000 }, width);
      }
    };
    canvas.addEventListener(type, report, { signal, passive: false });
  }
}
