import type { App, Plugin } from '../../engine/app/app.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { LoadedLevel } from '../../systems/levels/load-level.ts';
import { Editor } from './editor.ts';
import type { Filing } from './filing/filing.ts';
import { openFiling } from './filing/open-filing.ts';

/** For `editorPlugin`. */
export interface EditorOptions {
  /** The one that the App draws on. */
  readonly canvas: HTMLCanvasElement;
  /** What `openLevel` or `loadLevel` gave. */
  readonly level: LoadedLevel;
}

export const OpenEditor = resource<Editor>('Editor');
export const OpenFiling = resource<Filing>('Filing');

/** Opens the editor on a level of the running game. */
export function editorPlugin({ level }: EditorOptions): Plugin {
  return async (app: App): Promise<void> => {
    const editor = new Editor(app, level);
    app.world.insertResource(OpenEditor, editor);
    app.world.insertResource(OpenFiling, await openFiling(editor));
  };
}
