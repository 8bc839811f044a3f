// Plays the example that the address names, as in play.html?name=recursion. With &hasty, pipelines are compiled only as they are needed.
import { App, defaultPlugins, type Plugin, untilLoaded } from 'transom-engine';

const GAMES: Readonly<Record<string, () => Promise<{ default: Plugin }>>> = {
  'two-rooms': () => import('../two-rooms.ts'),
  recursion: () => import('../recursion.ts'),
  'custom-component': () => import('../custom-component.ts'),
  'custom-material': () => import('../custom-material.ts'),
  'blender-level': () => import('../blender-level.ts'),
  'split-screen': () => import('../split-screen.ts'),
};

const asked = new URLSearchParams(location.search);
const caption = document.querySelector('p') as HTMLElement;

async function play(name: string): Promise<void> {
  const options = { canvas: document.querySelector('canvas') as HTMLCanvasElement, precompile: !asked.has('hasty') };
  if (name === 'worker') return (await import('../worker/page.ts')).default(options, caption);
  if (!Object.hasOwn(GAMES, name)) throw new Error(`There is no example called "${name}".`);
  const app = await new App().addPlugins(defaultPlugins(options));
  await app.addPlugins((await GAMES[name]()).default);
  await untilLoaded(app);
  app.run();
}

play(asked.get('name') ?? '').then(
  () => caption.replaceChildren('Click to look around, and walk with W A S D.'),
  (error: Error) => caption.replaceChildren(error.message),
);
