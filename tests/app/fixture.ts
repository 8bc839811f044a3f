import { App } from 'transom-engine';

export const STEP = 1 / 60;

export const smallApp = () => new App({ maxEntities: 64 });

/** An App, and a system for each name that notes when it runs. `frame` returns the names that ran in it. */
export function tracedApp(names = 'a b c d e') {
  const app = smallApp();
  const ran = [];
  const traced = (name) => Object.defineProperty(() => void ran.push(name), 'name', { value: name });
  const systems = Object.fromEntries(names.split(' ').map((name) => [name, traced(name)]));
  const frame = (seconds) => {
    app.update(seconds);
    return ran.splice(0).join(' ');
  };
  return { app, world: app.world, frame, ...systems };
}
