import fc from 'fast-check';
import { Aperture, App, Collider, corePlugins, InRoom, PortalLink, physicsPlugin, Room, Similarity, Transform } from 'transom-engine';
import { onTestFinished } from 'vitest';
import { ABOUT_FACE, anyPoint, anyRotation, between } from '../portals/fixture.ts';

export { ABOUT_FACE, anyPoint, anyRotation, between, near } from '../portals/fixture.ts';

/** A failure is not shrunk, since each try builds rooms of its own. */
export const always = (arbitraries, check, numRuns = 60) =>
  fc.assert(fc.asyncProperty(...arbitraries, check), { seed: 1, numRuns, endOnFailure: true });

export const anyFrame = fc.record({ position: anyPoint(20), rotation: anyRotation, scale: between(-1, 1).map((power) => 4 ** power) });

export function similarity({ position = [0, 0, 0], rotation = [0, 0, 0, 1], scale = 1 } = {}) {
  const map = new Similarity();
  map.position.set(position);
  map.rotation.set(rotation);
  map.scale = scale;
  return map;
}

/** An empty world, with verbs to furnish it. */
export async function scene({ plugins = [corePlugins, physicsPlugin], maxEntities = 256 } = {}) {
  const app = await new App({ maxEntities }).addPlugins(...plugins);
  onTestFinished(() => app.dispose());
  const { world } = app;

  /** A weightless room, whose verbs take poses in a frame that may be moved, turned and scaled. */
  const room = (frame = {}, ...components) => {
    const entity = world.spawn(Room({ gravity: [0, 0, 0] }), components);
    const map = similarity(frame);
    const put = (pose, ...rest) => {
      const { position, rotation, scale } = map.times(similarity(pose));
      return world.spawn(InRoom(entity), Transform({ position, rotation, scale: [scale, scale, scale] }), rest);
    };
    return {
      entity,
      map,
      put,
      box: (position, size, ...rest) => put({ position }, Collider({ shape: 'box', size }), rest),
      aperture: (pose, outline = {}) => put(pose, Aperture({ width: 2, height: 2, ...outline })),
      at: (position) => ({ room: entity, position: map.point(position) }),
      ray: (origin, direction) => ({ room: entity, origin: map.point(origin), direction: map.direction(direction) }),
    };
  };
  const join = (entry, exit, options = {}) => world.add(entry, PortalLink({ to: exit, ...options }));

  /** One place cut in two at z = 0. `here` is the half towards +Z, and `there` is furnished in the same coordinates. */
  const cut = (frame = {}, outline = {}, options = {}) => {
    const [here, there] = [room(), room(frame)];
    const entry = here.aperture({}, outline);
    const exit = there.aperture({ rotation: ABOUT_FACE }, outline);
    join(entry, exit, options);
    return { here, there, entry, exit };
  };
  const step = (count = 1) => {
    for (let i = 0; i < count; i++) app.update(1 / 60);
  };
  return { world, room, join, cut, step };
}

/** The inside of a box as one collider, with each face cut into a grid. */
export function shell([low, high], cuts = 1) {
  const [points, triangles] = [[], []];
  for (let face = 0; face < 6; face++) {
    const [w, u, v] = [face % 3, (face + 1) % 3, (face + 2) % 3];
    for (let cell = 0; cell < cuts * cuts; cell++) {
      triangles.push(...[0, 1, 3, 0, 3, 2].map((corner) => points.length + corner));
      for (let corner = 0; corner < 4; corner++) {
        const point = [0, 0, 0];
        point[w] = face < 3 ? low[w] : high[w];
        point[u] = low[u] + ((high[u] - low[u]) * ((cell % cuts) + (corner & 1))) / cuts;
        point[v] = low[v] + ((high[v] - low[v]) * (Math.floor(cell / cuts) + (corner >> 1))) / cuts;
        points.push(point);
      }
    }
  }
  return Collider({ shape: 'mesh', points, triangles });
}
