// Runs in the page, and gives tests `start`, which launches the test game, and `call`, which runs a function in it.
import { App, defaultPlugins, event, GameRestarted, openLevel } from 'transom-engine';
import { launch } from 'transom-engine/worker';
import { installSpy } from './spy.ts';

const [Call, Reply, Hello] = ['Call', 'Reply', 'Hello'].map(event);

const CHEAP = { samples: 1, precompile: false, maxEntities: 1024 };

/** The same game with no `launch`: an App of the page's own, with `defaultPlugins`. */
async function startPlain({ game: gameOptions = {}, level, ...options }) {
  const canvas = document.querySelector('canvas');
  const app = new App(CHEAP);
  const game = { dispose: () => app.dispose() };
  await app.addPlugins(defaultPlugins({ canvas, ...CHEAP, ...options }));
  await app.addPlugins((await import('./game.ts')).testGame(gameOptions, (run) => Object.assign(game, { run })));
  if (level) await openLevel(app, level);
  app.run();
  globalThis.game = game;
}

async function startLaunched(placement, { game: gameOptions = {}, script = 'worker.js', ...options }) {
  const { heard } = globalThis;
  const worker = () => new Worker(new URL(script, import.meta.url), { type: 'module', name: JSON.stringify(gameOptions) });
  const game = await launch({
    canvas: document.querySelector('canvas'),
    worker: placement === 'worker' ? worker : undefined,
    async main() {
      heard.imports++;
      return { default: (await import('./game.ts')).testGame(gameOptions) };
    },
    onProgress: ({ fraction }) => heard.progress.push(fraction),
    onError: ({ code, message }) => heard.errors.push({ code, message }),
    // Reading a picture holds a worker for as long as a software GPU takes to compile for it.
    silenceSeconds: 600,
    ...CHEAP,
    ...options,
  });
  game.on(Hello, (hello) => heard.hellos.push(hello));
  game.on(GameRestarted, ({ cause, restarts }) => heard.restarts.push([restarts, cause.code]));
  globalThis.game = game;
  return { placement: game.placement, reason: game.reason };
}

/** Resolves with the error's code and message if the game does not start. */
function start(host, options) {
  globalThis.heard = { hellos: [], restarts: [], errors: [], progress: [], imports: 0 };
  return (host === 'plain' ? startPlain(options) : startLaunched(host, options)).catch(({ code, message }) => ({ code, message }));
}

/** It waits out a frame of the page's first, so that the game has heard of any new layout or gamepad. */
async function call(source, args) {
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  if (globalThis.game.run) return globalThis.game.run(source, ...args);
  const id = Math.random();
  globalThis.game.send(Call, { id, source, args });
  return new Promise((resolve, reject) => {
    globalThis.game.on(GameRestarted, ({ cause }) => reject(new Error(`The worker died. ${cause.message}`)));
    const stop = globalThis.game.on(Reply, (reply) => {
      if (reply.id !== id) return;
      stop();
      if (reply.error) reject(new Error(reply.error));
      else resolve(reply.value);
    });
  });
}

installSpy();
Object.assign(globalThis, { start, call, event, launch });
