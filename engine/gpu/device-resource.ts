import { type Resource, resource } from '../ecs/resource.ts';
import type { World } from '../ecs/world.ts';

/** Declares a resource that holds GPU objects, or mirrors what is in them. It is dropped when the device is replaced. */
export function deviceResource<Value>(name: string, create?: (world: World) => Value): Resource<Value> & { readonly kind: 'resource' } {
  return Object.freeze({ ...resource(name, create), livesOnDevice: true });
}

export function livesOnDevice(type: Resource): boolean {
  return 'livesOnDevice' in type;
}
