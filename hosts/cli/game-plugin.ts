import type { App, Plugin } from '../../engine/app/app.ts';
import { TransomError } from '../../engine/error.ts';

export interface GameModule {
  readonly name: string;
  load(): Promise<{ readonly default?: unknown }>;
}

/** The plugin that a game's module exports, wrapped so that whatever goes wrong is laid at the game's door. */
export async function importGamePlugin({ name, load }: GameModule): Promise<Plugin> {
  const blame = (cause: unknown): never => {
    const message = `${name} threw ${describeThrown(cause)}\n`;
    throw new TransomError({ code: 'game-threw', message, fix: 'Correct it and try again.' }, { cause });
  };
  const { default: plugin } = await load().catch(blame);
  if (typeof plugin === 'function') return (app: App): Promise<App> => app.addPlugins(plugin as Plugin).catch(blame);
  const message = `${name} has no function as its default export.`;
  throw new TransomError({ code: 'game-not-plugin', message, fix: 'Export its plugin: export default function (app) { ... }' });
}

/** The error, and the innermost place outside the engine from which it came. */
function describeThrown(thrown: unknown): string {
  const frames = thrown instanceof Error ? (thrown.stack?.match(/(?<=^\s+at ).*/gm) ?? []) : [];
  const engineFolder = new URL('.', import.meta.url).pathname;
  const place = frames.find((frame) => /:\d+/.test(frame) && !frame.includes(engineFolder) && !frame.includes('node:'));
  return place ? `${thrown}\n  in ${place}` : String(thrown);
}
