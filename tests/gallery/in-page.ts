// Stands in for the gallery's `openGallery`: the page is the real one, but frames run when the test asks, and only a few are drawn.
import { type App, Camera, FirstPerson, LightBudget, Stats, Time, ViewBudget, Warn } from 'transom-engine';
import game from '../../examples/gallery/game/game.ts';
import { Prefer, PreferencesAre } from '../../examples/gallery/messages.ts';
import { openGallery as open } from '../../examples/gallery/page/page.ts';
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

const nextTask = () => new Promise((done) => setTimeout(done));

/** A canvas of no height draws nothing. */
async function resize(css) {
  document.querySelector('canvas').style.cssText = css;
  await new Promise(requestAnimationFrame);
  await nextTask();
}

/** With `?worker` it is launched as visitors get it. Otherwise it runs on this thread, where the player can see its world. */
export async function openGallery(worker: string) {
  await resize('height: 0');
  const options = { precompile: false, samples: 1, pointerLock: false } as const;
  if (location.search === '?worker') return Object.assign(globalThis, { placement: (await open(worker, options)).placement });
  let app: App;
  function noteApp(given: App) {
    app = given;
    return game(app);
  }
  const main = async () => ({ default: noteApp });
  const launched = await open(worker, { ...options, worker: undefined, main });
  await new Promise((done) => launched.on(PreferencesAre, done));
  app.stop();
  // Messages arrive in order, so once this one is answered, all before it have been read.
  const letters = () =>
    new Promise((done) => {
      const stop = launched.on(PreferencesAre, () => done(stop()));
      launched.send(Prefer, { values: {} });
    });
  takeOver(app, launched.canvas, letters);
}

function takeOver(app: App, canvas: HTMLCanvasElement, letters: () => Promise<unknown>) {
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
        if (framesHere === 5) note(log.captions, await letters().then(() => document.querySelector('#caption').textContent));
        if (framesHere === 30 && roomsToDraw.includes(player.room)) log.pictures[player.room] ??= await draw();
      }
    }
    await letters();
    return log;
  }

  async function step(frames = 1) {
    await letters();
    for (let frame = 0; frame < frames; frame++) app.update();
    await letters();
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
