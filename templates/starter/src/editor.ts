// Only the development server runs this, when the address ends in ?edit.
import { type App, LevelError, loadLevel, openLevel } from 'transom-engine';
import { editorPlugin } from 'transom-engine/editor';

export async function openEditor(app: App, canvas: HTMLCanvasElement, file: string): Promise<void> {
  const level = await openLevel(app, file).catch((error: unknown) => {
    if (!(error instanceof LevelError)) throw error;
    // The editor reads the file for itself, and lists what is wrong with it.
    return loadLevel(app.world, { format: 1, entities: [] }, { file });
  });
  await app.addPlugins(editorPlugin({ canvas, level }));
  for (const line of document.querySelectorAll<HTMLElement>('#status, #controls')) line.hidden = true;
}
