import { type App, component, field, Screen } from 'transom-engine';
import { encodePng, ImageSurface, openDevice } from 'transom-engine/node';

const Health = component('mygame:Health', { points: field.number(10) });

export default function game(app: App) {
  app.register(Health);
}

export async function misuse(app: App) {
  // @ts-expect-error A field keeps its type.
  app.world.spawn(Health({ points: 'many' }));
  const device = await openDevice();
  // @ts-expect-error A device has its WebGPU type.
  device.createBuffer({ size: 'large', usage: 0 });
  return encodePng(await new ImageSurface(device, app.world.resource(Screen)).read());
}
