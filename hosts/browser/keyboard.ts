import type { ControlSink } from '../../components/input.ts';

/** Keys that would scroll the page round the game. */
const SCROLLING_KEYS = /^(Arrow|Space$|Page|Home$|End$)/;

/**
 * Keys count while the canvas has the focus, or while nothing has. So typing in a field does not walk the player,
 * and of two games in one page the one that was clicked gets them.
 */
export function listenToKeyboard(input: ControlSink, canvas: HTMLCanvasElement, signal: AbortSignal): void {
  if (!canvas.hasAttribute('tabindex')) {
    canvas.tabIndex = 0;
    signal.addEventListener('abort', () => canvas.removeAttribute('tabindex'));
  }

  function press(event: KeyboardEvent): void {
    const [target] = event.composedPath();
    if (target !== canvas && target !== document.body) return;
    if (target === canvas && SCROLLING_KEYS.test(event.code)) event.preventDefault();
    // macOS never reports the release of a key that was let go under Command.
    if (event.metaKey) input.releaseAll();
    else input.press(event.code);
  }
  addEventListener('keydown', press, { signal });
  addEventListener('keyup', (event) => input.release(event.code), { signal });
  addEventListener('blur', () => input.releaseAll(), { signal });
  document.addEventListener('visibilitychange', () => input.releaseAll(), { signal });
}
