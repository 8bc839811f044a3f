// Each measure yields rows. It is loaded only if it is asked for.
export const MEASURES = {
  twin: async () => (await import('./twin.mjs')).twin,
  peer: async () => (await import('./peer.mjs')).peer,
  encoding: async () => (await import('./peer.mjs')).encoding,
  light: async () => (await import('./light.mjs')).light,
  governor: async () => (await import('./governor.mjs')).governor,
  targets: async () => (await import('./targets.mjs')).targets,
  rooms: async () => (await import('./rooms.mjs')).rooms,
  iteration: async () => (await import('./iteration.mjs')).iteration,
  load: async () => (await import('./load.mjs')).load,
  size: async () => (await import('./size.mjs')).size,
  garbage: async () => (await import('./garbage.mjs')).garbage,
  straddlers: async () => (await import('./physics.mjs')).straddlers,
  traffic: async () => (await import('./physics.mjs')).traffic,
  sleepers: async () => (await import('./physics.mjs')).sleepers,
  crowd: async () => (await import('./crowd.mjs')).crowd,
};
