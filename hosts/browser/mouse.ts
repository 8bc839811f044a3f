import { Input } from '../../components/input.ts';
import type { World } from '../../engine/ecs/world.ts';

/** By `MouseEvent.button`. */
const BUTTONS = ['MouseLeft', 'MouseMiddle', 'MouseRight'];

/** Movement counts while the mouse is captured, or is dragging from the canvas. */
export function listenToMouse(world: World, canvas: HTMLCanvasElement, pointerLock: boolean, signal: AbortSignal): void {
  const input = world.resource(Input);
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

  canvas.addEventListener('mousedown', press, { signal });
  canvas.addEventListener('click', capture, { signal });
  canvas.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
  canvas.addEventListener('wheel', ({ deltaY }) => input.move('Wheel', deltaY), { signal, passive: true });
  addEventListener('mouseup', release, { signal });
  addEventListener('mousemove', move, { signal });
  signal.addEventListener('abort', () => isCaptured() && document.exitPointerLock());
}
