import { event } from '../engine/ecs/event.ts';

/** The GPU has gone, as when its driver is reset. The game goes on, and nothing is drawn until `DeviceRestored`. */
export const DeviceLost = event<{ readonly message: string }>('DeviceLost');

/** There is a new device, and the next frame draws on it all that the old one had. */
export const DeviceRestored = event('DeviceRestored');
