import type { App, Plugin } from '../../engine/app/app.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { LoadedLevel } from '../../systems/levels/load-level.ts';
import { Editor } from './editor.ts';
import type { Filing } from './filing/filing.ts';
import { openFiling } from './filing/open-filing.ts';
import { Layout } from './panels/desk.ts';
import { mountPanels } from './panels/mount.tsx';
import { Problems } from './panels/problems.ts';
import { Sharing } from './sharing/sharing.ts';
import { Viewport } from './viewport/viewport.ts';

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
export function editorPlugin({ canvas, level }: EditorOptions): Plugin {
  return async (app: App): Promise<void> => {
    const editor = new Editor(app, level);
    app.world.insertResource(OpenEditor, editor);
    const filing = await openFiling(editor);
    app.disposed.throwIfAborted();
    app.world.insertResource(OpenFiling, filing);
    const viewport = new Viewport(editor, canvas);
    const sharing = new Sharing(editor, filing, location.href);
    mountPanels({ editor, viewport, filing, sharing, problems: new Problems(editor), layout: new Layout() }, canvas);
  };
}
