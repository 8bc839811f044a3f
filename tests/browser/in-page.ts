// Runs in the page, and gives tests `startGame`.
import { App, Crossed, defaultPlugins, FixedUpdate, loadLevel, PortalSystems } from 'transom-engine';
import hut from '../../examples/hut/game.ts';
import portalGun from '../../examples/portal-gun/game.ts';
import { probe } from './probe.ts';

const GAMES = { hut, portalGun };

async function startGame(canvas, level, { game, ...options }) {
  const app = await new App().addPlugins(defaultPlugins({ canvas, precompile: false, ...options }), GAMES[game] ?? []);
  const { world } = app;
  const { device } = canvas.getContext('webgpu').getConfiguration();
  device.addEventListener('uncapturederror', ({ error }) => reportError(new Error(error.message)));
  const { describe, state, shoot, find } = probe(app, { canvas });
  loadLevel(world, level);

  /** Each traveler as it was at the end of a step in which it crossed. */
  const crossings = [];
  const noteCrossings = () => crossings.push(...world.read(Crossed).map(({ traveler }) => describe(traveler)));
  app.addSystems(FixedUpdate, noteCrossings, { late: true, after: PortalSystems.Crossing });

  /** Runs frames of this length, letting the page lay itself out before each. */
  async function step(frames = 1, seconds = 1 / 60) {
    for (let frame = 0; frame < frames; frame++) {
      await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
      app.update(seconds);
      await device.queue.onSubmittedWorkDone();
    }
    return state();
  }

  return { app, state, step, shoot, crossings, find };
}

Object.assign(globalThis, { startGame });
