import type { App, Plugin } from '../../engine/app/app.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { LoadedLevel } from '../../systems/levels/load-level.ts';
import { Editor } from './editor.ts';

/** For `editorPlugin`. */
export interface EditorOptions {
  /** The one that the App draws on. */
  readonly canvas: HTMLCanvasElement;
  /** What `openLevel` or `loadLevel` gave. */
  readonly level: LoadedLevel;
}

export const OpenEditor = resource<Editor>('Editor');

/** Opens the editor on a level of the running game. */
export function editorPlugin({ level }: EditorOptions): Plugin {
  return (app: App): void => {
    app.world.insertResource(OpenEditor, new Editor(app, level));
  };
}
