import { find } from './dom.ts';

/** The engine's touch stick is centred wherever a thumb lands on the left half of the canvas, and is fully pushed this far away. */
const REACH = 60;

/** Only draws it. The engine reads the touches for itself. */
export function drawStick(aroundCanvas: HTMLElement): void {
  const [stick, knob] = [find('#stick'), find('#knob')];
  let thumb: PointerEvent | null = null;

  aroundCanvas.addEventListener('pointerdown', (event) => {
    if (event.pointerType !== 'touch' || thumb || event.clientX >= innerWidth / 2) return;
    thumb = event;
    Object.assign(stick.style, { left: `${event.clientX}px`, top: `${event.clientY}px` });
  });
  aroundCanvas.addEventListener('pointermove', ({ pointerId, clientX, clientY }) => {
    if (pointerId !== thumb?.pointerId) return;
    const [right, down] = [clientX - thumb.clientX, clientY - thumb.clientY];
    const share = REACH / Math.max(Math.hypot(right, down), REACH);
    knob.style.translate = `${right * share}px ${down * share}px`;
  });
  aroundCanvas.addEventListener('pointerleave', ({ pointerId }) => {
    if (pointerId !== thumb?.pointerId) return;
    thumb = null;
    for (const part of [stick, knob]) part.removeAttribute('style');
  });
}
