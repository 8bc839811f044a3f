import type { Pixel } from '../picking/sight.ts';
import type { Button, Modifiers, Pointer } from '../pointer.ts';

/** By `PointerEvent.button`. */
const BUTTONS: readonly Button[] = ['left', 'middle', 'right'];
/** By `WheelEvent.deltaMode`: pixels, lines and pages. */
const WHEEL_PIXELS = [1, 33, 300];
/** A trackpad's pinch comes as the wheel with Ctrl held, in far smaller amounts. */
const PINCH_GAIN = 6;

export function pixelIn(element: HTMLElement, { clientX, clientY }: Pick<MouseEvent, 'clientX' | 'clientY'>): Pixel {
  const { left, top } = element.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

export function modifiersOf({ shiftKey, altKey, ctrlKey, metaKey }: MouseEvent | KeyboardEvent): Modifiers {
  return { shift: shiftKey, alt: altKey, control: ctrlKey || metaKey };
}

export function listenToPointer(pointer: Pointer, element: HTMLElement, signal: AbortSignal): void {
  function press(event: PointerEvent): void {
    if (!event.isPrimary || !BUTTONS[event.button]) return;
    // First, so that a field which was being typed in makes its edit.
    element.focus({ preventScroll: true });
    element.setPointerCapture(event.pointerId);
    pointer.press(pixelIn(element, event), BUTTONS[event.button], modifiersOf(event));
  }

  function roll(event: WheelEvent): void {
    event.preventDefault();
    pointer.roll(pixelIn(element, event), -event.deltaY * WHEEL_PIXELS[event.deltaMode] * (event.ctrlKey ? PINCH_GAIN : 1));
  }

  const follow =
    (verb: 'move' | 'release') =>
    (event: PointerEvent): void => {
      if (event.isPrimary) pointer[verb](pixelIn(element, event), modifiersOf(event));
    };

  element.addEventListener('pointerdown', press, { signal });
  element.addEventListener('pointermove', follow('move'), { signal });
  element.addEventListener('pointerup', follow('release'), { signal });
  element.addEventListener('pointercancel', () => pointer.cancel(), { signal });
  element.addEventListener('pointerleave', () => pointer.leave(), { signal });
  element.addEventListener('wheel', roll, { signal, passive: false });
  // The browser's own menu, scrolling by the middle button and selecting of text would each spoil a drag.
  for (const type of ['contextmenu', 'mousedown']) element.addEventListener(type, (event) => event.preventDefault(), { signal });
}
