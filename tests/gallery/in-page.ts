// Stands in for the gallery's `play`: the page is the real one, but frames run when the test asks, and only a few are drawn.
import { Camera, FirstPerson, LightBudget, Stats, Time, ViewBudget, Warn } from 'transom-engine';
import { load } from '../../examples/gallery/page/play.ts';
import { Player } from './player.ts';
import { carryToTheChamber, leave, solvePuzzle, whereabouts } from './tour.ts';

const BUTTONS = { MouseLeft: 0, MouseRight: 2 };
/** The mouse looks around while it is dragged, and the middle button does nothing else. */
const DRAGGING = { bubbles: true, buttons: 4 };

/** Everything that the player does arrives as an event on the page. */
function handsOn(canvas: HTMLCanvasElement) {
  const send = (control, edge) =>
    canvas.dispatchEvent(
      control in BUTTONS
        ? new MouseEvent(`mouse${edge}`, { ...DRAGGING, button: BUTTONS[control] })
        : new KeyboardEvent(`key${edge}`, { bubbles: true, code: control }),
    );
  canvas.dispatchEvent(new MouseEvent('mousedown', { ...DRAGGING, button: 1 }));
  return {
    press: (control) => send(control, 'down'),
    release: (control) => send(control, 'up'),
    moveMouse: (movementX, movementY) => canvas.dispatchEvent(new MouseEvent('mousemove', { ...DRAGGING, movementX, movementY })),
  };
}

export async function play() {
  const canvas = document.querySelector('canvas');
  /** A canvas of no height draws nothing. */
  async function resize(css) {
    canvas.style.cssText = css;
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  }
  await resize('height: 0');
  const app = await load({ precompile: false, samples: 1, pointerLock: false });
  const { world } = app;
  const { device } = canvas.getContext('webgpu').getConfiguration();
  device.addEventListener('uncapturederror', ({ error }) => reportError(new Error(error.message)));
  world.insertResource(Warn, ({ message }) => reportError(new Error(message)));
  world.configure(LightBudget, { shadowSize: 64 });
  const player = new Player(world, handsOn(canvas));
  world.set(player.body, Camera, { ambientOcclusion: 0, bloom: 0 });

  /** Gives the mean colour, and how many different ones there are. */
  async function draw() {
    await resize('width: 64px; height: 36px');
    app.update(0);
    const pen = new OffscreenCanvas(64, 36).getContext('2d');
    pen.drawImage(canvas, 0, 0);
    const { data } = pen.getImageData(0, 0, 64, 36);
    const mean = [0, 1, 2].map((lane) => data.reduce((sum, value, at) => (at % 4 === lane ? sum + value : sum), 0) / (64 * 36));
    const picture = { mean, colours: new Set(new Uint32Array(data.buffer)).size, views: world.resource(Stats).views };
    await resize('height: 0');
    return picture;
  }

  /** Plays from the start to the end, and draws a frame half a second into each of some rooms. */
  async function tour(roomsToDraw) {
    const log = { route: [], captions: [], pictures: {} };
    let framesHere = 0;
    const note = (list, item) => list.at(-1) !== item && list.push(item);
    for (const script of [carryToTheChamber(player, 'crate'), solvePuzzle(player), leave(player)]) {
      for (const _ of script) {
        app.update();
        framesHere = note(log.route, whereabouts(player)) ? 0 : framesHere + 1;
        note(log.captions, document.querySelector('#caption').textContent);
        if (framesHere === 30 && roomsToDraw.includes(player.room)) log.pictures[player.room] ??= await draw();
      }
    }
    return log;
  }

  function step(frames = 1) {
    for (let frame = 0; frame < frames; frame++) app.update();
    return {
      where: whereabouts(player),
      position: player.placeOf(player.body),
      isPaused: world.resource(Time).paused,
      fovY: world.get(player.body, Camera).fovY,
      speed: world.get(player.body, FirstPerson).speed,
      ...world.resource(ViewBudget),
    };
  }
  Object.assign(globalThis, { gallery: { tour, step, draw, resize } });
}
