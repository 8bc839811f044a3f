import { watchDisplay } from './display.ts';
import { gamepadPoller } from './gamepad.ts';
import { listenToKeyboard } from './keyboard.ts';
import { listenToMouse, type MouseOptions } from './mouse.ts';
import { type Reporter, reportControls } from './reports.ts';
import { listenToTouch } from './touch.ts';

/** Reports the player's controls and the canvas's size until the signal. Call the result each frame, for what sends no events. */
export function watchPage(canvas: HTMLCanvasElement, report: Reporter, mouse: MouseOptions, signal: AbortSignal): () => void {
  const input = reportControls(report);
  listenToKeyboard(input, canvas, signal);
  listenToMouse(input, canvas, mouse, signal);
  listenToTouch(input, canvas, signal);
  const pollGamepads = gamepadPoller(input);
  const pollPixelRatio = watchDisplay(canvas, report, signal);
  return function pollPage(): void {
    pollGamepads();
    pollPixelRatio();
  };
}
