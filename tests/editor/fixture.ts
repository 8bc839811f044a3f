import { App, corePlugins, levelText, loadLevel } from 'transom-engine';
import { onTestFinished } from 'vitest';
import { Editor } from '../../hosts/editor/editor.ts';

export const TWO_ROOMS = [
  { name: 'closet', Room: {}, Interior: { size: [3, 3, 3] } },
  { name: 'hall', Room: {}, Interior: { size: [20, 8, 40] } },
  { name: 'near', InRoom: 'closet', Transform: { position: [0, 1, -1.5] }, Aperture: {}, PortalLink: { to: 'far' } },
  { name: 'far', InRoom: 'hall', Transform: { position: [0, 1, 20], rotation: [0, 1, 0, 0] }, Aperture: {} },
  { name: 'crate', InRoom: 'hall', Transform: { position: [0, 2, 10] }, Mesh: {}, Collider: {}, RigidBody: {} },
];

/** An editor with no page and no GPU. */
export async function editing(entities = TWO_ROOMS, ...plugins) {
  const app = await new App().addPlugins(corePlugins, plugins);
  onTestFinished(() => app.dispose());
  const editor = new Editor(app, loadLevel(app.world, levelText({ format: 1, entities }), { file: 'level.json' }));
  app.update();
  const idOf = (name) => editor.document.value.meant(name).id;
  return {
    app,
    world: app.world,
    editor,
    idOf,
    entityOf: (name) => editor.live.entityOf(idOf(name)),
    /** Waits for the edits so far to land, and runs a frame. */
    async settle() {
      await editor.live.settled();
      app.update();
    },
  };
}
