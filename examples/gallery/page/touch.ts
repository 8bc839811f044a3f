// Draws the engine's touch stick, which is centred wherever a thumb lands on the left half of the canvas.
import { type App, action, CarryActions, Input, Update, WalkActions, type World } from 'transom-engine';
import { find } from './dom.ts';

const StickRight = action('StickRight', ['TouchStickRight', '-TouchStickLeft']);
const StickDown = action('StickDown', ['TouchStickDown', '-TouchStickUp']);
/** CSS pixels from the middle to the rim. */
const REACH = 60;

export function touchPlugin(app: App): void {
  const [canvas, stick, knob] = [find('canvas'), find('#stick'), find('#knob')];
  const input = app.world.resource(Input);
  // There are buttons for these, so a stray tap need not drop what is carried.
  for (const tapped of [WalkActions.Jump, CarryActions.Grab]) {
    input.bind(
      tapped,
      input.bindings(tapped).filter((control) => !control.startsWith('Tap')),
    );
  }

  let thumb: number | null = null;
  canvas.addEventListener('pointerdown', ({ pointerType, pointerId, clientX, clientY }) => {
    if (pointerType !== 'touch' || thumb !== null || clientX >= canvas.clientWidth / 2) return;
    thumb = pointerId;
    Object.assign(stick.style, { left: `${clientX}px`, top: `${clientY}px` });
  });
  canvas.addEventListener('pointerleave', ({ pointerId }) => {
    if (pointerId !== thumb) return;
    thumb = null;
    for (const part of [stick, knob]) part.removeAttribute('style');
  });

  function moveKnob(world: World): void {
    if (thumb !== null)
      knob.style.translate = [StickRight, StickDown].map((way) => `${REACH * world.resource(Input).value(way)}px`).join(' ');
  }
  app.addSystems(Update, moveKnob);
}
