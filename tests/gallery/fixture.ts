import { App, corePlugins, Input, Screen, Warn } from 'transom-engine';
import { buildGallery, galleryPlugin } from '../../examples/gallery/gallery.ts';
import { Player } from './player.ts';

/** The gallery with no renderer. A warning from the engine is an error. */
export async function openGallery() {
  const app = await new App().addPlugins(corePlugins, galleryPlugin);
  const { world } = app;
  world.insertResource(Warn, ({ message }) => {
    throw new Error(message);
  });
  world.configure(Screen, { width: 0, height: 0 });
  Array.from(buildGallery(world));
  app.update();
  const input = world.resource(Input);
  const player = new Player(world, {
    press: (control) => input.press(control),
    release: (control) => input.release(control),
    moveMouse(right, down) {
      input.move('MouseX', right);
      input.move('MouseY', down);
    },
  });

  function play(script: Iterable<unknown>, afterFrame = () => {}): void {
    for (const _ of script) {
      app.update();
      afterFrame();
    }
  }
  return { app, world, player, play };
}
