import type { Control, ControlSink } from '../../components/input.ts';

/** By `MouseEvent.button`. */
const BUTTONS = ['MouseLeft', 'MouseMiddle', 'MouseRight'];

export interface MouseOptions {
  readonly pointerLock?: boolean;
  /** Whether the game has a use for the wheel or the right button. If not, it is left to the page. */
  isBound(control: Control): boolean;
}

/** Movement counts while the mouse is captured, or is dragging from the canvas. */
export function listenToMouse(input: ControlSink, canvas: HTMLCanvasElement, options: MouseOptions, signal: AbortSignal): void {
  const { pointerLock = true, isBound } = options;
  const isCaptured = (): boolean => (canvas.getRootNode() as Document | ShadowRoot).pointerLockElement === canvas;
  let isDragging = false;

  function press({ button }: MouseEvent): void {
    isDragging = true;
    if (BUTTONS[button]) input.press(BUTTONS[button]);
  }

  function release({ button, buttons }: MouseEvent): void {
    isDragging &&= buttons !== 0;
    if (BUTTONS[button]) input.release(BUTTONS[button]);
  }

  function move({ movementX, movementY, buttons }: MouseEvent): void {
    if (!isCaptured() && !(isDragging && buttons !== 0)) return;
    input.move('MouseX', movementX);
    input.move('MouseY', movementY);
  }

  async function capture(): Promise<void> {
    // A browser refuses for a moment after Esc. Dragging still looks around, and the next click asks again.
    if (pointerLock && !isCaptured()) await Promise.resolve(canvas.requestPointerLock?.()).catch(() => {});
  }

  function claim(event: Event, control: Control): void {
    if (isCaptured() || isBound(control)) event.preventDefault();
  }

  function roll(event: WheelEvent): void {
    claim(event, 'Wheel');
    input.move('Wheel', event.deltaY);
  }

  canvas.addEventListener('mousedown', press, { signal });
  canvas.addEventListener('click', capture, { signal });
  canvas.addEventListener('contextmenu', (event) => claim(event, 'MouseRight'), { signal });
  canvas.addEventListener('wheel', roll, { signal, passive: false });
  addEventListener('mouseup', release, { signal });
  addEventListener('mousemove', move, { signal });
  signal.addEventListener('abort', () => isCaptured() && document.exitPointerLock());
}
